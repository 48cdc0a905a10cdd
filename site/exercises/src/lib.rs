//! The built-in exercises of whichthread, as data.
