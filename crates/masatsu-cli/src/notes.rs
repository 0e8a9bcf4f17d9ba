//! What the user is told on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// Writes a line to standard error.
pub fn note(message: impl Display) {
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Tells of input that was accepted, but will not do what its author may think.
pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}
