//! Large numbers, made easy to read.

/// `4,294,968,320`.
pub fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        above => format!("{},{:03}", thousands(above), number % 1000),
    }
}
