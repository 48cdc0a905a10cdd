use crate::support::json;

#[test]
fn every_case_computes_the_right_values_on_webgpu() {
    let (status, report) = json("bench --backend webgpu --max-mib 1");
    assert_eq!(status, 0, "{report}");
    let rows = report["benchmarks"].as_array().unwrap();
    assert_eq!(rows.len(), 14);
    let second = report["shared_memory"]["benchmarks"].as_array().unwrap();
    assert_eq!(second.len(), 11);
    // Only the two widest blocks can be beyond an adapter.
    for row in rows
        .iter()
        .chain(second)
        .filter(|row| row["name"] != "add-block-512" && row["name"] != "add-block-1024")
    {
        // Its WGSL has no shuffles to time.
        let is_timed = row["name"] != "reduce-shuffle";
        assert_eq!(row["verdict"], if is_timed { "pass" } else { "skipped" }, "{row}");
        assert_eq!(row["timing"]["gb_per_s"].is_f64(), is_timed, "{row}");
    }
}

#[test]
fn the_cpu_has_nothing_to_time() {
    let (status, report) = json("bench --backend cpu");
    assert_eq!((status, report["error"]["kind"].as_str()), (3, Some("missing-backend")));
}
