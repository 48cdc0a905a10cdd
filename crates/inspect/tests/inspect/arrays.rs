//! Arrays before and after a launch.

use whichthread_geometry::inspection::{ArrayChoice, ArrayStyle, ArrayView, Datum, Drawn, When};
use whichthread_inspect::Inspector;

use crate::{element, inspect_in_out};

fn view(inspector: &Inspector, style: ArrayStyle, row: Option<u64>, around: u64) -> ArrayView {
    let buffer = element(inspector, "out", 0).buffer;
    inspector.array_view(0, ArrayChoice { buffer, when: When::After, style, row, around }).unwrap()
}

#[test]
fn unset_elements_and_nans_are_told_from_numbers() {
    let inspector = inspect_in_out("float", "out[t] = sqrtf(in[t] * 4 - 8);", "1, 3", 4);
    let values = |when| {
        let values = inspector.array(0, element(&inspector, "out", 0).buffer, when).unwrap();
        values.iter().map(Datum::to_string).collect::<Vec<_>>()
    };
    assert_eq!(values(When::Before), ["unset"; 4]);
    assert_eq!(values(When::After), ["NaN", "0.0", "2.0", "unset"]);
    assert_eq!(
        view(&inspector, ArrayStyle::Heat, None, 0).summary,
        "From 0 to 2. 1 NaN, first at 0. 1 unset."
    );
}

#[test]
fn bytes_are_drawn_in_grey_or_three_to_a_colour() {
    let inspector = inspect_in_out("unsigned char", "out[t] = in[t] * 40;", "1, 6", 9);
    let pixels = |style| match view(&inspector, style, Some(3), 0).drawn {
        Drawn::Picture(picture) => (picture.width, picture.height, picture.rgba),
        Drawn::Numbers(_) => panic!("numbers"),
    };
    assert_eq!(
        pixels(ArrayStyle::Rgb),
        (1, 3, vec![40, 80, 120, 255, 160, 200, 240, 255, 0, 0, 0, 0])
    );
    assert_eq!(pixels(ArrayStyle::Grey).2[..8], [40, 40, 40, 255, 80, 80, 80, 255]);
}

#[test]
fn a_large_array_is_sampled_without_losing_a_nan_and_paged_as_numbers() {
    let body = "int i = blockIdx.x * 1000 + t; out[i] = i == 7777 ? NAN : 1;";
    let inspector = inspect_in_out("float", body, "40, 1000", 40_000);
    let Drawn::Picture(picture) = view(&inspector, ArrayStyle::Grey, Some(1000), 0).drawn else {
        panic!()
    };
    let marked: Vec<_> = (0..)
        .zip(picture.rgba.chunks(4))
        .filter(|(_, it)| *it != [255; 4])
        .map(|(at, _)| at)
        .collect();
    assert_eq!((picture.steps, marked), ([3, 3], vec![7 / 3 * picture.width + 777 / 3]));
    let Drawn::Numbers(grid) = view(&inspector, ArrayStyle::Numbers, Some(1000), 7777).drawn else {
        panic!()
    };
    assert_eq!(grid.label, "out, rows 0 to 31, columns 768 to 799");
    assert!(grid.cells[7 * 32 + 9].value.is_nan());
}

#[test]
fn a_cell_has_three_figures() {
    let short = [81.0, 0.333_33, 2.001, 12.345, -1234.56, 0.000_12, 3e9, f32::INFINITY]
        .map(|it| Datum::Float(it).short());
    assert_eq!(short, ["81", "0.333", "2.0", "12.3", "-1234.6", "1.2e-4", "3.0e9", "inf"]);
}
