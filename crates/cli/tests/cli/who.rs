use serde_json::json;

use crate::support::{json, text};

#[test]
fn names_the_owner_in_one_two_and_three_dimensions() {
    for (words, expected) in [
        ("1337 --block 256", json!([[5, 0, 0], [57, 0, 0], 1, 25, 1337])),
        ("1337 --block 8", json!([[167, 0, 0], [1, 0, 0], 0, 1, 1337])),
        ("6,1 --size 8x6 --block 4x3", json!([[1, 0, 0], [2, 1, 0], 0, 6, 14])),
        ("14 --size 8X6 --block 4X3", json!([[1, 0, 0], [2, 1, 0], 0, 6, 14])),
        ("9,5,3 --size 21x13x9 --block 8x4x2", json!([[1, 1, 1], [1, 1, 1], 1, 9, 933])),
        ("4294967297 --block 1024", json!([[4_194_304, 0, 0], [1, 0, 0], 0, 1, 4_294_967_297_u64])),
        (
            "42 --size 45 --block 5 --grid 5 --kernel grid-stride",
            json!([[3, 0, 0], [2, 0, 0], 0, 2, 42]),
        ),
        ("1999 --block 256 --grid 7", json!([null, null, null, null, 1999])),
    ] {
        let (status, who) = json(&format!("who {words}"));
        assert_eq!(status, 0, "{words}");
        assert_eq!(
            json!([who["block"], who["thread"], who["warp"], who["lane"], who["index"]]),
            expected,
            "{words}"
        );
    }
}

#[test]
fn shows_the_arithmetic_both_ways() {
    assert_eq!(
        text("who 1337 --block 256").stdout,
        "Element 1337 belongs to block 5, thread 57 (warp 1, lane 25) under <<<6, 256>>>.

  blockIdx.x  = i / blockDim.x = 1337 / 256 = 5
  threadIdx.x = i % blockDim.x = 1337 % 256 = 57

  i = blockIdx.x × blockDim.x + threadIdx.x = 5 × 256 + 57 = 1337
"
    );
    assert!(text("who 2147483648 --block 1024").stdout.contains("does not fit an int"));
}

#[test]
fn bad_input_names_its_cause() {
    for (words, cause) in [
        ("1,337 --block 256", "no commas"),
        ("8,0 --size 8x6 --block 4x3", "has no element (8,0)"),
        ("48 --size 8x6 --block 4x3", "has no element 48"),
        ("1,1 --size 4x4x4", "a slice"),
        ("5 --block 1025", "at most 1024 threads"),
        ("5 --block 0", "at least one thread"),
        ("5 --block 4x3", "--size"),
        ("-5", "not a whole number"),
        ("18446744073709551615 --block 1", "at most 2147483647 blocks"),
        ("5 --size 8x6 --kernel no-guard", "is 1D"),
    ] {
        let (status, who) = json(&format!("who {words}"));
        assert_eq!((status, &who["error"]["kind"]), (2, &json!("usage")), "{words}");
        assert!(who["error"]["message"].as_str().unwrap().contains(cause), "{who}");
    }
}
