use std::process::Command;

use serde_json::Value;

pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// The companion, with `words` split at spaces as its arguments.
pub(crate) fn companion(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whichthread"));
    command.args(words.split_whitespace()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

pub(crate) fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), stdout, stderr }
}

pub(crate) fn text(words: &str) -> Outcome {
    outcome(&mut companion(words))
}

/// The exit status, and the one object that `--json` printed.
pub(crate) fn json_of(command: &mut Command) -> (i32, Value) {
    let Outcome { status, stdout, .. } = outcome(command.arg("--json"));
    let object: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(object["schema"], 1);
    (status, object)
}

pub(crate) fn json(words: &str) -> (i32, Value) {
    json_of(&mut companion(words))
}
