//! Listings: excerpts of the files that really run, each backed by a whole program.

use std::path::Path;

use anyhow::{Context, Result};
use whichthread_markup::{highlight, markdown::code_block};
use whichthread_shaders::Kernel;

use crate::{files, source};

pub(crate) const PROGRAMS: &str = "site/listings";

/// Tabs for `body`, whose lines read `LABEL: PATH FUNCTION...`, and for `site/listings/NAME.cu`.
pub(crate) fn render(root: &Path, name: &str, body: &str) -> Result<String> {
    let mut tabs = Vec::new();
    for line in body.lines().filter(|line| !line.trim().is_empty()) {
        let malformed = || format!("`{line}` should read `LABEL: PATH FUNCTION...`");
        let (label, rest) = line.split_once(':').with_context(malformed)?;
        let (path, items) = rest.trim().split_once(' ').with_context(malformed)?;
        tabs.push((label, excerpt(&root.join(path), items)?));
    }
    let program = source::program(&root.join(PROGRAMS).join(format!("{name}.cu")))?;
    let whole = highlight::code(&program);
    tabs.push((
        "Whole program",
        format!("<pre class=\"code source\" tabindex=\"0\">{whole}</pre>"),
    ));

    let mut labels = String::new();
    for (place, (label, _)) in tabs.iter().enumerate() {
        let checked = if place == 0 { " checked" } else { "" };
        let label = highlight::escape(label);
        labels += &format!("<label><input type=\"radio\" name=\"{name}\"{checked}>{label}</label>");
    }
    let panels: String = tabs.into_iter().map(|(_, panel)| panel).collect();
    Ok(format!(
        "<div class=\"listing copyable\" id=\"listing-{name}\">\
         <div class=\"tabs\" role=\"radiogroup\" aria-label=\"{name} listing\">{labels}</div>\
         <div class=\"panels\">{panels}</div>\
         <div class=\"actions\">\
         <button type=\"button\" class=\"scripted\" data-action=\"copy\">Copy the whole program</button>\
         <a href=\"listings/{name}.cu\" download=\"{name}.cu\">Save {name}.cu</a>\
         <a class=\"scripted\" href=\"lab.html#listing={name}\">Open in the lab</a>\
         <span class=\"copied\" role=\"status\"></span></div></div>\n"
    ))
}

fn excerpt(path: &Path, names: &str) -> Result<String> {
    let text = files::read(path)?;
    let item = |name| {
        source::item(&text, name)
            .with_context(|| format!("{} has no function or macro `{name}`", path.display()))
    };
    let code = names.split_whitespace().map(item).collect::<Result<Vec<_>>>()?.join("\n\n");
    Ok(code_block([source::declarations(&text, &code), code].join("\n\n").trim_start()))
}

/// Each of `kernels` that exists in both languages, for a figure's "Show the kernel".
pub(crate) fn kernel_templates(root: &Path, kernels: &[Kernel]) -> Result<String> {
    let mut html = String::new();
    for Kernel { name, .. } in kernels.iter().filter(|kernel| kernel.wgsl.is_some()) {
        let cuda = excerpt(&root.join(format!("shaders/{name}.cu")), name)?;
        let wgsl = excerpt(&root.join(format!("shaders/{name}.wgsl")), "kernel")?;
        html += &format!(
            "<template id=\"kernel-{name}\"><b>CUDA</b>{cuda}<b>WGSL</b>{wgsl}</template>\n"
        );
    }
    Ok(html)
}

/// Writes each listing's program as one file that builds alone.
pub(crate) fn write_programs(root: &Path, out: &Path) -> Result<()> {
    // A listing that has been renamed must not live on from an earlier build.
    if out.exists() {
        std::fs::remove_dir_all(out).with_context(|| format!("cannot clear {}", out.display()))?;
    }
    for path in files::list(&root.join(PROGRAMS), "cu")? {
        files::write(&out.join(format!("{}.cu", files::stem(&path))), &source::program(&path)?)?;
    }
    Ok(())
}
