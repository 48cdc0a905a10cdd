//! The second lesson's figures. Most are some controls over a [`board::Board`].

mod banks;
mod barrier;
mod blur;
mod board;
mod confirm;
mod histogram;
mod indexings;
mod ladder;
mod product;
mod transpose;

use leptos::prelude::*;
use whichthread_checks::timing::SHARED_MEMORY;

use crate::{
    page::Figures,
    reports::recorded_speeds,
    speeds::{Measure, Speeds},
};

pub(crate) const FIGURES: Figures = &[
    ("fig-opening", || ladder::OpeningFigure().into_any()),
    ("fig-reads", || blur::ReadsFigure().into_any()),
    ("fig-halo", || blur::HaloFigure().into_any()),
    ("fig-barrier", || barrier::BarrierFigure().into_any()),
    ("fig-sectors", || transpose::SectorsFigure().into_any()),
    ("fig-transpose", || transpose::TransposeFigure().into_any()),
    ("fig-banks", || banks::BanksFigure().into_any()),
    ("fig-reduce", || ladder::ReduceFigure().into_any()),
    ("fig-indexings", || indexings::IndexingsFigure().into_any()),
    ("fig-shuffle", || ladder::ShuffleFigure().into_any()),
    ("fig-histogram", || histogram::HistogramFigure().into_any()),
    ("fig-scan", || ladder::ScanFigure().into_any()),
    ("fig-product", || product::ProductFigure().into_any()),
    ("fig-phases", || product::PhasesFigure().into_any()),
    ("fig-bench", || {
        let recorded =
            recorded_speeds(include_str!("../../recorded/h200-bench-shared-memory.json"));
        view! { <Speeds suite=&SHARED_MEMORY measure=Measure::Time recorded command="whichthread bench" /> }.into_any()
    }),
];
