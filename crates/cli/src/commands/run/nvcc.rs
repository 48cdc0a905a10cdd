//! Lets `run` stand where `nvcc` stood: its flags are dropped, or respelled as clap can read them.
//!
//! `nvcc` takes each name after one dash or two, and a value after `=` or a space.

use std::ffi::OsString;

/// They change how a program is built, and not what it computes.
const IGNORED: &str = "g debug G device-debug lineinfo generate-line-info w disable-warnings v \
    verbose pg profile c compile dc device-c dlink link run keep save-temps res-usage \
    resource-usage src-in-ptx source-in-ptx expt-relaxed-constexpr extended-lambda \
    expt-extended-lambda allow-unsupported-compiler forward-unknown-to-host-compiler \
    forward-unknown-to-host-linker extra-device-vectorization dlto restrict m64 march=native \
    pthread fopenmp fPIC fpic pedantic";
const IGNORED_WITH_VALUE: &str = "arch gpu-architecture code gpu-code gencode generate-code std o \
    output-file odir output-directory O optimize dopt l library L library-path rdc \
    relocatable-device-code Xptxas ptxas-options Xlinker linker-options Xnvlink nvlink-options \
    Xcudafe ccbin compiler-bindir maxrregcount cudart m machine t threads Werror diag-suppress \
    keep-dir fmad";
/// As in `-O3`, `-lm`, `-Wall` and `-oadd`.
const IGNORED_PREFIXES: [&str; 5] = ["-O", "-l", "-L", "-W", "-o"];
const FAST_MATH: &str = "--use_fast_math";

/// The command line as clap should see it, or what is wrong with one of `nvcc`'s flags.
pub(crate) fn without_nvcc_flags(
    words: impl Iterator<Item = OsString>,
) -> Result<Vec<OsString>, String> {
    let mut words = words.collect::<Vec<_>>();
    let command = (1..words.len()).find(|&at| !words[at].as_encoded_bytes().starts_with(b"-"));
    let Some(run) = command.filter(|&at| words[at] == "run") else { return Ok(words) };
    let mut rest = words.split_off(run + 1).into_iter();
    while let Some(word) = rest.next() {
        if word == "--" {
            words.extend([word].into_iter().chain(rest));
            break;
        }
        let mut next = || rest.next().map(|value| value.to_string_lossy().into_owned());
        match word.to_str().map(|flag| respelled(flag, &mut next)).transpose()?.flatten() {
            Some(respelled) => words.extend(respelled.into_iter().map(OsString::from)),
            None => words.push(word),
        }
    }
    Ok(words)
}

/// `None` for a word that is not `nvcc`'s. `next` takes the word after it.
fn respelled(
    word: &str,
    next: &mut dyn FnMut() -> Option<String>,
) -> Result<Option<Vec<String>>, String> {
    let Some(flag) = word.strip_prefix("--").or_else(|| word.strip_prefix('-')) else {
        return Ok(None);
    };
    let (name, joined) = flag.split_once('=').map_or((flag, None), |it| (it.0, Some(it.1)));
    let mut value =
        || joined.map(str::to_owned).or_else(&mut *next).ok_or(format!("{word} needs a value"));
    let is_among = |list: &str, name: &str| list.split(' ').any(|known| known == name);
    let fast_math = |is_asked: bool| Vec::from_iter(is_asked.then(|| FAST_MATH.to_owned()));
    Ok(Some(match name {
        _ if is_among(IGNORED, flag) => Vec::new(),
        _ if is_among(IGNORED_WITH_VALUE, name) => value().map(|_| Vec::new())?,
        "I" | "include-path" | "isystem" | "system-include" => each("-I", &value()?),
        "D" | "define-macro" => each("-D", &value()?),
        "U" | "undefine-macro" => each("-U", &value()?),
        "x" => each("-x", &value()?),
        "Xcompiler" | "compiler-options" => {
            let options = value()?;
            let options = options.split([',', ' ']).map(|option| option.trim_matches('"'));
            options.filter(|it| it.len() > 2 && is_preprocessors(it)).map(str::to_owned).collect()
        }
        "use_fast_math" => fast_math(true),
        "ftz" => fast_math(value()? == "true"),
        "prec-div" | "prec-sqrt" => fast_math(value()? == "false"),
        "default-stream" if value()? == "legacy" => Vec::new(),
        "default-stream" => return Err(format!("{word}: only the legacy stream is simulated")),
        _ if is_preprocessors(word) => each(&word[..2], &word[2..]),
        _ if IGNORED_PREFIXES.iter().any(|prefix| word.starts_with(prefix)) => Vec::new(),
        _ if !word.starts_with("--") && name.len() > 1 && name.starts_with(char::is_alphabetic) => {
            return Err(format!("`run` does not know the flag {word}"));
        }
        _ => return Ok(None),
    }))
}

fn is_preprocessors(word: &str) -> bool {
    ["-I", "-D", "-U"].iter().any(|flag| word.starts_with(flag))
}

/// A flag once for each item of a list, whose commas are those outside brackets and quotes.
fn each(flag: &str, list: &str) -> Vec<String> {
    let (mut depth, mut is_quoted) = (0, false);
    let items = list.split(|character| {
        match character {
            '(' | '{' => depth += 1,
            ')' | '}' => depth -= 1,
            '"' => is_quoted = !is_quoted,
            _ => {}
        }
        character == ',' && depth == 0 && !is_quoted
    });
    items.map(|item| format!("{flag}={item}")).collect()
}
