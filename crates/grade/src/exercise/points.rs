//! Groups of sizes, each worth some points: `points: 2 for 1, 32, 1024`.

use whichthread_geometry::Size;

use super::document::{FormatError, Header};
use super::sizes::{self, Sizes};
use super::spec::Spec;

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: String,
    pub points: f64,
    pub sizes: Vec<Size>,
}

/// Without the noise of adding tenths in binary.
pub(crate) fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

/// The groups, with the one for the rest last, and the points for keeping to the budgets.
pub(super) fn read(
    header: &Header,
    spec: &Spec,
    sizes: &Sizes,
) -> Result<(Vec<Group>, Option<f64>), FormatError> {
    let mut for_budgets = None;
    let (mut groups, mut left, mut rest) = (Vec::new(), sizes.all.clone(), None);
    for entry in header.all("points") {
        let line = entry.value.to_lowercase();
        let (number, which) = line.split_once("for").unwrap_or((&line, "rest"));
        let points = number.trim().parse().ok().filter(|it| (0.0..=1e6).contains(it));
        let points = points.ok_or_else(|| {
            entry.error("write `2 for 1, 32`, `3 for hidden`, `5 for the rest`, or a number alone")
        })?;
        let named = match which.trim().trim_start_matches("the ").trim_end_matches(" sizes") {
            "rest" if rest.replace((entry, points)).is_none() => continue,
            "rest" => return Err(entry.error("only one line can take the rest")),
            "budget" | "budgets" if header.all("budget").next().is_none() => {
                return Err(entry.error("there is no `budget`"));
            }
            "budget" | "budgets" if for_budgets.replace(points).is_none() => continue,
            "budget" | "budgets" => return Err(entry.error("the budgets have points already")),
            "hidden" if sizes.hidden.is_empty() => {
                return Err(entry.error("there are no `hidden-sizes`"));
            }
            "hidden" => sizes.hidden.clone(),
            list => sizes::list(list, spec.shape.len()).map_err(|why| entry.error(why))?,
        };
        for &size in &named {
            let why = if sizes.all.contains(&size) {
                "has points already"
            } else {
                "is none of the sizes"
            };
            let at = left.iter().position(|&it| it == size);
            left.remove(at.ok_or_else(|| entry.error(format!("{} {why}", spec.spell(size))))?);
        }
        groups.push(Group { name: name(spec, sizes, &named), points, sizes: named });
    }
    match (rest, header.all("points").last(), left.first()) {
        (None, None, _) => groups.push(Group { name: String::new(), points: 1.0, sizes: left }),
        (None, Some(entry), Some(&size)) => {
            let size = spec.spell(size);
            return Err(entry.error(format!("{size} is in no group; add a line `for the rest`")));
        }
        (Some((entry, _)), _, None) => return Err(entry.error("no size is left for the rest")),
        (Some((_, points)), ..) => {
            let name = if groups.is_empty() { "All sizes" } else { "All other sizes" };
            groups.push(Group { name: name.to_owned(), points, sizes: left })
        }
        (None, Some(_), None) => {}
    }
    Ok((groups, for_budgets))
}

fn name(spec: &Spec, sizes: &Sizes, named: &[Size]) -> String {
    let shown: Vec<_> =
        named.iter().filter(|it| !sizes.hidden.contains(it)).map(|&it| spec.spell(it)).collect();
    match (shown.len(), shown.join(", ")) {
        (0, _) => "Hidden sizes".to_owned(),
        (count, list) if count < named.len() => format!("Sizes {list} and hidden ones"),
        (1, size) => format!("Size {size}"),
        (_, list) => format!("Sizes {list}"),
    }
}
