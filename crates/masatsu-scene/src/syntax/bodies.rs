//! The `bodies` list, which is counted and handed over, and never joins the tree.

use super::tree::Node;
use crate::error::Fault;

/// Receives the items of the top-level `bodies` list.
pub(crate) type BodySink<'s, 't> = &'s mut dyn FnMut(&Node<'t>) -> Result<(), Fault>;

/// Everything but the bodies, which are only counted.
pub(crate) struct Outline<'t> {
    pub root: Node<'t>,
    pub body_count: usize,
}

/// Adds the bodies that one entry stands for, so that too many are refused before any is built.
pub(super) fn tally(count: &mut usize, entry: Option<&Node>) {
    let laid_out = entry.and_then(|entry| entry.get("layout")?.number("count"));
    *count = count.saturating_add(laid_out.map_or(1, |count| count as usize));
}
