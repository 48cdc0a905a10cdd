mod diagnostics;
mod folding;
mod limits;
mod locations;
mod nvcc;
mod programs;
mod projects;
mod robustness;
mod sources;
mod validate;

use whichthread_lang::ir::Program;
use whichthread_lang::{Diagnostic, Options};

/// Compiles with the default options, and checks that any result keeps the IR's rules.
fn compile(source: &str) -> Result<Program, Box<Diagnostic>> {
    let program = whichthread_lang::compile(&source.into(), &Options::default())?;
    validate::program(&program);
    Ok(program)
}

fn compiled(source: &str) -> Program {
    compile(source).unwrap_or_else(|fault| panic!("{}", fault.render(&source.into(), false)))
}
