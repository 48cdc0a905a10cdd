use naga::valid::{Capabilities, ValidationFlags, Validator};
use whichthread_shaders::{KERNELS, Kernel};

#[test]
fn every_shader_is_valid_wgsl() {
    for (name, source) in
        KERNELS.iter().filter_map(|kernel| Some((kernel.name, kernel.wgsl_source()?)))
    {
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
        let valid = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
        assert!(valid.is_ok(), "{name}: {valid:?}");
        assert!(!source.contains("global_invocation_id"), "{name} hides the formula");
    }
}

#[test]
fn no_kernel_file_is_left_off_the_list() {
    for entry in std::fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        match file.rsplit_once('.') {
            Some(("launch" | "timed_launch" | "claim", "wgsl")) => {}
            Some((name, "wgsl")) => {
                assert!(Kernel::named(name).is_some_and(|k| k.wgsl.is_some()), "{file}")
            }
            Some((name, "cu")) => assert!(Kernel::named(name).is_some(), "{file}"),
            _ => {}
        }
    }
}
