mod bench;
mod explore;
mod hardware;
mod judge;
mod known_values;
mod parsing;
mod properties;
