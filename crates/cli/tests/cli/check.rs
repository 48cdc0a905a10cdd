use serde_json::{Value, json};

use crate::support::{companion, json, json_of, outcome, text};

fn rows(report: &Value) -> Vec<Value> {
    let checks = report["checks"].as_array().unwrap();
    checks.iter().map(|check| json!([check["name"], check["verdict"], check["digest"]])).collect()
}

#[test]
fn webgpu_and_the_cpu_pass_with_the_digests_of_the_nvidia_transcript() {
    let ((cpu_status, cpu), (gpu_status, gpu)) =
        (json("check --backend cpu"), json("check --backend webgpu"));
    assert_eq!((cpu_status, gpu_status), (0, 0), "{gpu}");
    assert_eq!(
        json!([cpu["backend"], cpu["device_kind"], gpu["backend"]]),
        json!(["cpu", "cpu", "webgpu"])
    );
    assert_eq!(rows(&cpu), rows(&gpu));

    let transcript = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/companion.md");
    let transcript = std::fs::read_to_string(transcript).unwrap();
    let recorded: Vec<_> = transcript
        .lines()
        .map(|line| json!(line.split_whitespace().take(3).collect::<Vec<_>>()))
        .collect();
    for row in rows(&cpu) {
        assert!(
            recorded.contains(&json!(["pass", row[0], row[2]])),
            "{row} is not in the transcript"
        );
    }
}

#[test]
fn one_launch_reports_what_was_read_back() {
    let (status, report) = json("check --backend cpu --size 2000 --block 256 --grid 7");
    assert_eq!((status, rows(&report).len()), (0, 1));
    let coverage = &report["checks"][0]["coverage"];
    assert_eq!(json!([coverage["unwritten"], coverage["first_unwritten"]]), json!([208, 1792]));
}

#[test]
fn what_cannot_run_is_never_a_pass() {
    let (status, report) = json("check --backend cpu --size 5000000000 --block 1024");
    assert_eq!((status, &report["checks"][0]["verdict"]), (3, &json!("skipped")));
    let (status, report) = json("check --backend cpu --size 2000 --block 2048");
    assert_eq!((status, &report["error"]["kind"]), (2, &json!("usage")));
    let (status, report) = json("check --backend cpu --full");
    assert_eq!((status, rows(&report).pop()), (0, Some(json!(["wrap-cast", "skipped", null]))));
}

#[test]
fn auto_says_what_it_passed_over_and_that_no_gpu_was_checked() {
    let mut command = companion("check --size 8");
    let stdout =
        outcome(command.env("CUDA_VISIBLE_DEVICES", "-1").env("WGPU_BACKEND", "gl")).stdout;
    assert!(stdout.starts_with("Passed over cuda: "), "{stdout}");
    assert!(stdout.contains("Passed over webgpu: no WebGPU adapter was found."), "{stdout}");
    assert!(stdout.ends_with("The CPU stood in: no GPU was checked.\n"), "{stdout}");
}

#[test]
fn a_missing_back_end_is_status_three() {
    let (status, report) =
        json_of(companion("check --backend cuda").env("CUDA_VISIBLE_DEVICES", "-1"));
    assert_eq!((status, &report["error"]["kind"]), (3, &json!("missing-backend")));
    assert_eq!(text("check --full --size 8").status, 2);
}

/// A stand-in `libcuda.so` that exports only what an old driver, or one with no card, is asked for.
#[cfg(target_os = "linux")]
#[test]
fn an_old_driver_or_no_card_gets_a_plain_message() {
    for (version, message) in [(11_040, "supports only CUDA 11.4"), (12_040, "found no card")] {
        let folder = tempfile::tempdir().unwrap();
        let source = format!(
            r#"#[no_mangle] extern "C" fn cuDriverGetVersion(version: &mut i32) -> i32 {{ *version = {version}; 0 }}
               #[no_mangle] extern "C" fn cuInit(_flags: u32) -> i32 {{ 100 }}"#
        );
        std::fs::write(folder.path().join("cuda.rs"), source).unwrap();
        let mut rustc = std::process::Command::new("rustc");
        assert_eq!(
            outcome(rustc.args(["--crate-type=cdylib", "cuda.rs"]).current_dir(&folder)).status,
            0
        );

        let refused =
            outcome(companion("check --backend cuda").env("LD_LIBRARY_PATH", folder.path()));
        assert_eq!(refused.status, 3);
        assert!(refused.stderr.contains(message), "{}", refused.stderr);
    }
}
