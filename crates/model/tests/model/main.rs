mod bench;
mod judge;
mod known_values;
mod parsing;
mod properties;
