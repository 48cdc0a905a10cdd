//! The form that launches a kernel with no `main`.

use leptos::prelude::*;
use whichthread_protocol::{Checked, KernelForm, LaunchForm};

use crate::slot::Slot;
use crate::ui::{self, field, leaf, menu, paragraph, tag, views};
use crate::{Lab, bench};

const HELP: &str = "A grid or a block is `4` or `4x3`. An array is a length such as `30` or `8x6`, \
                    perhaps with `:index`, `:random`, `:unset` or `:7` after it, or a list such as \
                    `[3, 1, 2]`.";

#[derive(Default)]
pub(super) struct Form {
    kernels: Slot<Vec<KernelForm>>,
    /// What the fields were last filled with.
    filled: Slot<LaunchForm>,
}

impl Form {
    pub(super) fn clear(&self) {
        self.kernels.clear();
        self.filled.clear();
    }
}

/// What the fields hold now, if there is a form.
pub(crate) fn typed_launch(lab: Lab) -> Option<LaunchForm> {
    let (filled, values) = (lab.run.form.filled.peek()?, ui::field_values("launch"));
    let values = if values.len() == filled.values.len() { values } else { filled.values.clone() };
    Some(LaunchForm { kernel: filled.kernel.clone(), values })
}

pub(super) fn keep_typed(lab: Lab) {
    let typed = typed_launch(lab);
    if typed.as_ref() != lab.run.form.filled.peek().as_deref() {
        bench::amend(lab, &|work| work.form.clone_from(&typed));
    }
}

/// Shows a form if the code needs one, keeping the reader's values where they still fit.
pub(super) fn offer(lab: Lab, Checked { error, forms }: Checked) -> Option<LaunchForm> {
    let form = &lab.run.form;
    if error.is_some() {
        return None;
    }
    let Some(first) = forms.first().filter(|_| lab.bench.sheet.peek().is_none()) else {
        form.clear();
        return None;
    };
    let fits = |launch: &LaunchForm| {
        forms.iter().any(|KernelForm { suggested, .. }| {
            suggested.kernel == launch.kernel && suggested.values.len() == launch.values.len()
        })
    };
    let earlier = typed_launch(lab).or_else(|| lab.bench.work.peek()?.form.clone());
    let launch = earlier.filter(fits).unwrap_or_else(|| first.suggested.clone());
    form.filled.set(launch.clone());
    form.kernels.set(forms);
    Some(launch)
}

pub(super) fn draw(lab: Lab) -> Option<Vec<AnyView>> {
    let (kernels, filled) = (lab.run.form.kernels.get()?, lab.run.form.filled.get()?);
    let chosen = kernels.iter().position(|form| form.suggested.kernel == filled.kernel)?;
    let fields = kernels[chosen].labels.iter().zip(&filled.values);
    let fields: Vec<_> = fields.map(|(label, value)| field(label, value)).collect();
    let choice = (kernels.len() > 1).then(|| {
        let names = kernels.iter().map(|form| form.suggested.kernel.clone()).collect();
        let kernels = kernels.clone();
        let choose = move |at: usize| {
            let launch = &kernels[at].suggested;
            lab.run.form.filled.set(launch.clone());
            bench::amend(lab, &|work| work.form = Some(launch.clone()));
        };
        menu("kernel", names, chosen, Box::new(choose))
    });
    let parts = views![
        paragraph(
            "headline",
            &format!("There is no `main`. How should `{}` be launched?", filled.kernel)
        ),
        tag("div", "controls", views![choice, fields, leaf("button", "", "Launch")]),
        paragraph("soft", HELP),
    ];
    Some(views![tag("div", "panel", parts)])
}
