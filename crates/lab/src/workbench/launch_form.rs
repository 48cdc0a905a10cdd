//! How to start a program that has no `main`. The values belong to the open work.

use leptos::prelude::*;
use whichthread_protocol::{Checked, FormField, KernelForm, LaunchForm};

use super::open_work::OpenWork;
use crate::work::{SavedWork, TypedValue};

/// Renaming a kernel letter by letter leaves values behind under each name.
const MOST_REMEMBERED: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct LaunchForms {
    /// Those of the latest code that compiled.
    pub(crate) kernels: RwSignal<Vec<KernelForm>>,
    /// What the form holds, if there is one.
    pub(crate) current: Memo<Option<LaunchForm>>,
    work: OpenWork,
}

impl LaunchForms {
    pub(super) fn new(work: OpenWork) -> Self {
        let kernels = RwSignal::new(Vec::new());
        let current = Memo::new(move |_| launch_of(&kernels.read(), &work.saved.read()));
        Self { kernels, current, work }
    }

    /// Offers a form if the code needs one. While that does not compile, the last one stays.
    pub(crate) fn offer(self, Checked { error, forms }: &Checked) {
        if error.is_some() || self.work.sheet.read_untracked().is_some() {
            return;
        }
        let mut work = self.work.saved.get_untracked();
        if let (Some(form), Some(saved)) = (chosen(forms, &work), work.form.clone()) {
            // Values that came by position get their names before the next edit can move them.
            let launch = fill(form, forms, &work);
            let is_changed = launch != saved;
            remember(&mut work, form, launch);
            match is_changed {
                true => self.work.amend(|open| *open = work),
                false => self.work.take_up(work),
            }
        }
        if *self.kernels.read_untracked() != *forms {
            self.kernels.set(forms.clone());
        }
    }

    pub(crate) fn choose(self, kernel: &str) {
        let kernels = self.kernels.get_untracked();
        if let Some(form) = kernels.iter().find(|form| form.kernel == kernel) {
            self.work.amend(|work| remember(work, form, fill(form, &kernels, work)));
        }
    }

    pub(crate) fn set_value(self, position: usize, typed: String) {
        let kernels = self.kernels.get_untracked();
        self.work.amend(|work| {
            let Some(form) = chosen(&kernels, work) else { return };
            let mut launch = fill(form, &kernels, work);
            if let Some(value) = launch.values.get_mut(position) {
                *value = typed;
            }
            remember(work, form, launch);
        });
    }
}

/// The launch of code that has these kernels and no `main`.
pub(super) fn launch_of(kernels: &[KernelForm], work: &SavedWork) -> Option<LaunchForm> {
    Some(fill(chosen(kernels, work)?, kernels, work))
}

/// The kernel that the reader chose, if it is still there, or else the first.
fn chosen<'a>(kernels: &'a [KernelForm], work: &SavedWork) -> Option<&'a KernelForm> {
    let is_chosen = |form: &&KernelForm| work.form.iter().any(|it| it.kernel == form.kernel);
    kernels.iter().find(is_chosen).or(kernels.first())
}

/// Each value is what was typed for that parameter, however the code has changed around it.
fn fill(form: &KernelForm, kernels: &[KernelForm], work: &SavedWork) -> LaunchForm {
    let typed = |kernel: &str, key: &str| {
        work.typed.iter().find(|it| it.kernel == kernel && it.key == key).map(|it| &it.value)
    };
    // A kernel that has gone may be this one, renamed.
    let latest = work.form.as_ref().filter(|latest| {
        latest.kernel == form.kernel || kernels.iter().all(|it| it.kernel != latest.kernel)
    });
    // So may a parameter. A link, too, has its values only by position.
    let is_in_place = |latest: &&LaunchForm| {
        latest.kernel == form.kernel && latest.values.len() == form.fields.len()
    };
    let value = |(position, field): (usize, &FormField)| {
        let by_name =
            typed(&form.kernel, &field.key).or_else(|| typed(&latest?.kernel, &field.key));
        let by_place = || latest.filter(is_in_place).map(|latest| &latest.values[position]);
        by_name.or_else(by_place).unwrap_or(&field.suggested).clone()
    };
    let values = form.fields.iter().enumerate().map(value).collect();
    LaunchForm { kernel: form.kernel.clone(), values }
}

fn remember(work: &mut SavedWork, form: &KernelForm, launch: LaunchForm) {
    let kernel = &form.kernel;
    work.typed.retain(|it| it.kernel != *kernel || form.fields.iter().all(|f| f.key != it.key));
    let typed = form.fields.iter().zip(&launch.values).map(|(field, value)| TypedValue {
        kernel: kernel.clone(),
        key: field.key.clone(),
        value: value.clone(),
    });
    work.typed.splice(..0, typed);
    work.typed.truncate(MOST_REMEMBERED);
    work.form = Some(launch);
}
