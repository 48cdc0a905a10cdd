//! The numbers and arrays that a generated `main` passes, as C.

use whichthread_geometry::Size;
use whichthread_lang::ir::{Program, Scalar, Type, TypeId};

use crate::words;

/// An array longer than this prints only its start and its end.
const PRINTED: u64 = 24;

/// The element of `int[4][8]`, and its `[4][8]`.
pub(super) fn innermost(program: &Program, mut ty: TypeId) -> (TypeId, String) {
    let mut lengths = String::new();
    while let Type::Array { element, length } = program.types[ty] {
        lengths += &format!("[{length}]");
        ty = element;
    }
    (ty, lengths)
}

/// A C literal. Only digits that we print ourselves reach the generated source.
pub(super) fn number(text: &str, scalar: Scalar) -> Result<String, String> {
    let digits = text.trim().replace(['_', '\''], "");
    let not = |what: &str| format!("{} is not {what}", words::code(text));
    if scalar.is_float() {
        let value = digits.trim_end_matches(['f', 'F']).parse::<f64>().ok();
        return value.filter(|v| v.is_finite()).map(|v| format!("{v:e}")).ok_or(not("a number"));
    }
    let value: i128 = match digits.as_str() {
        "true" => 1,
        "false" => 0,
        _ => digits.parse().map_err(|_| not("a whole number"))?,
    };
    let bits = if scalar == Scalar::Bool { 1 } else { 8 * scalar.size() };
    let range = if scalar.is_signed() { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1 << bits };
    let suffix = if scalar.is_signed() { "" } else { "u" };
    let fits = range.contains(&value).then(|| format!("{value}{suffix}"));
    fits.ok_or(not(&format!("within the range of `{}`", scalar.c_name())))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memory {
    Device,
    Host,
}

pub(super) struct Array {
    pub element: String,
    scalar: Option<Scalar>,
    pub length: u64,
    contents: Contents,
}

enum Contents {
    Unset,
    Zeros,
    /// An expression for element `at_`.
    Each(String),
    Listed(Vec<String>),
}

impl Array {
    pub(super) fn parse(
        program: &Program,
        ty: TypeId,
        text: &str,
        usual: &str,
    ) -> Result<Self, String> {
        if matches!(program.types[ty], Type::Pointer(_) | Type::Void) {
            return Err("this kind of pointer needs a `main` that sets it up".to_owned());
        }
        let (element, scalar) = (program.types.name(ty), ty.scalar());
        let value = |text| number(text, scalar.ok_or("an array of structs can only be zeroed")?);
        if let Some(list) = text.strip_prefix(['[', '{']) {
            let items = list.trim_end_matches([']', '}']).split(',').map(value);
            let items = items.collect::<Result<Vec<_>, _>>()?;
            let length = items.len() as u64;
            return Ok(Array { element, scalar, length, contents: Contents::Listed(items) });
        }
        let usual = if scalar.is_some() { usual } else { "0" };
        let (length, contents) = text.split_once(':').unwrap_or((text, usual));
        if length.contains(',') {
            return Err("write a list as `[1, 2, 3]`, and a length as `1000` or `8x6`".to_owned());
        }
        let length =
            length.parse::<Size>().map_err(|why| format!("it needs a length, and {why}"))?;
        let contents = match (contents.trim(), scalar.map(Scalar::is_float)) {
            ("unset", _) => Contents::Unset,
            ("0", _) => Contents::Zeros,
            ("index", Some(_)) => Contents::Each("at_".to_owned()),
            ("digits", Some(_)) => Contents::Each("at_ % 10".to_owned()),
            ("random", Some(true)) => Contents::Each("rand() / (double)RAND_MAX".to_owned()),
            ("random", Some(false)) => Contents::Each("rand() % 100".to_owned()),
            (other, _) => Contents::Each(value(other)?),
        };
        // Far past any memory limit, yet too small to wrap round when turned into bytes.
        let length = length.elements().min(1 << 40);
        Ok(Array { element, scalar, length, contents })
    }

    pub(super) fn allocate(&self, name: &str, memory: Memory) -> String {
        let Array { element, length, .. } = self;
        let bytes = format!("{length} * sizeof({element})");
        let (allocate, zero, copy) = match memory {
            Memory::Device => (
                format!("cudaMalloc(&{name}, {bytes});"),
                format!("cudaMemset({name}, 0, {bytes});"),
                format!("cudaMemcpy({name}, host_, {bytes}, cudaMemcpyHostToDevice);"),
            ),
            Memory::Host => (
                format!("{name} = ({element}*)malloc({bytes});"),
                format!("memset({name}, 0, {bytes});"),
                format!("memcpy({name}, host_, {bytes});"),
            ),
        };
        let fill = match &self.contents {
            Contents::Unset => String::new(),
            Contents::Zeros => zero,
            Contents::Listed(items) => {
                let items: Vec<_> = items.iter().map(|item| format!("({element}){item}")).collect();
                format!("{{ {element} host_[] = {{{}}}; {copy} }}", items.join(", "))
            }
            Contents::Each(value) => format!(
                "{{ {element}* host_ = ({element}*)malloc({bytes});\n\
                 for (size_t at_ = 0; at_ < {length}; at_++) host_[at_] = ({element})({value});\n\
                 {copy} free(host_); }}"
            ),
        };
        format!("{element}* {name}; {allocate}\n{fill}\n")
    }

    pub(super) fn print(&self, name: &str, memory: Memory) -> Option<String> {
        let Array { element, length, .. } = self;
        let (format, cast) = match self.scalar? {
            scalar if scalar.is_float() => ("%g", "double"),
            Scalar::U64 => ("%llu", "unsigned long long"),
            _ => ("%lld", "long long"),
        };
        let (bytes, half) = (format!("{length} * sizeof({element})"), PRINTED / 2);
        let fetch = match memory {
            Memory::Device => {
                format!("cudaMemcpy(host_, {name}, {bytes}, cudaMemcpyDeviceToHost) == cudaSuccess")
            }
            Memory::Host => format!("memcpy(host_, {name}, {bytes})"),
        };
        Some(format!(
            "{{ {element}* host_ = ({element}*)malloc({bytes});\n\
             if ({fetch}) {{\n\
             printf(\"{name} =\");\n\
             for (size_t at_ = 0; at_ < {length}; at_++) {{\n\
             if ({length} > {PRINTED} && at_ == {half}) {{ printf(\" ...\"); at_ = {length} - {half}; }}\n\
             printf(\" {format}\", ({cast})host_[at_]); }}\n\
             printf(\"\\n\"); }} free(host_); }}\n"
        ))
    }
}
