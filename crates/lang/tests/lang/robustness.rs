//! No input panics, and whatever compiles is well typed. `PROPTEST_CASES` and `PROPTEST_RNG_SEED`
//! turn these into a fuzzer.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::programs::SOURCES;

const WORDS: &str = "( ) [ ] { } < > <<< >>> >> , ; : :: . -> ... ? = += * & && ++ - ! ~ # ## \n \\ \" ' “ /* \
    0 1 -1 0x 1.5f 1e999 99999999999 'a' \"text\" int float void char auto const static extern unsigned struct \
    enum class template typename typedef using namespace operator return if else for while do switch case \
    default break goto try catch throw virtual override public dynamic_cast sizeof decltype new delete this nullptr constexpr friend __global__ __device__ __shared__ \
    threadIdx dim3 std vector string cout printf main x a n i \n#define \n#if \n#endif \n#include [&] [] () {}";

pub(crate) fn config() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(4);
    }
    config
}

fn word() -> impl Strategy<Value = &'static str> {
    select(WORDS.split(' ').collect::<Vec<_>>())
}

/// Names, numbers and single characters.
fn pieces(source: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let chunks = source.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    chunks.map(|chunk| std::str::from_utf8(chunk).unwrap()).collect()
}

fn survives(source: &str) {
    if let Err(fault) = crate::compile(source) {
        assert!(source.get(fault.span.range()).is_some(), "{fault:?}");
        assert!(!fault.render(&source.into(), false).is_empty());
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn token_soup(words in prop::collection::vec(word(), 0..12), in_function: bool) {
        let soup = words.join(" ");
        survives(&if in_function { format!("int main() {{ int x, a[2], *n; {soup}; }}") } else { soup });
    }

    #[test]
    fn mutated_programs(source in select(SOURCES), edits in prop::collection::vec((0..5, any::<[Index; 2]>(), word()), 1..3)) {
        let mut pieces = pieces(source);
        for (edit, [at, other], word) in edits {
            let names: Vec<usize> = (0..pieces.len()).filter(|&at| pieces[at].starts_with(char::is_alphanumeric)).collect();
            let (name, anywhere) = (*at.get(&names), at.index(pieces.len()));
            match edit {
                0 => pieces[anywhere] = "",
                1 => pieces.insert(anywhere, word),
                2 => pieces[name] = word,
                // A name from nearby often still parses, and so reaches the checker.
                _ => pieces[name] = pieces[names[(at.index(names.len()) + other.index(30)) % names.len()]],
            }
        }
        survives(&pieces.concat());
    }
}
