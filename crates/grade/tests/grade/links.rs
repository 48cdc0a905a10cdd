//! Links to the lab. The fixture stands for links that were sent, and never changes.

use whichthread_geometry::Size;
use whichthread_grade::{Exercise, Link, LinkError, LinkedExercise};

const STUCK: &str = include_str!("fixtures/stuck-1.txt");

fn stuck() -> Link {
    Link {
        project: None,
        exercise: Some(
            Exercise::parse(include_str!("fixtures/teacher-1.md")).unwrap().linked().unwrap(),
        ),
        code: Some("// Zoë's try\r\nvoid solve() {}\n".to_owned()),
        size: Some(Size::line(611)),
        launch: Some(0),
        thread: Some(57),
        extra: vec![("name".to_owned(), "a&b #1.cu".to_owned())],
    }
}

#[test]
fn a_version_1_link_opens_and_holds_only_the_hand_out() {
    let link = Link::parse(STUCK).unwrap();
    assert_eq!(link, stuck());
    assert_eq!(
        link.exercise.unwrap().open().unwrap().text(),
        include_str!("fixtures/handed-out-1.md")
    );
}

#[test]
fn a_link_comes_back_as_it_went() {
    let built_in = Exercise::built_in("transpose").unwrap().linked().unwrap();
    assert_eq!(built_in, LinkedExercise::BuiltIn("transpose".to_owned()));
    let sized =
        |size| Link { exercise: Some(built_in.clone()), size: Some(size), ..Link::default() };
    for link in [stuck(), sized(Size::plane(0, 6)), sized(Size::new(3, 1, 5)), Link::default()] {
        assert_eq!(Link::parse(&link.fragment()), Ok(link));
    }
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    for end in [2, 3, 20, 101, 202, 303] {
        assert_eq!(Link::parse(&STUCK[..end]), Err(LinkError::Damaged));
    }
    assert_eq!(Link::parse("#code=?&v=2"), Err(LinkError::Newer));
    let huge = Link { code: Some(" ".repeat(2 << 20)), ..Link::default() };
    assert_eq!(Link::parse(&huge.fragment()), Err(LinkError::TooLarge));
    assert!(LinkedExercise::BuiltIn("nonesuch".to_owned()).open().is_err());
}
