//! What an element or a variable holds.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Datum {
    /// Nothing has been stored there.
    #[default]
    Unset,
    /// It has a value that was not seen, or that only a GPU could tell.
    Unknown,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Float(f32),
    Double(f64),
    /// A struct's or a small array's.
    Fields(Vec<Datum>),
    /// Where it points: `d_in + 64`.
    Pointer(String),
}

impl Datum {
    pub fn real(&self) -> Option<f64> {
        match *self {
            Self::Bool(value) => Some(u8::from(value).into()),
            Self::Int(value) => Some(value as f64),
            Self::Uint(value) => Some(value as f64),
            Self::Float(value) => Some(value.into()),
            Self::Double(value) => Some(value),
            Self::Unset | Self::Unknown | Self::Fields(_) | Self::Pointer(_) => None,
        }
    }

    /// Whether it, or any of its fields, is not a number.
    pub fn is_nan(&self) -> bool {
        match self {
            Self::Fields(fields) => fields.iter().any(Self::is_nan),
            _ => self.real().is_some_and(f64::is_nan),
        }
    }

    /// As few characters as a cell has room for: three figures, unless it is a whole number.
    pub fn short(&self) -> String {
        match (self, self.real()) {
            (Self::Unset, _) => "·".to_owned(),
            (Self::Fields(fields), _) => {
                fields.iter().map(Self::short).collect::<Vec<_>>().join(" ")
            }
            (_, Some(real)) if real.fract() == 0.0 && real.abs() < 1e7 => (real as i64).to_string(),
            (_, Some(real)) if (0.01..1e5).contains(&real.abs()) => {
                let decimals =
                    [100.0, 10.0, 1.0].iter().filter(|&&bound| real.abs() < bound).count();
                // A zero after the point stays, so that 2.001 is not taken for a whole number.
                let text = format!("{real:.*}", decimals.max(1));
                let figures = text.trim_end_matches('0');
                if figures.ends_with('.') { format!("{figures}0") } else { figures.to_owned() }
            }
            (_, Some(real)) if real.is_finite() => format!("{real:.1e}"),
            _ => self.to_string(),
        }
    }
}

/// In full: a float has the fewest figures that tell it from its neighbours.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("unset"),
            Self::Unknown => f.write_str("?"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Uint(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Double(value) => write!(f, "{value:?}"),
            Self::Fields(fields) => {
                write!(
                    f,
                    "{{{}}}",
                    fields.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
                )
            }
            Self::Pointer(target) => f.write_str(target),
        }
    }
}
