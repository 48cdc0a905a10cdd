//! The form that starts a kernel or a practice site's `solve`, in a program with no `main`.

use whichthread_diagnose::{
    KernelLaunch, KernelSignature, Options, Parameter, check_solve_args, kernels, solve_signature,
};
use whichthread_geometry::Dim3;
use whichthread_lang::{SourceMap, compile};
use whichthread_protocol::{Checked, FormField, KernelForm, LaunchForm, OrReason};

use crate::notes;

const SHAPE_LABELS: [&str; 3] = ["grid", "block", "shared bytes"];

/// Values that make a small, ragged problem, which the reader then adjusts.
struct Suggestion {
    grid: &'static str,
    block: &'static str,
    array: &'static str,
    extent: &'static str,
}

const LINE: Suggestion = Suggestion { grid: "4", block: "8", array: "30", extent: "30" };
const PLANE: Suggestion = Suggestion { grid: "2x2", block: "4x4", array: "7x7", extent: "7" };

pub(crate) fn check(sources: &SourceMap) -> Checked {
    match compile(sources, &Default::default()) {
        Err(error) => {
            Checked { error: Some(notes::of_diagnostic(&error, sources)), forms: Vec::new() }
        }
        Ok(program) if program.main.is_some() => Checked { error: None, forms: Vec::new() },
        Ok(program) => {
            if let Some(solve) = solve_signature(&program) {
                return Checked { error: None, forms: vec![solve_form(solve)] };
            }
            let is_plane = sources.user_files().any(|it| sources.file_text(it).contains("Idx.y"));
            let suggestion = if is_plane { &PLANE } else { &LINE };
            let forms = kernels(&program).into_iter().map(|kernel| form(kernel, suggestion));
            Checked { error: None, forms: forms.collect() }
        }
    }
}

fn form(kernel: KernelSignature, suggestion: &Suggestion) -> KernelForm {
    let shape = |(label, suggested): (&str, &str)| FormField {
        label: label.to_owned(),
        key: format!("<{label}>"),
        suggested: suggested.to_owned(),
    };
    let argument = |(position, parameter): (usize, &Parameter)| {
        let suggested = match parameter.type_name.as_str() {
            _ if parameter.is_pointer => suggestion.array,
            "float" | "double" => "2.5",
            _ => suggestion.extent,
        };
        field(position, parameter, suggested)
    };
    let shapes = SHAPE_LABELS.into_iter().zip([suggestion.grid, suggestion.block, "0"]).map(shape);
    let fields = shapes.chain(kernel.parameters.iter().enumerate().map(argument)).collect();
    KernelForm { kernel: kernel.name, is_solve: false, fields }
}

/// The run works out whatever is left empty.
fn solve_form(solve: KernelSignature) -> KernelForm {
    let fields = solve.parameters.iter().enumerate().map(|(position, it)| field(position, it, ""));
    KernelForm { fields: fields.collect(), is_solve: true, kernel: solve.name }
}

fn field(position: usize, parameter: &Parameter, suggested: &str) -> FormField {
    let Parameter { name, type_name, is_pointer } = parameter;
    let key = if name.is_empty() { position.to_string() } else { name.clone() };
    FormField {
        label: format!("{type_name} {name}"),
        key: if *is_pointer { format!("*{key}") } else { key },
        suggested: suggested.to_owned(),
    }
}

/// A value that does not suit the kernel is the form's fault, and not the code's.
pub(crate) fn start_with(
    form: &LaunchForm,
    sources: &SourceMap,
    options: &mut Options,
) -> OrReason<()> {
    let Ok(program) = compile(sources, &options.compile) else { return Ok(()) };
    let refuse = |why| format!("Check the form: {why}.");
    if solve_signature(&program).is_some() {
        options.solve_args.clone_from(&form.values);
        return check_solve_args(&program, &form.values).map_err(refuse);
    }
    let launch = read(form)?;
    launch.check(&program).map_err(refuse)?;
    options.launch = Some(launch);
    Ok(())
}

fn read(form: &LaunchForm) -> OrReason<KernelLaunch> {
    let [grid, block, shared, args @ ..] = &form.values[..] else {
        return Err("The launch needs a grid and a block.".to_owned());
    };
    let shape = |name, text: &str| {
        text.trim().parse::<Dim3>().map_err(|error| format!("The {name} cannot be read: {error}."))
    };
    let shared_bytes = match shared.trim() {
        "" => Ok(0),
        bytes => {
            bytes.parse().map_err(|_| format!("“{bytes}” is not a whole number of shared bytes."))
        }
    };
    Ok(KernelLaunch {
        kernel: Some(form.kernel.clone()),
        grid: shape("grid", grid)?,
        block: shape("block", block)?,
        shared_bytes: shared_bytes?,
        args: args.to_vec(),
    })
}
