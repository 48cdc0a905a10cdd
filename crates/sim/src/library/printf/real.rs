//! `%f`, `%e`, `%g` and `%a`.

use super::{Field, Spec};

/// No `double` has a digit other than zero this far after its point.
const EXACT_DIGITS: usize = 1100;
/// A `double`'s fraction has this many hexadecimal digits.
const HEX_DIGITS: usize = 13;

pub(super) fn field(letter: u8, spec: Spec, value: f64) -> Field {
    let mut prefix = spec.sign(value.is_sign_negative()).to_owned();
    let (size, precision) = (value.abs(), spec.precision.unwrap_or(6));
    let (mut digits, exponent) = match letter.to_ascii_lowercase() {
        _ if value.is_nan() => ("nan".to_owned(), String::new()),
        _ if value.is_infinite() => ("inf".to_owned(), String::new()),
        b'f' => (fixed(size, precision), String::new()),
        b'e' => with_exponent(scientific(size, precision)),
        b'g' => general(size, precision.max(1), spec.alternate),
        _ => {
            prefix += "0x";
            hexadecimal(size, spec.precision)
        }
    };
    if spec.alternate && value.is_finite() && !digits.contains('.') {
        digits.push('.');
    }
    digits += &exponent;
    if letter.is_ascii_uppercase() {
        prefix.make_ascii_uppercase();
        digits.make_ascii_uppercase();
    }
    Field { prefix, body: digits.into(), pads_with_zeros: value.is_finite() }
}

fn fixed(size: f64, precision: usize) -> String {
    let exact = precision.min(EXACT_DIGITS);
    format!("{size:.exact$}") + &"0".repeat(precision - exact)
}

fn scientific(size: f64, precision: usize) -> (String, i32) {
    let exact = precision.min(EXACT_DIGITS);
    let text = format!("{size:.exact$e}");
    let (digits, exponent) = text.split_once('e').expect("the `e` format has an exponent");
    let exponent = exponent.parse().expect("an exponent is a number");
    (digits.to_owned() + &"0".repeat(precision - exact), exponent)
}

fn with_exponent((digits, exponent): (String, i32)) -> (String, String) {
    (digits, format!("e{exponent:+03}"))
}

fn general(size: f64, significant: usize, keep_zeros: bool) -> (String, String) {
    let (digits, exponent) = scientific(size, significant - 1);
    let (digits, exponent) = match (significant - 1).checked_add_signed(-exponent as isize) {
        Some(precision) if exponent >= -4 => (fixed(size, precision), String::new()),
        _ => with_exponent((digits, exponent)),
    };
    (if keep_zeros { digits } else { without_trailing_zeros(&digits) }, exponent)
}

fn without_trailing_zeros(digits: &str) -> String {
    match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    }
}

fn hexadecimal(size: f64, precision: Option<usize>) -> (String, String) {
    let (biased, fraction) = (size.to_bits() >> 52, size.to_bits() & ((1 << 52) - 1));
    let exponent = if size == 0.0 { 0 } else { biased.max(1) as i32 - 1023 };
    let kept = precision.unwrap_or(HEX_DIGITS).min(HEX_DIGITS);
    let unit = 1_u64 << (4 * (HEX_DIGITS - kept));
    let whole = biased.min(1) << 52 | fraction;
    // To the nearest, and to even on a tie.
    let rounded = (2 * whole + unit - 1 + (whole / unit) % 2) / (2 * unit);
    let mut digits = format!("{rounded:0width$x}", width = kept + 1);
    if kept > 0 {
        digits.insert(1, '.');
    }
    let digits = match precision {
        Some(precision) => digits + &"0".repeat(precision - kept),
        None => without_trailing_zeros(&digits),
    };
    (digits, format!("p{exponent:+}"))
}
