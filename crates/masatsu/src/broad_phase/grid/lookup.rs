//! Listing the bodies in and round cells.

use alloc::vec::Vec;

use super::{Cell, Grid, Listing, Node, TOP};
use crate::Vec2;
use crate::broad_phase::keep_if;
use crate::math::{Bounds, NONE, RoughBounds, set_bits};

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
    pub fn neighbours(&self, body: u32, listings: &[Listing], found: &mut Vec<u32>) {
        let cell = self.nodes[body as usize].cell;
        if self.is_all_on_level_of(cell) {
            let count = self.list_around(cell, listings, found, |_| true);
            return found.truncate(count);
        }
        found.clear();
        for level in self.levels() {
            self.list(level, cell.surroundings(level), listings, found);
        }
    }

    /// Writes the neighbours whose sweeps meet `area` at the start of `found`, and counts them.
    #[inline(never)]
    pub fn swept(
        &self,
        body: u32,
        area: &Bounds,
        listings: &[Listing],
        found: &mut Vec<u32>,
    ) -> usize {
        let cell = self.nodes[body as usize].cell;
        let probe = RoughBounds::new(area).probe();
        let is_met = |listing: &Listing| listing.sweep.bounds.meets(&probe);
        if self.is_all_on_level_of(cell) {
            return self.list_around(cell, listings, found, is_met);
        }
        // On any other level, the area covers far less than the body's surroundings.
        self.near(area, listings, found);
        let mut count = 0;
        for at in 0..found.len() {
            keep_if(is_met(&listings[found[at] as usize]), found[at], found, &mut count);
        }
        count
    }

    /// The usual case.
    #[inline]
    fn is_all_on_level_of(&self, cell: Cell) -> bool {
        self.levels == 1 << cell.level && cell.level != TOP
    }

    #[inline]
    fn levels(&self) -> impl Iterator<Item = u8> {
        set_bits(self.levels).map(|level| level as u8)
    }

    /// Replaces `found` with what is listed round each body's coming place, on its own level.
    ///
    /// Each pass only reads, at addresses that the last one found, so its cache misses overlap.
    pub fn around_all(
        &self,
        places: impl Iterator<Item = (u32, Vec2)>,
        listings: &[Listing],
        found: &mut Vec<u32>,
    ) {
        found.clear();
        for (body, place) in places {
            let level = self.level(body);
            found.extend(
                self.slots_around(self.coordinates(place, level), level).map(|it| it as u32),
            );
        }
        found.iter_mut().for_each(|slot| *slot = self.heads[*slot as usize]);
        let mut first = 0;
        while first < found.len() {
            let (mut end, last) = (first, &mut found[..]);
            for at in first..last.len() {
                let body = last[at];
                last[end] = body;
                end += usize::from(body != NONE);
            }
            found.truncate(end);
            found.extend_from_within(first..);
            found[end..].iter_mut().for_each(|body| *body = listings[*body as usize].next);
            first = end;
        }
    }

    #[inline]
    pub fn level(&self, body: u32) -> u8 {
        self.nodes[body as usize].cell.level.min(TOP)
    }

    /// Where the lists of a cell and of the eight round it start.
    #[inline(always)]
    fn slots_around(&self, [x, y]: [i64; 2], level: u8) -> [usize; 9] {
        let (middle, row) = (self.slot(x, y, level), 1usize << self.column_bits);
        let (columns, rows) = (row - 1, (self.heads.len() - 1) & !(row - 1));
        let [a, b, c] =
            [middle.wrapping_sub(1) & columns, middle & columns, (middle + 1) & columns];
        let [p, q, r] = [middle.wrapping_sub(row) & rows, middle & rows, (middle + row) & rows];
        [p | a, p | b, p | c, q | a, q | b, q | c, r | a, r | b, r | c]
    }

    /// Writes the wanted bodies of the nine lists round `cell` at the start of `found`, and counts
    /// them. A far cell that wraps onto these costs less to keep than to weed out.
    #[inline(always)]
    fn list_around(
        &self,
        cell: Cell,
        listings: &[Listing],
        found: &mut Vec<u32>,
        is_wanted: impl Fn(&Listing) -> bool,
    ) -> usize {
        // The lists are followed by turns, so that their cache misses overlap.
        let (mut ring, mut first, mut end, mut count) = ([NONE; 16], 0, 0, 0);
        for slot in self.slots_around([cell.x.into(), cell.y.into()], cell.level) {
            ring[end % 16] = self.heads[slot];
            end += usize::from(self.heads[slot] != NONE);
        }
        while first < end {
            let body = ring[first % 16];
            let listing = &listings[body as usize];
            ring[end % 16] = listing.next;
            (first, end) = (first + 1, end + usize::from(listing.next != NONE));
            keep_if(is_wanted(listing), body, found, &mut count);
        }
        count
    }

    /// Replaces `found` with every body that might reach into `area`.
    pub fn near(&self, area: &Bounds, listings: &[Listing], found: &mut Vec<u32>) {
        found.clear();
        for level in self.levels() {
            let area = if level == TOP {
                Bounds::EVERYWHERE
            } else {
                area.grown(0.5 * self.width_at(level))
            };
            let [min, max] = [area.min, area.max].map(|corner| self.coordinates(corner, level));
            self.list(level, Block { x: (min[0], max[0]), y: (min[1], max[1]) }, listings, found);
        }
    }

    /// Appends the bodies in `block`.
    #[inline]
    fn list(&self, level: u8, block: Block, listings: &[Listing], found: &mut Vec<u32>) {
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
        let (mut at, mut kept) = (first, first);
        while at < count {
            let body = found[at];
            let (next, cell) = (listings[body as usize].next, self.nodes[body as usize].cell);
            keep_if(next != NONE, next, found, &mut count);
            keep_if((cell.level == level) & block.holds(cell), body, found, &mut kept);
            at += 1;
        }
        found.truncate(kept);
    }
}
