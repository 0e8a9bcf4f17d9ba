//! Listing the bodies in and round cells.

use alloc::vec::Vec;

use super::{Cell, Grid, Node, TOP};
use crate::Vec2;
use crate::math::{Bounds, NONE};

/// A block of cells on one level, both ends included.
#[derive(Clone, Copy, PartialEq)]
struct Block {
    x: (i64, i64),
    y: (i64, i64),
}

impl Block {
    #[inline]
    fn holds(&self, cell: Cell) -> bool {
        let within =
            |at: i32, (low, high): (i64, i64)| (i64::from(at) - low) as u64 <= (high - low) as u64;
        within(cell.x, self.x) & within(cell.y, self.y)
    }
}

impl Cell {
    /// The cells on `level` whose bodies are neighbours of one in this cell.
    #[inline]
    fn surroundings(self, level: u8) -> Block {
        let span = |at: i32| {
            let at = i64::from(at);
            if level >= self.level {
                let above = at >> (level - self.level);
                (above - 1, above + 1)
            } else if self.level - level < 31 {
                let shift = self.level - level;
                ((at - 1) << shift, ((at + 2) << shift) - 1)
            } else {
                (i32::MIN.into(), i32::MAX.into())
            }
        };
        if self.level == TOP {
            let all = (i32::MIN.into(), i32::MAX.into());
            return Block { x: all, y: all };
        }
        Block { x: span(self.x), y: span(self.y) }
    }
}

impl Grid {
    /// Replaces `found` with the body's neighbours, and perhaps others, itself among them.
    #[inline(never)]
    pub fn neighbours(&self, body: u32, found: &mut Vec<u32>) {
        found.clear();
        let cell = self.nodes[body as usize].cell;
        if self.levels == 1 << cell.level && cell.level != TOP {
            // The usual case. A far cell that wraps onto these costs less to keep than to weed out.
            found.extend_from_slice(&[NONE; 32]);
            let count = self.heads_around(cell, found);
            return self.follow_lists(found, 0, count, None);
        }
        for level in bits(self.levels) {
            self.list(level, cell.surroundings(level), found);
        }
    }

    /// Replaces `found` with what is listed round each body's coming place, on its own level.
    ///
    /// Each pass only reads, at addresses that the last one found, so its cache misses overlap.
    pub fn around_all(&self, places: impl Iterator<Item = (u32, Vec2)>, found: &mut Vec<u32>) {
        found.clear();
        for (body, place) in places {
            let level = self.level(body);
            let [x, y] = self.coordinates(place, level);
            for y in [y - 1, y, y + 1] {
                found.extend([x - 1, x, x + 1].map(|x| self.slot(x, y, level) as u32));
            }
        }
        found.iter_mut().for_each(|slot| *slot = self.heads[*slot as usize]);
        let mut first = 0;
        while first < found.len() {
            let mut end = first;
            for at in first..found.len() {
                found[end] = found[at];
                end += usize::from(found[at] != NONE);
            }
            found.truncate(end);
            found.extend_from_within(first..);
            found[end..].iter_mut().for_each(|body| *body = self.nodes[*body as usize].next);
            first = end;
        }
    }

    fn level(&self, body: u32) -> u8 {
        self.nodes[body as usize].cell.level.min(TOP)
    }

    /// Writes the first body of each of the nine lists round `cell` that has one, and counts them.
    #[inline(always)]
    fn heads_around(&self, cell: Cell, heads: &mut [u32]) -> usize {
        let (x, y, heads) = (i64::from(cell.x), i64::from(cell.y), &mut heads[..16]);
        let column = (1 << self.column_bits) - 1;
        let columns = [x - 1, x, x + 1].map(|x| self.slot(x, y, cell.level) & column);
        let mut count = 0;
        for y in [y - 1, y, y + 1] {
            let row = self.slot(x, y, cell.level) & !column;
            for column in columns {
                let head = self.heads[row | column];
                heads[count % 16] = head;
                count += usize::from(head != NONE);
            }
        }
        count
    }

    /// Replaces `found` with every body that might reach into `area`.
    pub fn near(&self, area: &Bounds, found: &mut Vec<u32>) {
        found.clear();
        for level in bits(self.levels) {
            let area = if level == TOP {
                Bounds::EVERYWHERE
            } else {
                area.grown(0.5 * self.width_at(level))
            };
            let [min, max] = [area.min, area.max].map(|corner| self.coordinates(corner, level));
            self.list(level, Block { x: (min[0], max[0]), y: (min[1], max[1]) }, found);
        }
    }

    /// Appends the bodies in `block`.
    #[inline]
    fn list(&self, level: u8, block: Block, found: &mut Vec<u32>) {
        let cells = (block.x.1 - block.x.0 + 1).saturating_mul(block.y.1 - block.y.0 + 1);
        if cells > self.nodes.len() as i64 + 9 {
            let inside =
                |(_, node): &(u32, &Node)| node.cell.level == level && block.holds(node.cell);
            found.extend((0..).zip(&self.nodes).filter(inside).map(|(body, _)| body));
            return;
        }
        // Whether a cell is empty is a coin toss, so these loops count and do not branch on it.
        let columns = (block.x.1 - block.x.0 + 1).min(1 << self.column_bits);
        let rows = (block.y.1 - block.y.0 + 1).min((self.heads.len() >> self.column_bits) as i64);
        let first = found.len();
        found.resize(first + (columns * rows) as usize + 1, NONE);
        let mut count = first;
        for y in block.y.0..block.y.0 + rows {
            for x in block.x.0..block.x.0 + columns {
                let head = self.heads[self.slot(x, y, level)];
                found[count] = head;
                count += usize::from(head != NONE);
            }
        }
        self.follow_lists(found, first, count, Some((level, block)));
    }

    /// Replaces the list heads in `found[first..count]`, and all after, with the bodies on those lists:
    /// all of them, or `only` those in a block on a level.
    #[inline(always)]
    fn follow_lists(
        &self,
        found: &mut Vec<u32>,
        first: usize,
        mut count: usize,
        only: Option<(u8, Block)>,
    ) {
        let (mut at, mut kept) = (first, first);
        while at < count {
            if count == found.len() {
                found.extend_from_slice(&[NONE; 16]);
            }
            let body = found[at];
            let node = &self.nodes[body as usize];
            found[count] = node.next;
            count += usize::from(node.next != NONE);
            if let Some((level, block)) = only {
                found[kept] = body;
                kept += usize::from((node.cell.level == level) & block.holds(node.cell));
            }
            at += 1;
        }
        found.truncate(if only.is_some() { kept } else { count });
    }
}

#[inline]
fn bits(mut mask: u64) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
