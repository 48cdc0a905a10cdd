//! Explaining what went wrong with a name, a call or a conversion.

use super::Checker;
use super::classes::{ClassId, FieldRole};
use super::expressions::{Operand, Overloads};
use super::functions::{Callee, FuncId};
use super::scopes::{ScopeId, ScopeKind};
use super::types::{Kind, Ty};
use crate::Loc;
use crate::fault::{Fault, count, error, unsupported};
use crate::library::{is_reserved, refusal};
use crate::syntax::ast::Path;

/// The name most like `name`, if one is close enough to be what was meant.
fn closest<'n>(name: &str, known: &mut dyn Iterator<Item = &'n str>) -> Option<&'n str> {
    let lowered = name.to_lowercase();
    let allowed = (name.len() / 4).min(2);
    let near = known.filter(|other| {
        *other != name && other.len().abs_diff(name.len()) <= allowed && name.len() < 64
    });
    let scored = near.map(|other| (strsim::osa_distance(&lowered, &other.to_lowercase()), other));
    scored.filter(|&(distance, _)| distance <= allowed).min().map(|(_, other)| other)
}

impl<'a> Checker<'a> {
    pub(super) fn unknown_name(&self, path: &Path<'a>) -> Fault {
        let (name, loc) = (path.last.name, path.loc);
        if let Some(refused) = refusal(name, loc) {
            return refused;
        }
        let segments = path.qualifiers.iter().chain([&path.last]).map(|segment| segment.name);
        let whole = segments.collect::<Vec<_>>().join("::");
        let undeclared = error(loc, format!("`{whole}` is not declared"));
        // That only rules a template out.
        if path.qualifiers.last().is_some_and(|class| class.name == "enable_if") {
            return undeclared;
        }
        if !path.is_qualified() && self.library.std_names().any(|known| known == name) {
            return undeclared.help(format!(
                "write `std::{name}`, or put `using namespace std;` after the includes"
            ));
        }
        let visible: Vec<ScopeId> = self.scopes.outwards(self.scope).collect();
        let own = self
            .scopes
            .all()
            .filter(|(scope, ..)| visible.contains(scope))
            .map(|(_, name, _)| name);
        let suggestion = closest(name, &mut own.chain(self.library.names(path.is_qualified())));
        let is_library = is_reserved(name)
            || path
                .qualifiers
                .first()
                .is_some_and(|first| matches!(first.name, "std" | "cg" | "cooperative_groups"));
        let elsewhere = self
            .scopes
            .all()
            .filter(|&(_, other, at)| other == name && !at.is_library())
            .map(|(.., at)| at);
        match (elsewhere.max_by_key(|at| at.span), suggestion) {
            (None, _) if self.surroundings.foreign_header.is_some() => {
                self.foreign_name(&whole, loc)
            }
            (Some(at), _) if !path.is_qualified() => undeclared
                .label(at, "this one is in another block")
                .help("a variable exists only inside the `{ }` or the `for` that declares it"),
            (_, Some(meant)) if !is_library || !path.is_qualified() => {
                undeclared.help(format!("did you mean `{meant}`?"))
            }
            (_, Some(meant)) => {
                unsupported(loc, &format!("`{whole}`")).help(format!("did you mean `{meant}`?"))
            }
            _ if is_library => unsupported(loc, &format!("`{whole}`")),
            _ => undeclared.help("a variable or function must be declared above its first use"),
        }
    }

    pub(super) fn foreign_name(&self, name: &str, loc: Loc) -> Fault {
        let header = self.surroundings.foreign_header.unwrap_or_default();
        unsupported(loc, &format!("`{name}`")).help(format!(
            "it is not declared here, though a header such as `{header}` may declare it"
        ))
    }

    pub(super) fn unknown_member(&self, id: ClassId, member: &Path) -> Fault {
        let (class, name) = (&self.classes[id.0], member.last.name);
        let mut members =
            self.scopes.all().filter(|(scope, ..)| *scope == class.scope).map(|(_, name, _)| name);
        let missing =
            error(member.loc, format!("`{}` has no member `{name}`", self.show_class(id)));
        let own = class.fields.iter().filter(|field| field.role == FieldRole::Member);
        let fields: Vec<&str> = own.map(|field| field.name.text).collect();
        let is_partial = class.name.loc.is_library() && fields.first() != Some(&"x");
        match closest(name, &mut members) {
            Some(meant) => missing.help(format!("did you mean `{meant}`?")),
            None if is_partial => {
                unsupported(member.loc, &format!("the member `{name}` of `{}`", class.name.text))
            }
            None if (1..=8).contains(&fields.len()) => {
                missing.help(format!("its fields are `{}`", fields.join("`, `")))
            }
            None => missing,
        }
    }

    pub(super) fn mismatch(&mut self, operand: &Operand, to: Ty) -> Fault {
        let from = self.types.decayed(operand.ty);
        let is_closure = self.class_within(from).is_some_and(|class| class.is_closure);
        if is_closure && self.types.pointee(to).is_some() {
            return unsupported(operand.loc, "converting this lambda to a function pointer");
        }
        let fault = match (from, self.types.kind(from)) {
            (Ty::VOID, _) => error(
                operand.loc,
                format!("this gives no value, but `{}` is needed", self.show(to.plain())),
            ),
            (_, Kind::Pointer(target)) if matches!(self.types.kind(target), Kind::Function(..)) => {
                error(
                    operand.loc,
                    format!("this is a function, but `{}` is needed", self.show(to.plain())),
                )
                .help("to call it, add `( )`")
            }
            _ => error(
                operand.loc,
                format!("this is `{}`, but `{}` is needed", self.show(from), self.show(to.plain())),
            ),
        };
        match self.conversion_hint(operand, from, to) {
            Some(hint) => fault.help(hint),
            None => fault,
        }
    }

    fn conversion_hint(&self, operand: &Operand, from: Ty, to: Ty) -> Option<String> {
        let (source, target) = (self.types.pointee(from), self.types.pointee(to));
        let class_name = self.class_within(from).map(|class| class.name.text);
        let hint = match (source, target) {
            (Some(Ty::VOID), Some(_)) => {
                return Some(format!(
                    "C++ needs a cast here: put `({})` in front",
                    self.show(to.plain())
                ));
            }
            (Some(a), Some(b)) if a.is_const && !b.is_const && (a.is(b) || b.is(Ty::VOID)) => {
                "what it points to is `const`, and would no longer be"
            }
            (_, Some(b))
                if self.types.pointee(b).is_some()
                    && source.is_some_and(|a| {
                        self.types.pointee(a).is_none() && self.types.element(a).is_none()
                    }) =>
            {
                "pass the pointer's own address, with `&` in front"
            }
            (Some(a), Some(_)) if self.types.element(a).is_some() => {
                "for a 2D array, take the address of its first element: `&name[0][0]`"
            }
            (None, Some(b)) if b.is(from) && operand.is_lvalue() => {
                "to pass its address, put `&` in front"
            }
            (None, Some(_)) if matches!(class_name, Some("vector" | "array")) => {
                "`.data()` gives a pointer to the elements"
            }
            (None, Some(_)) if class_name == Some("string") => {
                "`.c_str()` gives a pointer to the characters"
            }
            (Some(_), None) if self.as_arith(to).is_some() => {
                "a pointer is not a number: read an element with `[i]`, or check the order of the arguments"
            }
            (None, None) if matches!(class_name, Some("dim3" | "uint3")) => {
                "pick one axis, with `.x`, `.y` or `.z`"
            }
            _ if self.types.referent(to).is_some_and(|target| !target.is_const) => {
                "a reference that is not `const` needs a variable of exactly its type"
            }
            _ => return None,
        };
        Some(hint.to_owned())
    }

    pub(super) fn no_operator(&self, symbol: &str, operands: &[Operand], loc: Loc) -> Fault {
        let shown: Vec<String> =
            operands.iter().map(|operand| self.show(operand.ty.plain())).collect();
        let has = |name: &str| shown.iter().any(|ty| ty == name);
        let fault = error(loc, format!("`{symbol}` cannot be used on `{}`", shown.join("` and `")));
        match symbol {
            _ if has("dim3") || has("uint3") => fault.help("pick one axis, as in `threadIdx.x`"),
            "<<" if has("function") || has("{…}") => fault
                .help("a launch has three brackets on each side: `kernel<<<blocks, threads>>>(…)`"),
            "%" if has("float") || has("double") => {
                fault.help("the remainder of floating-point numbers is `fmod(a, b)`")
            }
            "^" if has("float") || has("double") => {
                fault.help("`^` is not a power: write `x * x` or `pow(x, y)`")
            }
            _ if shown.iter().any(|ty| ty.ends_with(['*', ']'])) => {
                fault.help("to use an element, index the pointer: `name[i]`")
            }
            _ => fault,
        }
    }

    pub(super) fn no_match(
        &mut self,
        overloads: &Overloads<'a>,
        args: &[Operand<'a>],
        loc: Loc,
    ) -> Fault {
        let funcs: Vec<FuncId> = overloads
            .callees
            .iter()
            .filter_map(|&callee| self.instance_for(callee, overloads, args, loc).ok()?)
            .collect();
        let takes = |id: &&FuncId| {
            (self.funcs[id.0].required_params()..=self.funcs[id.0].params.len())
                .contains(&args.len())
        };
        let fitting: Vec<FuncId> = funcs.iter().filter(takes).copied().collect();
        // The C++ library here has only the usual forms of each function.
        let is_partial = |callee: &Callee| self.is_from_std(*callee);
        let may_fit = |callee: &Callee| matches!(*callee, Callee::Template(id) if self.written_function(id).is_some_and(|function| function.params.len() == args.len()));
        if fitting.is_empty()
            && overloads.callees.iter().all(is_partial)
            && !overloads.callees.iter().any(may_fit)
        {
            return unsupported(
                loc,
                &format!("`{}` with {}", overloads.name, count(args.len(), "argument")),
            );
        }
        if let ([id], _) | ([], [id]) = (&fitting[..], &funcs[..]) {
            return self.why_not(*id, args, loc);
        }
        let types: Vec<Ty> = args.iter().map(|arg| self.types.decayed(arg.ty)).collect();
        let fault = error(
            loc,
            format!(
                "no form of `{}` takes ({})",
                overloads.name,
                self.show_list(&mut types.iter().copied())
            ),
        );
        if funcs.is_empty()
            && overloads.callees.iter().any(|callee| matches!(callee, Callee::Template(_)))
        {
            return fault.help("check the number of arguments, and that those which share a type have exactly the same one");
        }
        let forms: Vec<String> = funcs.iter().take(6).map(|&id| self.show_func(id)).collect();
        let needs_address = overloads.name.starts_with("atomic")
            && types.first().is_some_and(|&ty| self.types.pointee(ty).is_none());
        fault.help(match needs_address {
            true => format!(
                "its first argument is an address, as in `{}(&total[i], 1)`",
                overloads.name
            ),
            false => format!("the forms include `{}`", forms.join("`, `")),
        })
    }

    fn is_from_std(&self, callee: Callee) -> bool {
        let scope = match callee {
            Callee::Func(id) => self.funcs[id.0].scope,
            Callee::Template(id) => self.templates[id.0].scope,
        };
        matches!(self.scopes.kind(self.scopes.namespace_of(scope)), ScopeKind::Library(1..))
    }

    /// Why the only likely function does not take these arguments.
    fn why_not(&mut self, id: FuncId, args: &[Operand<'a>], loc: Loc) -> Fault {
        let func = self.funcs[id.0];
        let (least, most, name) = (func.required_params(), func.params.len(), func.name.text);
        if args.len() < least || (args.len() > most && !func.is_variadic) {
            let wanted = if least == most {
                count(most, "argument")
            } else {
                format!("{least} to {most} arguments")
            };
            return error(loc, format!("`{name}` takes {wanted}, but is given {}", args.len()))
                .label(func.name.loc, "declared here")
                .help(format!("it is `{}`", self.show_func(id)));
        }
        for (index, (arg, &param)) in args.iter().zip(func.params).enumerate() {
            if matches!(self.rank(arg, param, true), Ok(None)) {
                let mut fault = self.mismatch(arg, param);
                fault.message = format!("{} for argument {} of `{name}`", fault.message, index + 1);
                return fault.label(
                    func.written_params.get(index).map_or(Loc::GENERATED, |param| param.name.loc),
                    "the parameter",
                );
            }
        }
        error(
            loc,
            format!(
                "`{name}` cannot be called here, because it is `explicit` or its object is `const`"
            ),
        )
    }
}
