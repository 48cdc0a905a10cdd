//! What an exercise's header says that an answer must do.

use std::ops::RangeInclusive;

use whichthread_diagnose::words;
use whichthread_geometry::Size;
use whichthread_lang::ir::Scalar;

use super::document::{FormatError, Header};
use crate::formula::{Formula, Parser, Reduction, Scope};

#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub parameters: Vec<Parameter>,
    /// The parameters that take a size's x, y and z.
    pub shape: Vec<usize>,
    pub arrays: Vec<Array>,
    /// Intermediate values, each with its name and extents. Formulas number them after the arrays.
    pub lets: Vec<(String, Vec<Formula>, Rule)>,
    /// There are results or there is printing, never both.
    pub results: Vec<Rule>,
    pub printing: Option<Printing>,
    /// The number of blocks and of threads in each, where the task dictates them.
    pub launch: Option<[Formula; 2]>,
    pub tolerance: Option<f64>,
    /// How many variables the formulas use. Each parameter has the one at its own position.
    pub variables: usize,
    /// The numbers that the formulas spell out.
    pub numbers: Vec<f64>,
    /// Whether a formula combines a range of terms, and whether one takes their `max` or `min`.
    pub reduces: bool,
    pub seeks_extremes: bool,
    arrays_read: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    /// For a pointer, what it points to.
    pub scalar: Scalar,
    pub is_pointer: bool,
    pub values: RangeInclusive<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Array {
    pub name: String,
    pub parameter: usize,
    /// Outermost first.
    pub extents: Vec<Formula>,
}

/// `out[row][col] = …`
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub array: usize,
    pub counters: Vec<usize>,
    pub formula: Formula,
}

/// One line for each setting of the counters.
#[derive(Clone, Debug)]
pub(crate) struct Printing {
    pub counters: Vec<usize>,
    pub ends: Vec<Formula>,
    /// Each piece of text, and the number that follows it.
    pub pieces: Vec<(String, Option<Formula>)>,
}

impl Spec {
    pub(super) fn read(header: &Header) -> Result<Self, FormatError> {
        let solve = header.required("solve")?;
        let mut parameters = Parser::read(&solve.value, &mut Scope::default(), signature)
            .map_err(|why| solve.error(why))?;
        for entry in header.all("values") {
            set_values(&entry.value, &mut parameters).map_err(|why| entry.error(why))?;
        }
        let entry = header.required("shape")?;
        let shape = shape(&entry.value, &parameters).map_err(|why| entry.error(why))?;

        let variable = |p: &Parameter| {
            (if p.is_pointer { String::new() } else { p.name.clone() }, !p.scalar.is_float())
        };
        let mut scope = Scope::default();
        scope.variables.extend(parameters.iter().map(variable));
        let launch = header.optional("launch")?.map(|entry| {
            let text = entry.value.trim_start_matches('<').trim_end_matches('>');
            Parser::read(text, &mut scope, launch).map_err(|why| entry.error(why))
        });
        let arrays = arrays(header, &parameters, &mut scope)?;
        let lets = header
            .all("let")
            .map(|entry| intermediate(&entry.value, &mut scope).map_err(|why| entry.error(why)));
        let lets = lets.collect::<Result<_, _>>()?;
        let (results, printing) = goal(header, &mut scope, arrays.len())?;
        let mut spec = Spec {
            launch: launch.transpose()?,
            tolerance: None,
            variables: scope.variables.len(),
            numbers: scope.numbers,
            reduces: !scope.reductions.is_empty(),
            seeks_extremes: scope
                .reductions
                .iter()
                .any(|it| matches!(it, Reduction::Max | Reduction::Min)),
            arrays_read: scope.arrays_read,
            parameters,
            shape,
            arrays,
            lets,
            results,
            printing,
        };
        spec.tolerance = tolerance(header, spec.has_float_result())?;
        Ok(spec)
    }

    pub(crate) fn is_output(&self, array: usize) -> bool {
        self.results.iter().any(|rule| rule.array == array)
    }

    /// Whether a formula reads it. An array that is updated in place is an output too.
    pub(crate) fn is_read(&self, array: usize) -> bool {
        self.arrays_read.contains(&array)
    }

    pub(crate) fn has_float_result(&self) -> bool {
        self.results.iter().any(|rule| self.scalar(rule.array).is_float())
    }

    /// The relative error of one operation: a `float`'s, unless the exercise is in `double` alone.
    pub(crate) fn unit(&self) -> f64 {
        let has = |scalar| self.parameters.iter().any(|parameter| parameter.scalar == scalar);
        if has(Scalar::F64) && !has(Scalar::F32) { f64::EPSILON } else { f32::EPSILON.into() }
    }

    pub(crate) fn scalar(&self, array: usize) -> Scalar {
        self.parameters[self.arrays[array].parameter].scalar
    }

    pub(super) fn shape_names(&self) -> Vec<&str> {
        self.shape.iter().map(|&parameter| self.parameters[parameter].name.as_str()).collect()
    }

    /// `611`, or `45 × 19`, with a number for each axis even where that is 1.
    pub(crate) fn spell(&self, size: Size) -> String {
        [size.x, size.y, size.z].map(|length| length.to_string())[..self.shape.len()].join(" × ")
    }
}

/// signature = "void" "solve" "(" parameter ("," parameter)* ")"
fn signature(parser: &mut Parser) -> Result<Vec<Parameter>, String> {
    ["void", "solve", "("].into_iter().try_for_each(|token| parser.expect(token))?;
    let parameters = parser.list(parameter)?;
    parser.expect(")")?;
    for (at, parameter) in parameters.iter().enumerate() {
        if parameters[..at].iter().any(|earlier| earlier.name == parameter.name) {
            return Err(format!("two parameters are called `{}`", parameter.name));
        }
    }
    Ok(parameters)
}

/// parameter = "const"? type "*"? name
fn parameter(parser: &mut Parser) -> Result<Parameter, String> {
    parser.eat("const");
    let scalar = match parser.name()? {
        "float" => Scalar::F32,
        "double" => Scalar::F64,
        "int" => Scalar::I32,
        "size_t" => Scalar::U64,
        "unsigned" if parser.eat("char") => Scalar::U8,
        "unsigned" => {
            parser.eat("int");
            Scalar::U32
        }
        other => {
            let other = words::code(other);
            return Err(format!(
                "the types are float, double, int, unsigned, unsigned char and size_t, not {other}"
            ));
        }
    };
    let is_pointer = parser.eat("*");
    let values = match scalar {
        _ if !is_pointer => 2.0..=7.0,
        Scalar::F32 | Scalar::F64 => -8.0..=8.0,
        Scalar::I32 => -999.0..=999.0,
        _ => 0.0..=255.0,
    };
    Ok(Parameter { name: parser.name()?.to_owned(), scalar, is_pointer, values })
}

fn find(parameters: &[Parameter], name: &str) -> Result<usize, String> {
    let found = parameters.iter().position(|parameter| parameter.name == name);
    found.ok_or_else(|| format!("`solve` has no parameter {}", words::code(name)))
}

/// `in from 0 to 1`
fn set_values(text: &str, parameters: &mut [Parameter]) -> Result<(), String> {
    let example =
        || "write a name and a range within ±1000000, such as `in from 0 to 1`".to_owned();
    let [name, "from", low, "to", high] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(example());
    };
    let parameter = &mut parameters[find(parameters, name)?];
    let bound = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() <= 1e6);
    let (low, high) =
        bound(low).zip(bound(high)).filter(|(low, high)| low <= high).ok_or_else(example)?;
    let fits = |number: f64| stored(number, parameter.scalar) == number;
    if !(parameter.scalar.is_float() || fits(low) && fits(high)) {
        return Err(format!("the type `{}` cannot hold that range", parameter.scalar.c_name()));
    }
    parameter.values = low..=high;
    Ok(())
}

/// `width x height`
fn shape(text: &str, parameters: &[Parameter]) -> Result<Vec<usize>, String> {
    let names =
        text.split([' ', '\t', ',', '×', '*']).filter(|word| !["", "x", "X"].contains(word));
    let shape = names.map(|name| find(parameters, name)).collect::<Result<Vec<_>, _>>()?;
    let counts = |&at: &usize| !parameters[at].is_pointer && !parameters[at].scalar.is_float();
    if (1..=3).contains(&shape.len()) && shape.iter().all(counts) {
        return Ok(shape);
    }
    Err("name one to three integer parameters, such as `n` or `width x height`".to_owned())
}

/// launch = integer "," integer
fn launch(parser: &mut Parser) -> Result<[Formula; 2], String> {
    let numbers = parser.list(Parser::integer)?;
    numbers
        .try_into()
        .map_err(|_| "give the blocks and the threads, such as `<<<4, 64>>>`".to_owned())
}

/// `in[height][width], out[width][height]`, in the order of the parameters.
fn arrays(
    header: &Header,
    parameters: &[Parameter],
    scope: &mut Scope,
) -> Result<Vec<Array>, FormatError> {
    let pointers = || parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_pointer);
    if pointers().next().is_none() && header.optional("arrays")?.is_none() {
        return Ok(Vec::new());
    }
    let entry = header.required("arrays")?;
    let array = |parser: &mut Parser| {
        let name = parser.name()?.to_owned();
        Ok(Array {
            parameter: find(parameters, &name)?,
            name,
            extents: parser.subscripts(Parser::integer)?,
        })
    };
    let listed = Parser::read(&entry.value, scope, |parser| parser.list(array))
        .map_err(|why| entry.error(why))?;
    let mut arrays = Vec::new();
    for (at, Parameter { name, scalar, .. }) in pointers() {
        let array = listed
            .iter()
            .find(|array| array.parameter == at && (1..=3).contains(&array.extents.len()));
        let array = array.ok_or_else(|| {
            entry.error(format!("give `{name}` one to three extents, as in `{name}[n]`"))
        })?;
        scope.arrays.push((name.clone(), !scalar.is_float(), array.extents.len()));
        arrays.push(array.clone());
    }
    if arrays.len() < listed.len() {
        return Err(entry.error("list each pointer once, and nothing else"));
    }
    Ok(arrays)
}

/// `top = max(k < n, in[k])`, or `weight[i < n] = exp(in[i] - top)`
fn intermediate(text: &str, scope: &mut Scope) -> Result<(String, Vec<Formula>, Rule), String> {
    let array = scope.arrays.len();
    let (name, extents, rule) = Parser::read(text, scope, |parser| {
        let name = parser.name()?.to_owned();
        let (indices, extents): (_, Vec<_>) = parser.subscripts(Parser::bound)?.into_iter().unzip();
        Ok((name, extents, rule(parser, array, indices)?))
    })?;
    if scope.has(&name) {
        return Err(format!("{} is taken: choose a new name", words::code(&name)));
    }
    scope.arrays.push((name.clone(), rule.formula.is_integer, extents.len()));
    Ok((name, extents, rule))
}

fn goal(
    header: &Header,
    scope: &mut Scope,
    arrays: usize,
) -> Result<(Vec<Rule>, Option<Printing>), FormatError> {
    let Some(prints) = header.optional("prints")? else {
        let mut rules: Vec<Rule> = Vec::new();
        for entry in header.all("result") {
            let rule = Parser::read(&entry.value, scope, result).map_err(|why| entry.error(why))?;
            if rule.array >= arrays || rules.iter().any(|earlier| earlier.array == rule.array) {
                return Err(entry.error("this array has a formula already"));
            }
            rules.push(rule);
        }
        if rules.is_empty() {
            return Err(FormatError::at(1, "the header has no `result:` line, nor `prints:`"));
        }
        return Ok((rules, None));
    };
    if let Some(result) = header.all("result").next() {
        return Err(result.error("an exercise has `result` or `prints`, not both"));
    }
    let each = header.required("for")?;
    let counters = Parser::read(&each.value, scope, |parser| {
        let bounds = parser.list(Parser::bound)?;
        Ok(bounds.into_iter().map(|(name, end)| (parser.declare(name), end)).unzip())
    });
    let (counters, ends) = counters.map_err(|why| each.error(why))?;
    let pieces = pieces(&prints.value, scope).map_err(|why| prints.error(why))?;
    Ok((Vec::new(), Some(Printing { counters, ends, pieces })))
}

/// result = name ("[" name "]")+ rule
fn result(parser: &mut Parser) -> Result<Rule, String> {
    let name = parser.name()?;
    let (array, indices) = parser.element(name, |parser| match parser.eat("0") {
        true => Err(format!("name the index, as in `{name}[i]`, even for one element")),
        false => parser.new_name(),
    })?;
    rule(parser, array, indices)
}

/// rule = "=" formula
fn rule(parser: &mut Parser, array: usize, indices: Vec<&str>) -> Result<Rule, String> {
    if (1..indices.len()).any(|at| indices[..at].contains(&indices[at])) {
        return Err("give each index a name of its own".to_owned());
    }
    let counters: Vec<_> = indices.into_iter().map(|name| parser.declare(name)).collect();
    parser.expect("=")?;
    let formula = parser.formula()?;
    counters.iter().for_each(|&counter| parser.forget(counter));
    Ok(Rule { array, counters, formula })
}

/// `block {b}, thread {t}`
fn pieces(mut text: &str, scope: &mut Scope) -> Result<Vec<(String, Option<Formula>)>, String> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = text.split_once('{') {
        let (inside, after) = rest.split_once('}').ok_or("a `{` has no `}`")?;
        pieces.push((before.to_owned(), Some(Parser::read(inside, scope, Parser::integer)?)));
        text = after;
    }
    pieces.push((text.to_owned(), None));
    Ok(pieces)
}

fn tolerance(header: &Header, is_for_floats: bool) -> Result<Option<f64>, FormatError> {
    let Some(entry) = header.optional("tolerance")? else { return Ok(None) };
    let most = if is_for_floats { 1.0 } else { 1000.0 };
    let number = entry.value.parse().ok().filter(|number| (0.0..=most).contains(number));
    number.map(Some).ok_or_else(|| {
        entry.error(format!("write a number from 0 to {most}, such as 0.0001 or 1e-4"))
    })
}

/// The number as a variable of this type would hold it.
pub(crate) fn stored(number: f64, scalar: Scalar) -> f64 {
    match scalar {
        Scalar::F64 => number,
        Scalar::F32 => (number as f32).into(),
        Scalar::U64 => number as i64 as u64 as f64,
        _ => whichthread_lang::fold::wrap((number as i64).into(), scalar) as f64,
    }
}
