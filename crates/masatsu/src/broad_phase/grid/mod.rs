//! The neighbour grid: levels of square cells, each twice the size of the one below, all wrapped
//! onto one table so that the floor has no edge.
//!
//! A body is listed in the cell under its centre, on a level whose cells are wider than it is.
//! Two bodies are neighbours if their cells adjoin on the higher of their two levels. The grid
//! only proposes pairs, so its tuning can never change a result.

mod crossing;
mod lookup;

use alloc::vec::Vec;

use super::sweep::Listing;
use crate::Vec2;
use crate::math::{Bounds, NONE, larger, smaller};
use crate::sqrt::sqrt;

/// A cell's least width in radii: a diameter, the reach of an island, and the overhang.
const CELL_RADII: f64 = 2.3;
/// The top level is one cell that covers everything.
const TOP: u8 = 63;
const ABSENT: u8 = u8::MAX;
/// The bodies per cell to aim for: smaller cells are crossed more, larger ones propose more pairs.
const CROWDING: f64 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    x: i32,
    y: i32,
    level: u8,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Cell,
    /// The work spent on crossings, on this level and this piece.
    effort: u32,
}

const UNLISTED: Node = Node { cell: Cell { x: 0, y: 0, level: ABSENT }, effort: 0 };

#[derive(Debug)]
pub(super) struct Grid {
    origin: Vec2,
    /// The width of a cell on level 0.
    width: f64,
    column_bits: u32,
    /// The first body on each list. The rest follow by their listings.
    heads: Vec<u32>,
    nodes: Vec<Node>,
    populations: [u32; 64],
    /// A bit for each level that has a body.
    levels: u64,
    /// The work left before the cell size is worth choosing again.
    patience: i64,
    /// The number of slots that it was sized for.
    pub sized_for: usize,
    /// The world's event count when it was built.
    pub first_event: u64,
}

clone_by_field!(Grid {
    origin,
    width,
    column_bits,
    heads,
    nodes,
    populations,
    levels,
    patience,
    sized_for,
    first_event,
});

impl Grid {
    /// A grid of `(slot, centre, radius)`, with cells sized to how they lie.
    pub fn new(
        listings: &mut [Listing],
        bodies: impl Iterator<Item = (u32, Vec2, f64)> + Clone,
        first_event: u64,
    ) -> Self {
        let (slots, count) = (listings.len(), bodies.clone().count().max(1));
        let bounds = Bounds::around(bodies.clone().map(|body| body.1));
        let bounds = if bounds.size().is_finite() { bounds } else { Bounds::point(Vec2::ZERO) };
        let radii = bodies.clone().map(|body| body.2);
        let narrowest = CELL_RADII * radii.clone().reduce(smaller).unwrap_or(1.0);
        let size = bounds.size();
        let share = CROWDING / count as f64;
        let even = larger(sqrt(size.x * size.y * share), size.magnitude() * share);
        let mut grid = Self {
            origin: bounds.center(),
            width: larger(even, narrowest),
            column_bits: 0,
            heads: alloc::vec![NONE; (2 * count).next_power_of_two().max(64)],
            nodes: alloc::vec![UNLISTED; slots],
            populations: [0; 64],
            levels: 0,
            patience: 256 * slots as i64 + 4096,
            sized_for: slots,
            first_event,
        };
        let table_bits = grid.heads.len().ilog2();
        let aspect = libm::log2((size.x + grid.width) / (size.y + grid.width));
        grid.column_bits =
            (((f64::from(table_bits) + aspect + 1.0) / 2.0) as u32).clamp(2, table_bits - 2);
        // Bodies that huddle in a large space need smaller cells than an even spread suggests.
        while grid.width > narrowest {
            let company = grid.company(bodies.clone().map(|body| body.1)) / count as f64;
            if company < 2.0 * CROWDING {
                break;
            }
            grid.width = larger(grid.width * smaller(sqrt(CROWDING / company), 0.7), narrowest);
        }
        // One level costs less than two, so stretch to fit whatever nearly does.
        let nearly =
            radii.map(|radius| CELL_RADII * radius).filter(|width| *width < 2.0 * grid.width);
        grid.width = nearly.fold(grid.width, larger);
        grid.heads.fill(NONE);
        for (body, center, radius) in bodies {
            grid.place(body, center, radius, listings);
        }
        grid
    }

    /// How many others share a body's cell, summed over the bodies. It counts in `heads`.
    fn company(&mut self, centers: impl Iterator<Item = Vec2>) -> f64 {
        self.heads.fill(0);
        let mut pairs = 0u64;
        for center in centers {
            // Scattered, since on the wrapped table two far huddles can lie on top of each other.
            let [x, y] = self.coordinates(center, 0).map(|at| at as u64);
            let mixed =
                (x.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ y).wrapping_mul(0xd6e8_feb8_6659_fd93);
            let slot = (mixed >> 32) as usize & (self.heads.len() - 1);
            pairs += u64::from(self.heads[slot]);
            self.heads[slot] += 1;
        }
        2.0 * pairs as f64
    }

    pub fn is_due_for_rebuild(&self) -> bool {
        self.patience < 0
    }

    pub fn add_slot(&mut self) {
        self.nodes.push(UNLISTED);
    }

    #[inline]
    fn width_at(&self, level: u8) -> f64 {
        self.width * (1i64 << level.min(TOP - 1)) as f64
    }

    #[inline]
    fn coordinates(&self, point: Vec2, level: u8) -> [i64; 2] {
        let scaled = (point - self.origin) / self.width_at(level);
        // Rounds down without a call: the cast cuts toward zero, and saturates.
        let floor = |at: f64| (at as i32).saturating_sub(i32::from(at < f64::from(at as i32)));
        scaled.to_array().map(|at| floor(at).into())
    }

    /// The cell under `center` on `level`, or on a higher one if it is too far out to be numbered.
    fn cell_at(&self, center: Vec2, level: u8) -> Cell {
        for level in level..TOP {
            let [x, y] = self.coordinates(center, level);
            if x.abs().max(y.abs()) < 1 << 30 {
                return Cell { x: x as i32, y: y as i32, level };
            }
        }
        Cell { x: 0, y: 0, level: TOP }
    }

    #[inline]
    fn slot(&self, x: i64, y: i64, level: u8) -> usize {
        let shift = i64::from(level) * 37;
        let column = (x + shift) as usize & ((1 << self.column_bits) - 1);
        (((y + shift) as usize) << self.column_bits | column) & (self.heads.len() - 1)
    }

    #[inline]
    fn link(&mut self, body: u32, cell: Cell, effort: u32, listings: &mut [Listing]) {
        let slot = self.slot(cell.x.into(), cell.y.into(), cell.level);
        self.nodes[body as usize] = Node { cell, effort };
        listings[body as usize].next = core::mem::replace(&mut self.heads[slot], body);
        self.populations[usize::from(cell.level)] += 1;
        self.levels |= 1 << cell.level;
    }

    #[inline]
    pub fn remove(&mut self, body: u32, listings: &mut [Listing]) {
        let Node { cell, .. } = core::mem::replace(&mut self.nodes[body as usize], UNLISTED);
        if cell.level == ABSENT {
            return;
        }
        let slot = self.slot(cell.x.into(), cell.y.into(), cell.level);
        let (mut link, next) = (&mut self.heads[slot], listings[body as usize].next);
        while *link != body {
            let at = *link as usize;
            link = &mut listings[at].next;
        }
        *link = next;
        self.populations[usize::from(cell.level)] -= 1;
        if self.populations[usize::from(cell.level)] == 0 {
            self.levels &= !(1 << cell.level);
        }
    }

    /// Lists a body on the lowest level that it fits.
    pub fn place(&mut self, body: u32, center: Vec2, radius: f64, listings: &mut [Listing]) {
        self.remove(body, listings);
        let level =
            (0..TOP).find(|&level| self.width_at(level) >= CELL_RADII * radius).unwrap_or(TOP);
        self.link(body, self.cell_at(center, level), 0, listings);
    }

    /// Notes a new piece from where the last one had reached.
    #[inline]
    pub fn restart(&mut self, body: u32, center: Vec2, radius: f64, listings: &mut [Listing]) {
        let node = &mut self.nodes[body as usize];
        node.effort = 0;
        self.patience -= 1;
        if node.cell.level > 0 {
            self.place(body, center, radius, listings);
        }
    }
}
