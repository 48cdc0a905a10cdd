//! Checks that an exercise is fit to hand out. There is no other way to a hand-out.

use serde::Serialize;
use whichthread_lang::{FileId, compile, tokens};

use crate::exercise::code_blocks;
use crate::{Exercise, Grader, Status, Verdict};

/// The verdicts on an exercise's own starter and solution.
#[derive(Clone, Debug, Serialize)]
pub struct Proof {
    pub starter: Verdict,
    pub solution: Option<Verdict>,
    /// Why it should not be handed out. Empty if it is proved.
    pub problems: Vec<String>,
    /// The file for students, if it is proved.
    #[serde(skip)]
    pub(crate) hand_out: Option<String>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.problems.join(" "))]
pub struct Unproved(pub Box<Proof>);

impl Exercise {
    /// Grades the starter, which must fail, and the solution, which must pass and stay unseen.
    pub fn prove(&self) -> Proof {
        let grader = Grader::new(self);
        let starter = grader.grade(&self.starter);
        let solution = self.solution.as_ref().map(|solution| grader.grade(&solution.code));
        let fails_further =
            |it: &Verdict| it.status == Status::Failed && it.sizes.len() > self.sizes.all.len();
        let is_given_away = self.quotes_the_solution() || self.shows_an_answer();
        let problems = [
            (starter.status == Status::Passed, "The starter passes already."),
            (starter.status == Status::NeedsReview, "The starter cannot be graded."),
            (solution.is_none(), "There is no `## Solution`: is this the handed-out copy?"),
            (solution.iter().any(|verdict| !verdict.passed), "The solution does not pass."),
            (
                solution.iter().any(fails_further),
                "If the task rules out the size that it fails at, add `further-sizes: none`.",
            ),
            (is_given_away, "The solution also stands in the task, the starter or a hint."),
        ];
        let problems: Vec<_> =
            problems.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect();
        let hand_out = problems.is_empty().then(|| self.for_students());
        Proof { starter, solution, problems, hand_out }
    }

    /// The file for students, which has no solution and no hidden sizes.
    pub fn hand_out(&self) -> Result<String, Unproved> {
        let mut proof = self.prove();
        proof.hand_out.take().ok_or_else(|| Unproved(Box::new(proof)))
    }

    /// Whether a block of code in the task or a hint passes, under whatever heading.
    pub(crate) fn shows_an_answer(&self) -> bool {
        let grader = Grader::new(self);
        let blocks = self.hints.iter().chain([&self.task]).flat_map(|text| code_blocks(text));
        let blocks: Vec<_> = blocks.collect();
        blocks.iter().chain([&blocks.join("\n")]).any(|code| grader.passes(code))
    }

    /// Whether students would see every function that the solution changes, if only in comments.
    fn quotes_the_solution(&self) -> bool {
        let Some(solution) = &self.solution else { return false };
        let squeezed = |code: &str| tokens(code).iter().map(|token| token.text).collect::<String>();
        let text = self.for_students();
        let unmarked: Vec<_> =
            text.lines().map(|it| it.trim_start_matches([' ', '\t', '/', '*', '>'])).collect();
        let (starter, shown) =
            (squeezed(&self.starter), [squeezed(&text), squeezed(&unmarked.join("\n"))]);
        let is_shown = |code: &String| shown.iter().any(|text| text.contains(code));

        let Ok(program) = compile(&self.supply((&solution.code).into()), &Default::default())
        else {
            return false;
        };
        let bodies = program
            .functions
            .iter()
            .map(|it| it.body_loc.span)
            .filter(|it| it.file == FileId::MAIN);
        let changed: Vec<_> = bodies
            .map(|body| squeezed(program.text(body)))
            .filter(|it| !starter.contains(it))
            .collect();
        is_shown(&squeezed(&solution.code)) || !changed.is_empty() && changed.iter().all(is_shown)
    }
}
