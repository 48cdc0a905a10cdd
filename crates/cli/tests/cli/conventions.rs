//! What any well-behaved command does.

use std::process::Stdio;

use crate::support::{companion, json, outcome, text};

#[test]
fn bad_usage_under_json_is_still_one_object() {
    for words in ["", "frobnicate", "check --backend opencl", "map --size 8xx6"] {
        let (status, object) = json(words);
        assert_eq!((status, object["error"]["kind"].as_str()), (2, Some("usage")), "{words}");
    }
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let coloured = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        outcome(companion("who 1337").envs(variables)).stdout.contains('\x1b')
    };
    assert!(!coloured(&[]));
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for words in ["map --size 60000", "map --size 60000 --json"] {
        let mut child =
            companion(words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let ended = child.wait_with_output().unwrap();
        assert_eq!(
            (ended.status.code(), ended.stderr.as_slice()),
            (Some(141), &b""[..]),
            "{words}"
        );
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(text(&format!("completions {shell}")).stdout.contains("backend"), "{shell}");
    }
}
