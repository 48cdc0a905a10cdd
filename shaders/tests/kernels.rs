use naga::valid::{Capabilities, ValidationFlags, Validator};
use whichthread_shaders::{Kernel, kernels, shared_memory};

#[test]
fn every_shader_is_valid_wgsl_as_it_is_shown_and_as_it_is_run() {
    for kernel in kernels().flat_map(|kernel| [Kernel { watch: None, ..kernel }, kernel]) {
        let source = match kernel.folds {
            true => kernel.wgsl_source(),
            false => kernel.unfolded_wgsl_source([16, 16, 1]),
        };
        let (name, Some(source)) = (kernel.name, source) else { continue };
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
        let valid = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
        assert!(valid.is_ok(), "{name}: {valid:?}");
        assert!(!source.contains("global_invocation_id"), "{name} hides the formula");
    }
}

/// The lines of `shown` that do not stand at their place in `run`, each beside what does.
fn changed_lines<'a>(shown: &'a str, run: &'a str) -> Vec<(&'a str, &'a str)> {
    let pairs = shown.lines().rev().zip(run.lines().rev());
    pairs.filter(|(shown, run)| shown != run).collect()
}

#[test]
fn a_check_runs_the_learners_kernel_with_only_its_store_watched() {
    let watched: Vec<_> = kernels().filter(|kernel| kernel.watch.is_some()).collect();
    assert!(watched.len() > 10);
    for kernel in watched {
        let plain = Kernel { watch: None, ..kernel };
        let cuda = (plain.cuda_source(), kernel.cuda_source());
        let wgsl = (plain.wgsl_source().unwrap(), kernel.wgsl_source().unwrap());
        for (shown, run) in [cuda, wgsl] {
            let [(store, call), (declared, redeclared)] = changed_lines(&shown, &run)[..] else {
                panic!("{}: {:#?}", kernel.name, changed_lines(&shown, &run));
            };
            let operands = |line: &str| {
                let syntax = ["watch(", "&out[", "out[", "] =", "],", ",", ")"];
                syntax.iter().fold(line.to_owned(), |line, piece| line.replace(piece, ""))
            };
            assert!(store.trim().starts_with("out[") && call.trim().starts_with("watch("));
            assert_eq!(operands(store), operands(call));
            let as_declared = |element| redeclared.replace("Watched", element) == declared;
            assert!(["int", "unsigned", "u32"].into_iter().any(as_declared), "{redeclared}");
            assert_eq!(shown.matches("out[").count(), 1, "{}", kernel.name);
        }
    }
}

#[test]
fn a_constant_is_set_in_both_languages() {
    let small = shared_memory::MATMUL_TILED.with("TILE", 4);
    assert!(small.cuda_source().starts_with("const int TILE = 4;\n"));
    assert!(small.unfolded_wgsl_source([4, 4, 1]).unwrap().contains("\nconst TILE = 4;\n"));
    assert_eq!(shared_memory::MATMUL_TILED.with("TILE", 16), shared_memory::MATMUL_TILED);
}

#[test]
fn no_kernel_file_is_left_off_the_list() {
    for entry in std::fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        match file.rsplit_once('.') {
            Some(("launch" | "unfolded_launch", "wgsl")) => {}
            Some((name, "wgsl")) => {
                assert!(kernels().any(|it| it.name == name && it.wgsl.is_some()), "{file}")
            }
            Some((name, "cu")) => assert!(kernels().any(|it| it.name == name), "{file}"),
            _ => {}
        }
    }
}
