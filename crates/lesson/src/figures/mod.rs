//! The first lesson's figures. Each is one component, and one line in [`FIGURES`].

mod bench;
mod ceiling;
mod checks;
mod classroom;
mod collide;
mod cover;
mod explorer;
mod image;
mod index;
mod line;
mod opening;
mod overrun;
mod owner;
mod picture;
mod race;
mod sectors;
mod sms;
mod stride;
mod volume;
mod warps;
mod whiteboard;

use leptos::prelude::*;

use crate::page::Figures;

pub(crate) const FIGURES: Figures = &[
    ("fig-opening", || opening::OpeningFigure().into_any()),
    ("fig-classroom", || classroom::ClassroomFigure().into_any()),
    ("fig-collide", || collide::CollideFigure().into_any()),
    ("fig-index", || index::IndexFigure().into_any()),
    ("fig-owner", || owner::OwnerFigure().into_any()),
    ("fig-cover", || cover::CoverFigure().into_any()),
    ("fig-ceiling", || ceiling::CeilingFigure().into_any()),
    ("fig-overrun", || overrun::OverrunFigure().into_any()),
    ("fig-1d", || line::LineFigure().into_any()),
    ("fig-stride", || stride::StrideFigure().into_any()),
    ("fig-2d", || image::ImageFigure().into_any()),
    ("fig-picture", || picture::PictureFigure().into_any()),
    ("fig-3d", || volume::VolumeFigure().into_any()),
    ("fig-warps", || warps::WarpsFigure().into_any()),
    ("fig-sectors", || sectors::SectorsFigure().into_any()),
    ("fig-bench", || bench::BenchFigure().into_any()),
    ("fig-sms", || sms::SmsFigure().into_any()),
    ("fig-race", || race::RaceFigure().into_any()),
    ("fig-explorer", || explorer::ExplorerFigure().into_any()),
    ("fig-whiteboard", || whiteboard::WhiteboardFigure().into_any()),
    ("fig-checks", || checks::ChecksFigure().into_any()),
];
