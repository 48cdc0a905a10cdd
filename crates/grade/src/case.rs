//! One size of an exercise: the inputs that an answer gets, and what it must make of them.

use std::fmt::Write;

use whichthread_geometry::{Dim3, Launch, Size};
use whichthread_lang::ir::Scalar;
use whichthread_sim::{Element, Entry, Input, Value};

use crate::exercise::{MOST_ELEMENTS, Parameter, Printing, Rule, Spec, stored};
use crate::formula::{Certainty, Context, Estimate, Formula, Table};
use crate::inputs;

const MOST_PRINTED_BYTES: usize = 8 << 20;
/// Room for fast intrinsics, and for arranging the formula in another way.
const USUAL_TOLERANCE: f64 = 1e-5;
/// Fewer elements than this may all be small by chance.
const TYPICAL: u64 = 64;

/// Fills an output beforehand. As a float it is a NaN, which no result is.
const UNWRITTEN: u8 = 0xff;

pub(crate) struct Case {
    pub size: Size,
    pub variables: Vec<f64>,
    /// One for each array and then each `let`. A pure output has its extents and no values.
    pub tables: Vec<Table>,
    /// For each result, its array's final values.
    pub expected: Vec<Vec<Expected>>,
    /// The lines to print, each with its newline.
    pub lines: String,
    /// The launch that the task dictates.
    pub launch: Option<Launch>,
}

/// An element's right value, and the range that counts as right.
#[derive(Clone, Copy)]
pub(crate) struct Expected {
    pub value: f64,
    low: f64,
    high: f64,
}

impl Expected {
    /// `scale` is the size of the largest result, up to 1. Nearer to 0, the tolerance stops shrinking.
    fn new(spec: &Spec, scalar: Scalar, result: Estimate, scale: f64) -> Self {
        let (value, magnitude) = (stored(result.value, scalar), result.value.abs());
        if scalar.is_float() {
            let slack = match spec.tolerance {
                Some(most) if result.certainty != Certainty::Borderline => {
                    (most * magnitude.max(scale)).max(result.error.min(most))
                }
                most => most.unwrap_or(USUAL_TOLERANCE) * magnitude.max(scale) + result.error,
            };
            return Self { value, low: value - slack, high: value + slack };
        }
        // A tolerance that is meant for the floats of an exercise leaves its counts exact.
        let applies = |_: &f64| result.certainty != Certainty::Exact || !spec.has_float_result();
        let most = spec.tolerance.filter(applies).unwrap_or(0.0);
        let slack = result.doubt() + if most < 0.5 { most * magnitude } else { most };
        // A fraction is cut off, but a tolerance counts from the whole number.
        let end = |offset: f64| match result.value.fract() == 0.0 && result.doubt() == 0.0 {
            true => value + offset.trunc(),
            false => value + (result.value + offset).trunc() - result.value.trunc(),
        };
        Self { value, low: end(-slack), high: end(slack) }
    }

    /// As much leeway around another value, to see whether a pattern explains a wrong answer.
    pub(crate) fn moved_to(self, value: f64) -> Self {
        let slack = (self.high - self.low) / 2.0 + USUAL_TOLERANCE * value.abs();
        Self { value, low: value - slack, high: value + slack }
    }

    pub(crate) fn admits(self, got: f64) -> bool {
        (self.low..=self.high).contains(&got)
    }
}

type Draw = fn(&Spec, usize, Size, usize) -> Vec<f64>;

impl Case {
    /// The error is the exercise's fault, never an answer's.
    pub(crate) fn new(spec: &Spec, size: Size) -> Result<Self, String> {
        if size.elements() > MOST_ELEMENTS {
            return Err(too_large());
        }
        let variables = inputs::variables(spec, size);
        let (tables, results) = work_out(spec, size)?;
        let expected = |(at, rule): (usize, &Rule)| {
            let (scalar, mut scale) = (spec.scalar(rule.array), largest(&results[at]));
            if scale < 1.0 && size.elements() < TYPICAL {
                let typical = [Size::line(TYPICAL), Size::plane(8, 8), Size::new(4, 4, 4)];
                let typical = work_out(spec, typical[spec.shape.len() - 1]);
                scale = typical.map_or(scale, |(_, results)| largest(&results[at]).max(scale));
            }
            results[at].iter().map(|&it| Expected::new(spec, scalar, it, scale.min(1.0))).collect()
        };
        let expected = spec.results.iter().enumerate().map(expected).collect();
        let mut context = Context::new(&variables, &tables, spec.unit());
        let lines =
            spec.printing.as_ref().map_or(Ok(String::new()), |it| lines(it, &mut context))?;
        let launch = spec.launch.as_ref().map(|numbers| {
            let [grid, block] =
                numbers.each_ref().map(|n| Dim3::line(n.value(&mut context).unwrap_or(0.0) as u32));
            Launch { grid, block }
        });
        Ok(Case { size, variables, tables, expected, lines, launch })
    }

    pub(crate) fn length(&self, array: usize) -> usize {
        self.tables[array].extents.iter().product()
    }

    pub(crate) fn entry(&self, spec: &Spec) -> Entry {
        entry(spec, &self.variables, |array| {
            let (values, scalar) = (&self.tables[array].values, spec.scalar(array));
            let mut bytes = encode(values, scalar);
            bytes.resize(self.length(array) * scalar.size() as usize, UNWRITTEN);
            (bytes, !values.is_empty())
        })
    }
}

/// A call of `solve`. `contents` gives an array's bytes, and whether they count as written.
pub(crate) fn entry(
    spec: &Spec,
    variables: &[f64],
    contents: impl Fn(usize) -> (Vec<u8>, bool),
) -> Entry {
    let input = |(at, Parameter { name, scalar, .. }): (usize, &Parameter)| {
        let Some(array) = spec.arrays.iter().position(|array| array.parameter == at) else {
            return Input::Number(Value::Double(variables[at]));
        };
        let (bytes, initialized) = contents(array);
        let element = Element { size: scalar.size(), scalar: Some(*scalar) };
        Input::Buffer { name: name.clone(), element, bytes, initialized }
    };
    let inputs = spec.parameters.iter().enumerate().map(input).collect();
    Entry::Function { name: "solve".to_owned(), inputs }
}

fn too_large() -> String {
    format!("an array may have at most {MOST_ELEMENTS} elements")
}

fn largest(results: &[Estimate]) -> f64 {
    results.iter().fold(0.0, |largest, result| result.value.abs().max(largest))
}

pub(crate) fn extents(formulas: &[Formula], variables: &[f64]) -> Result<Vec<usize>, String> {
    let mut context = Context::new(variables, &[], 0.0);
    let extent = |formula: &Formula| formula.value(&mut context).map(|extent| extent.max(0.0));
    let extents: Result<Vec<f64>, _> = formulas.iter().map(extent).collect();
    let extents = extents.map_err(|why| format!("an extent {why}"))?;
    if extents.iter().map(|extent| extent.max(1.0)).product::<f64>() > MOST_ELEMENTS as f64 {
        return Err(too_large());
    }
    Ok(extents.into_iter().map(|extent| extent as usize).collect())
}

/// The tables, and each result's elements.
type TablesAndResults = (Vec<Table>, Vec<Vec<Estimate>>);

/// A formula such as `1 / in[i]` cannot take the awkward inputs, and gets plain ones.
fn work_out(spec: &Spec, size: Size) -> Result<TablesAndResults, String> {
    work_out_with(spec, size, inputs::awkward).or_else(|_| work_out_with(spec, size, inputs::plain))
}

fn work_out_with(spec: &Spec, size: Size, draw: Draw) -> Result<TablesAndResults, String> {
    let (variables, mut tables) = (inputs::variables(spec, size), Vec::new());
    for (at, array) in spec.arrays.iter().enumerate() {
        let extents = extents(&array.extents, &variables)?;
        let is_given = spec.is_read(at) || !spec.is_output(at);
        let values = draw(
            spec,
            array.parameter,
            size,
            usize::from(is_given) * extents.iter().product::<usize>(),
        );
        tables.push(Table { name: array.name.clone(), extents, values, errors: Vec::new() });
    }
    // Nothing needs the largest of no elements, if there is no element to work out from it.
    let is_wanted = spec.printing.is_some()
        || spec.results.iter().any(|it| !tables[it.array].extents.contains(&0));
    for (name, formulas, rule) in spec.lets.iter().filter(|_| is_wanted) {
        let extents = extents(formulas, &variables)?;
        let mut context = Context::new(&variables, &tables, spec.unit());
        let elements = elements(rule, name, &extents, Scalar::F64, &mut context)?;
        let (values, errors) =
            elements.iter().map(|it| (it.value, (it.error, it.certainty))).unzip();
        tables.push(Table { name: name.clone(), extents, values, errors });
    }
    let results = spec.results.iter().map(|rule| {
        let (table, mut context) =
            (&tables[rule.array], Context::new(&variables, &tables, spec.unit()));
        elements(rule, &table.name, &table.extents, spec.scalar(rule.array), &mut context)
    });
    let results = results.collect::<Result<_, _>>()?;
    Ok((tables, results))
}

fn elements(
    rule: &Rule,
    name: &str,
    extents: &[usize],
    scalar: Scalar,
    context: &mut Context,
) -> Result<Vec<Estimate>, String> {
    let element = |index| {
        context.go_to(&rule.counters, extents, index);
        let why = match rule.formula.estimate(context) {
            Ok(it) if it.value.is_finite() && stored(it.value, scalar).is_finite() => {
                return Ok(it);
            }
            Ok(_) => format!("overflows a `{}`; `values` can narrow the inputs", scalar.c_name()),
            Err(why) => why,
        };
        let indices: String =
            rule.counters.iter().map(|&it| format!("[{}]", context.variables[it])).collect();
        Err(format!("`{name}{indices}` {why}"))
    };
    (0..extents.iter().product()).map(element).collect()
}

fn lines(
    Printing { counters, ends, pieces }: &Printing,
    context: &mut Context,
) -> Result<String, String> {
    let (extents, mut lines) = (extents(ends, &context.variables)?, String::new());
    for index in 0..extents.iter().product() {
        context.go_to(counters, &extents, index);
        for (text, number) in pieces {
            lines += text;
            if let Some(number) = number {
                let number = number.value(context).map_err(|why| format!("`prints` {why}"))?;
                write!(lines, "{}", number as i64).expect("a string takes any text");
            }
        }
        lines.push('\n');
        if lines.len() > MOST_PRINTED_BYTES {
            return Err(format!("the lines may come to at most {} MiB", MOST_PRINTED_BYTES >> 20));
        }
    }
    Ok(lines)
}

fn encode(values: &[f64], scalar: Scalar) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values.len() * scalar.size() as usize);
    for &value in values {
        match scalar {
            Scalar::F32 => bytes.extend_from_slice(&(value as f32).to_le_bytes()),
            Scalar::F64 => bytes.extend_from_slice(&value.to_le_bytes()),
            _ => bytes.extend_from_slice(&(value as i64).to_le_bytes()[..scalar.size() as usize]),
        }
    }
    bytes
}

pub(crate) fn decode(bytes: &[u8], scalar: Scalar) -> Vec<f64> {
    let (fours, eights) = (bytes.as_chunks().0.iter(), bytes.as_chunks().0.iter());
    match scalar {
        Scalar::F32 => fours.map(|&word| f32::from_le_bytes(word).into()).collect(),
        Scalar::I32 => fours.map(|&word| i32::from_le_bytes(word).into()).collect(),
        Scalar::U32 => fours.map(|&word| u32::from_le_bytes(word).into()).collect(),
        Scalar::F64 => eights.map(|&word| f64::from_le_bytes(word)).collect(),
        Scalar::U64 => eights.map(|&word| u64::from_le_bytes(word) as f64).collect(),
        _ => bytes.iter().map(|&byte| byte.into()).collect(),
    }
}
