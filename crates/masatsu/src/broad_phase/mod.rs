//! Proposing pairs that may touch: by the grid, or on a small table by trying them all. No result
//! depends on anything here.

mod grid;
mod search;
mod sweep;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use search::Search;
pub(crate) use sweep::{Probe, Sweep};

use crate::bodies::{Bodies, BodyPiece};
use crate::math::{Bounds, Instant, Parabola};
use crate::vec2::Vec2;
use grid::Grid;

/// Up to this many slots, a plain loop beats the grid.
const SMALL_TABLE: usize = 32;
/// The events handled without a grid that was given up, before it is built again.
const COASTING_EVENTS: u32 = 256;
/// Up to this many, fetching ahead gains nothing.
const FITS_IN_CACHE: usize = 20_000;

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    /// By body slot: a box round the body until its next event or crossing.
    sweeps: Vec<Sweep>,
    grid: Option<Box<Grid>>,
    search: Search,
    /// The events left before a grid that was given up is built again.
    coasting: u32,
}

clone_by_field!(BroadPhase { sweeps, grid, search, coasting });

impl BroadPhase {
    pub fn reserve(&mut self, more: usize) {
        self.sweeps.reserve(more);
    }

    pub fn add_slot(&mut self) {
        self.coasting = 0;
        self.sweeps.push(Sweep::NOWHERE);
        if let Some(grid) = &mut self.grid {
            grid.add_slot();
        }
    }

    /// The grid must be built again after.
    pub fn set_search(&mut self, search: Search) {
        self.search = search;
    }

    /// Whether this is the tests' oracle, which must owe nothing to boxes.
    #[inline]
    pub fn tries_everything(&self) -> bool {
        self.search == Search::AllPairs
    }

    pub fn has_grid(&self) -> bool {
        self.grid.is_some()
    }

    fn wants_grid(&self) -> bool {
        let large = self.search == Search::Auto && self.sweeps.len() > SMALL_TABLE;
        (self.search == Search::Grid || large) && self.coasting == 0
    }

    /// Whether the bodies have grown in number by more than one part in `parts` since the grid was
    /// sized.
    pub fn is_outgrown(&self, parts: usize) -> bool {
        let sized_for = self.grid.as_ref().map_or(0, |grid| grid.sized_for);
        self.wants_grid() && self.sweeps.len() > sized_for + sized_for / parts
    }

    /// Every body must be forecast again after.
    pub fn rebuild(&mut self, bodies: &Bodies, time: Instant, event_count: u64) {
        self.grid = None;
        if self.wants_grid() {
            let disc = |body| (body, bodies.piece(body).position(time), bodies.piece(body).radius);
            let discs = bodies.in_play().map(disc);
            self.grid = Some(Box::new(Grid::new(bodies.slots(), discs, event_count)));
        }
    }

    /// Gives up the grid if nothing at all happened in its time. The bodies may be coasting for
    /// ever: all pairs then settle that at once, where cells never would.
    pub fn coast_if_idle(&mut self, event_count: u64) {
        if self.grid.as_ref().is_some_and(|grid| grid.first_event == event_count) {
            self.coasting = COASTING_EVENTS;
        }
    }

    pub fn stop_coasting(&mut self) {
        self.coasting = 0;
    }

    /// Counts an event, and says whether they are now frequent enough for the grid to return.
    #[inline]
    pub fn count_event(&mut self) -> bool {
        if self.coasting == 0 {
            return false;
        }
        self.coasting -= 1;
        self.coasting == 0
    }

    /// Notes a body's new piece, which `may_have_jumped` from where the last one had reached. No
    /// neighbour finds the body until it is forecast, when it will find them.
    #[inline(always)]
    pub fn note_piece(&mut self, body: u32, piece: &BodyPiece, may_have_jumped: bool) {
        self.sweeps[body as usize] = Sweep::NOWHERE;
        match &mut self.grid {
            Some(grid) if may_have_jumped => grid.place(body, piece.path.position, piece.radius),
            Some(grid) => grid.restart(body, piece.path.position, piece.radius),
            None => {}
        }
    }

    pub fn remove(&mut self, body: u32) {
        self.sweeps[body as usize] = Sweep::NOWHERE;
        if let Some(grid) = &mut self.grid {
            grid.remove(body);
        }
    }

    /// Moves the body to its next cell, and says whether the grid is due to be built again.
    #[inline]
    pub fn cross(&mut self, body: u32, center: Vec2) -> bool {
        self.grid.as_mut().is_some_and(|grid| {
            grid.cross(body, center);
            grid.is_due_for_rebuild()
        })
    }

    /// When a body on `path` from `time` leaves its cell.
    #[inline(always)]
    pub fn next_crossing(&self, body: u32, time: Instant, path: &Parabola) -> Instant {
        match &self.grid {
            Some(grid) => time.after(grid.time_in_cell(body, path)),
            None => Instant::NEVER,
        }
    }

    #[inline(always)]
    pub fn sweep(&self, body: u32) -> &Sweep {
        &self.sweeps[body as usize]
    }

    #[inline(always)]
    pub fn set_sweep(&mut self, body: u32, sweep: Sweep) {
        self.sweeps[body as usize] = sweep;
    }

    /// Replaces `found` with every body that could touch this one before it next crosses, and
    /// perhaps other slots, its own among them.
    #[inline]
    pub fn neighbours(&self, body: u32, found: &mut Vec<u32>) {
        match &self.grid {
            Some(grid) => grid.neighbours(body, found),
            None => self.list_every_slot(found),
        }
    }

    /// Calls `found` with each neighbour whose sweep meets `area`. `near` is working space.
    #[inline(always)]
    pub fn visit_swept(
        &self,
        body: u32,
        area: Probe,
        near: &mut Vec<u32>,
        mut found: impl FnMut(u32),
    ) {
        if let Some(grid) = &self.grid {
            grid.neighbours(body, near);
        }
        let has_grid = self.grid.is_some();
        let count = if has_grid { near.len() } else { self.sweeps.len() };
        let mut from = 0;
        while from < count {
            let to = count.min(from + 64);
            let mut met = if has_grid {
                area.meeting(near[from..to].iter().map(|&other| &self.sweeps[other as usize]))
            } else {
                area.meeting_in(&self.sweeps[from..to])
            };
            while met != 0 {
                let at = from + met.trailing_zeros() as usize;
                met &= met - 1;
                found(if has_grid { near[at] } else { at as u32 });
            }
            from = to;
        }
    }

    /// Replaces `found` with every body that reaches into `area`, and perhaps other slots.
    pub fn near(&self, area: &Bounds, found: &mut Vec<u32>) {
        match &self.grid {
            Some(grid) => grid.near(area, found),
            None => self.list_every_slot(found),
        }
    }

    pub fn outgrows_cache(&self) -> bool {
        self.grid.is_some() && self.sweeps.len() > FITS_IN_CACHE
    }

    /// Replaces `found` with what is listed round each body's coming place.
    pub fn around_all(&self, places: impl Iterator<Item = (u32, Vec2)>, found: &mut Vec<u32>) {
        if let Some(grid) = &self.grid {
            grid.around_all(places, found);
        }
    }

    #[inline]
    fn list_every_slot(&self, found: &mut Vec<u32>) {
        found.clear();
        found.extend(0..self.sweeps.len() as u32);
    }
}
