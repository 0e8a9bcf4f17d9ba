//! Errors that point at a place in a file.

use std::{fmt, io};

use crate::span::Span;
use crate::wording::printable;

/// How much of a long line is shown on either side of the fault.
const CONTEXT: usize = 60;

/// Why a scene or snapshot could not be loaded.
///
/// It displays as a message, then the place and the line at fault.
#[derive(Clone, Debug)]
pub struct LoadError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    origin: Option<String>,
    place: Option<Place>,
    io_kind: Option<io::ErrorKind>,
}

#[derive(Clone, Debug)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    carets: String,
}

/// A complaint about part of a text, not yet turned into lines and columns.
#[derive(Debug)]
pub(crate) struct Fault {
    pub message: String,
    pub span: Span,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span }
    }

    pub fn locate(self, text: &str) -> LoadError {
        let mut error = LoadError::new(self.message);
        error.0.place = Some(Place::new(text, self.span));
        error
    }
}

impl Place {
    fn new(text: &str, span: Span) -> Self {
        // A fault at the very end is shown on the last line that holds something.
        let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
        let (before, after) = text.split_at(start);
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.split(['\r', '\n']).next().unwrap_or_default();
        let column = left.chars().count();
        let hidden = column.saturating_sub(CONTEXT);

        let mut excerpt = String::from(if hidden > 0 { "…" } else { "" });
        excerpt.extend(left.chars().skip(hidden).map(printable));
        let indent = excerpt.chars().count();
        let mut rest = right.chars().map(printable);
        excerpt.extend(rest.by_ref().take(CONTEXT));
        excerpt.extend(rest.next().map(|_| '…'));

        let marked = right.char_indices().take(CONTEXT).filter(|(at, _)| start + at < span.end);
        Self {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            excerpt,
            carets: " ".repeat(indent) + &"^".repeat(marked.count().max(1)),
        }
    }
}

impl LoadError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            origin: None,
            place: None,
            io_kind: None,
        }))
    }

    pub(crate) fn io(kind: io::ErrorKind, message: String) -> Self {
        let mut error = Self::new(message);
        error.0.io_kind = Some(kind);
        error
    }

    /// Names the file or stream that the text came from.
    #[must_use]
    pub fn with_origin(mut self, origin: impl fmt::Display) -> Self {
        self.0.origin = Some(origin.to_string().chars().map(printable).collect());
        self
    }

    /// What is wrong, in one line and without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column at fault, in characters counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// The kind of I/O error, if the file could not be found or read.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, origin, place, .. } = &*self.0;
        let Some(Place { line, column, excerpt, carets }) = place else {
            return match origin {
                Some(origin) => write!(f, "{origin}: {message}"),
                None => f.write_str(message),
            };
        };
        let margin = " ".repeat(line.to_string().len());
        match origin {
            Some(origin) => writeln!(f, "{message}\n{margin}--> {origin}:{line}:{column}")?,
            None => writeln!(f, "{message}\n{margin}--> line {line}, column {column}")?,
        }
        write!(f, "{margin} |\n{line} | {excerpt}\n{margin} | {carets}")
    }
}

impl std::error::Error for LoadError {}
