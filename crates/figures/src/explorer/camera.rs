//! Which elements are on screen. The work follows the screen's area, whatever the array's size.

use super::sheet::{Sheet, Window};

/// Where a camera stands, in whole numbers that a link can carry to a screen of another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewpoint {
    /// How many elements would fit across [`Self::PIXELS`].
    pub span: u64,
    /// The column at the middle of the screen.
    pub column: u64,
    /// The row at the middle of the screen.
    pub row: u64,
}

impl Viewpoint {
    pub(crate) const PIXELS: f64 = 100_000.0;
}

/// A view of a sheet through a screen. It never strays off the sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Camera {
    sheet: Sheet,
    /// In pixels.
    screen: [f64; 2],
    /// The column and row at the middle of the screen.
    centre: [f64; 2],
    /// Pixels to an element.
    scale: f64,
}

impl Camera {
    /// Close enough to read a ten-digit index and its thread.
    pub(super) const CLOSEST: f64 = 104.0;
    /// The smallest that a tile is drawn, which bounds the work.
    const SMALLEST_TILE: f64 = 4.0;

    /// Shows the whole sheet.
    pub(super) fn new(sheet: Sheet, screen: [f64; 2]) -> Self {
        Self { sheet, screen: screen.map(|side| side.max(1.0)), centre: [0.0; 2], scale: 0.0 }
            .settled()
    }

    pub(super) fn sheet(self) -> Sheet {
        self.sheet
    }

    pub(super) fn screen(self) -> [f64; 2] {
        self.screen
    }

    pub(super) fn scale(self) -> f64 {
        self.scale
    }

    pub(super) fn shows_all(self) -> bool {
        self.scale <= self.farthest()
    }

    pub(super) fn resized(self, screen: [f64; 2]) -> Self {
        let scale = if self.shows_all() { 0.0 } else { self.scale };
        Self { centre: self.centre, scale, ..Self::new(self.sheet, screen) }.settled()
    }

    /// Drags the sheet by that many pixels.
    pub(super) fn panned(self, by: [f64; 2]) -> Self {
        Self { centre: [0, 1].map(|axis| self.centre[axis] - by[axis] / self.scale), ..self }
            .settled()
    }

    /// Magnifies by `factor`, keeping what is under `pixel` in place.
    pub(super) fn zoomed(self, factor: f64, pixel: [f64; 2]) -> Self {
        let scale = (self.scale * factor).max(self.farthest()).min(Self::CLOSEST);
        let fixed = self.under(pixel);
        let centre =
            [0, 1].map(|axis| fixed[axis] - (pixel[axis] - self.screen[axis] / 2.0) / scale);
        Self { centre, scale, ..self }.settled()
    }

    /// Centres `index` at `scale`, as nearly as the sheet's edges allow.
    pub(super) fn looking_at(self, index: u64, scale: f64) -> Self {
        Self { centre: self.sheet.place(index).map(|at| at as f64 + 0.5), scale, ..self }.settled()
    }

    /// `None` while the whole sheet is on show.
    pub(super) fn viewpoint(self) -> Option<Viewpoint> {
        let [column, row] = self.centre.map(|at| at as u64);
        let span = (Viewpoint::PIXELS / self.scale) as u64;
        (!self.shows_all()).then_some(Viewpoint { span, column, row })
    }

    pub(super) fn at(self, Viewpoint { span, column, row }: Viewpoint) -> Self {
        let centre = [column, row].map(|at| at as f64 + 0.5);
        Self { centre, scale: Viewpoint::PIXELS / span as f64, ..self }.settled()
    }

    /// Where a column and row's corner lies on screen.
    pub(super) fn pixel(self, place: [u64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            (place[axis] as f64 - self.centre[axis]) * self.scale + self.screen[axis] / 2.0
        })
    }

    pub(super) fn element_at(self, pixel: [f64; 2]) -> Option<u64> {
        let [column, row] = self.under(pixel);
        self.sheet.index([column as u64, row as u64]).filter(|_| column >= 0.0 && row >= 0.0)
    }

    pub(super) fn window(self) -> Window {
        let step = ((Self::SMALLEST_TILE / self.scale).ceil() as u64).next_power_of_two();
        let (first, last) = (self.under([0.0; 2]), self.under(self.screen));
        let [columns, rows] =
            [(0, self.sheet.columns), (1, self.sheet.rows())].map(|(axis, length)| {
                first[axis] as u64 / step * step..length.min(last[axis].ceil() as u64)
            });
        Window { sheet: self.sheet, columns, rows, step }
    }

    fn under(self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.centre[axis] + (pixel[axis] - self.screen[axis] / 2.0) / self.scale)
    }

    fn extent(self) -> [f64; 2] {
        [self.sheet.columns as f64, self.sheet.rows() as f64]
    }

    /// The scale that shows the whole sheet, with room around it for a ring on an edge cell.
    fn farthest(self) -> f64 {
        let [across, down] = [0, 1].map(|axis| 0.92 * self.screen[axis] / self.extent()[axis]);
        across.min(down).min(Self::CLOSEST)
    }

    fn settled(self) -> Self {
        let scale = self.scale.max(self.farthest()).min(Self::CLOSEST);
        let centre = [0, 1].map(|axis| {
            let (length, reach) = (self.extent()[axis], 0.46 * self.screen[axis] / scale);
            if length <= 2.0 * reach {
                length / 2.0
            } else {
                self.centre[axis].max(reach).min(length - reach)
            }
        });
        Self { centre, scale, ..self }
    }
}

#[cfg(test)]
mod tests {
    use whichthread_geometry::{Dim3, Size};

    use super::*;

    const SCREEN: [f64; 2] = [800.0, 400.0];
    const PAST_32_BITS: u64 = (1 << 32) + 1024;

    #[test]
    fn the_work_follows_the_screen_and_every_element_can_be_reached() {
        for (size, block) in [
            (Size::line(1), Dim3::line(256)),
            (Size::line(PAST_32_BITS), Dim3::line(1024)),
            (Size::line(i32::MAX as u64 * 1024), Dim3::line(1024)),
            (Size::plane(3840, 2160), Dim3::plane(16, 16)),
            (Size::plane(1 << 40, 3), Dim3::line(1024)),
            (Size::new(500, 300, 200), Dim3::new(8, 8, 4)),
        ] {
            let whole = Camera::new(Sheet::new(size, block), SCREEN);
            for index in [0, size.elements() / 3, size.elements() - 1] {
                assert!(whole.window().tile(index).is_some());
                let mut camera = whole;
                while camera.scale() < Camera::CLOSEST {
                    camera = camera.looking_at(index, camera.scale() * 7.0);
                    assert!(camera.window().samples().count() <= 202 * 102, "{size:?}");
                }
                let middle = camera.pixel(camera.sheet().place(index)).map(|corner| corner + 50.0);
                assert_eq!(camera.element_at(middle), Some(index), "{size:?}");
                assert!(camera.window().samples().any(|sample| sample == index));
            }
        }
    }

    #[test]
    fn zooming_keeps_the_element_under_the_pointer() {
        let near = Camera::new(Sheet::new(Size::plane(3840, 2160), Dim3::plane(16, 16)), SCREEN)
            .looking_at(4_000_000, 20.0);
        assert_eq!(
            near.zoomed(3.0, [123.0, 321.0]).element_at([123.0, 321.0]),
            near.element_at([123.0, 321.0])
        );
        assert_eq!(near.panned([1e9, 1e9]).window().samples().next(), Some(0));
    }

    #[test]
    fn a_viewpoint_carries_over_to_another_screen() {
        let sheet = Sheet::new(Size::plane(3840, 2160), Dim3::plane(16, 16));
        assert_eq!(Camera::new(sheet, SCREEN).viewpoint(), None);
        for scale in [0.9, 20.0, Camera::CLOSEST] {
            let shared =
                Camera::new(sheet, SCREEN).looking_at(4_000_000, scale).viewpoint().unwrap();
            let opened = Camera::new(sheet, [0.0; 2]).at(shared).resized([300.0, 200.0]);
            assert_eq!(opened.element_at([150.0, 100.0]), Some(4_000_000));
            assert!((opened.scale() / scale - 1.0).abs() < 0.002);
        }
    }
}
