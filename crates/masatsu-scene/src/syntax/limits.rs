//! What a tree may hold, in either syntax.

use crate::error::Fault;
use crate::span::Span;
use crate::wording::quoted;

/// No scene nests half as deep; the bound protects the stack.
const DEEPEST: usize = 12;
/// No table has half as many; the bound keeps the search for duplicates short.
const MOST_KEYS: usize = 64;
/// The bound on the tree, which keeps it under a gigabyte.
const MOST_VALUES: usize = 16_000_000;

/// Counts the values held, and refuses a tree that is too deep or too large.
#[derive(Default)]
pub(super) struct Allowance {
    pub values: usize,
}

impl Allowance {
    pub(super) fn take(&mut self, span: Span, depth: usize) -> Result<(), Fault> {
        self.values += 1;
        if depth > DEEPEST {
            Err(Fault::new(span, "this is nested more deeply than anything in a scene"))
        } else if self.values > MOST_VALUES {
            Err(Fault::new(span, "too many values: the limit outside `bodies` is 16 million"))
        } else {
            Ok(())
        }
    }
}

/// Checks that a table that holds the keys `present` can take `key` too.
pub(super) fn admit<'k>(
    mut present: impl ExactSizeIterator<Item = &'k str>,
    key: &str,
    span: Span,
) -> Result<(), Fault> {
    if present.len() >= MOST_KEYS {
        Err(Fault::new(span, "this table has more keys than any in a scene"))
    } else if present.any(|other| other == key) {
        Err(duplicate(key, span))
    } else {
        Ok(())
    }
}

pub(super) fn duplicate(key: &str, span: Span) -> Fault {
    Fault::new(span, format!("duplicate key: {} is given twice", quoted(key)))
}
