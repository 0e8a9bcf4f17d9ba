//! Proposing pairs that may touch: by the grid, or on a small table by trying them all. No result
//! depends on anything here.

mod grid;
mod search;
mod sweep;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use search::Search;
pub(crate) use sweep::Sweep;

use crate::bodies::{Bodies, BodyPiece};
use crate::math::{Bounds, Instant, Parabola, RoughBounds, set_bits};
use crate::vec2::Vec2;
use grid::Grid;
use sweep::Listing;

/// Up to this many slots, a plain loop beats the grid.
const SMALL_TABLE: usize = 32;
/// The events handled without a grid that was given up, before it is built again.
const COASTING_EVENTS: u32 = 256;
/// Up to this many, fetching ahead gains nothing.
const FITS_IN_CACHE: usize = 6_000;

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    /// By body slot.
    listings: Vec<Listing>,
    grid: Option<Box<Grid>>,
    search: Search,
    /// The events left before a grid that was given up is built again.
    coasting: u32,
}

clone_by_field!(BroadPhase { listings, grid, search, coasting });

impl BroadPhase {
    pub fn reserve(&mut self, more: usize) {
        self.listings.reserve(more);
    }

    pub fn add_slot(&mut self) {
        self.coasting = 0;
        self.listings.push(Listing::VACANT);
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
        let large = self.search == Search::Auto && self.listings.len() > SMALL_TABLE;
        (self.search == Search::Grid || large) && self.coasting == 0
    }

    /// Whether the bodies have grown in number by more than one part in `parts` since the grid was
    /// sized.
    pub fn is_outgrown(&self, parts: usize) -> bool {
        let sized_for = self.grid.as_ref().map_or(0, |grid| grid.sized_for);
        self.wants_grid() && self.listings.len() > sized_for + sized_for / parts
    }

    /// Every body must be forecast again after.
    pub fn rebuild(&mut self, bodies: &Bodies, time: Instant, event_count: u64) {
        self.grid = None;
        if self.wants_grid() {
            let disc = |body| (body, bodies.piece(body).position(time), bodies.piece(body).radius);
            let discs = bodies.in_play().map(disc);
            self.grid = Some(Box::new(Grid::new(&mut self.listings, discs, event_count)));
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
        self.listings[body as usize].sweep = Sweep::NOWHERE;
        match &mut self.grid {
            Some(grid) if may_have_jumped => {
                grid.place(body, piece.path.position, piece.radius, &mut self.listings)
            }
            Some(grid) => grid.restart(body, piece.path.position, piece.radius, &mut self.listings),
            None => {}
        }
    }

    pub fn remove(&mut self, body: u32) {
        self.listings[body as usize].sweep = Sweep::NOWHERE;
        if let Some(grid) = &mut self.grid {
            grid.remove(body, &mut self.listings);
        }
    }

    /// Moves the body to its next cell, and says whether the grid is due to be built again.
    #[inline]
    pub fn cross(&mut self, body: u32, center: Vec2) -> bool {
        self.grid.as_mut().is_some_and(|grid| {
            grid.cross(body, center, &mut self.listings);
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
        &self.listings[body as usize].sweep
    }

    #[inline(always)]
    pub fn set_sweep(&mut self, body: u32, sweep: Sweep) {
        self.listings[body as usize].sweep = sweep;
    }

    /// Replaces `found` with every body that could touch this one before it next crosses, and
    /// perhaps other slots, its own among them.
    #[inline]
    pub fn neighbours(&self, body: u32, found: &mut Vec<u32>) {
        match &self.grid {
            Some(grid) => grid.neighbours(body, &self.listings, found),
            None => self.list_every_slot(found),
        }
    }

    /// Calls `found` with each neighbour whose sweep meets `area`. `near` is working space.
    #[inline(always)]
    pub fn visit_swept(
        &self,
        body: u32,
        area: Bounds,
        near: &mut Vec<u32>,
        mut found: impl FnMut(u32),
    ) {
        let (has_grid, probe) = (self.grid.is_some(), RoughBounds::new(&area).probe());
        let count = match &self.grid {
            Some(grid) => grid.swept(body, &area, &self.listings, near),
            None => self.listings.len(),
        };
        let mut from = 0;
        while from < count {
            let to = count.min(from + 64);
            let met = match has_grid {
                true => u64::MAX >> (64 - (to - from)),
                false => Listing::meeting(&self.listings[from..to], &probe),
            };
            for at in set_bits(met) {
                found(if has_grid { near[from + at] } else { (from + at) as u32 });
            }
            from = to;
        }
    }

    /// Replaces `found` with every body that reaches into `area`, and perhaps other slots.
    pub fn near(&self, area: &Bounds, found: &mut Vec<u32>) {
        match &self.grid {
            Some(grid) => grid.near(area, &self.listings, found),
            None => self.list_every_slot(found),
        }
    }

    pub fn outgrows_cache(&self) -> bool {
        self.grid.is_some() && self.listings.len() > FITS_IN_CACHE
    }

    /// A number from each thing that is kept for the body, to bring them into the cache.
    #[inline]
    pub fn sample(&self, body: u32) -> u64 {
        let level = self.grid.as_ref().map_or(0, |grid| grid.level(body));
        u64::from(self.listings[body as usize].next) ^ u64::from(level)
    }

    /// Replaces `found` with what is listed round each body's coming place.
    pub fn around_all(&self, places: impl Iterator<Item = (u32, Vec2)>, found: &mut Vec<u32>) {
        if let Some(grid) = &self.grid {
            grid.around_all(places, &self.listings, found);
        }
    }

    #[inline]
    fn list_every_slot(&self, found: &mut Vec<u32>) {
        found.clear();
        found.extend(0..self.listings.len() as u32);
    }
}

/// Appends `body` to the first `count` of `found` if it `is_kept`. That is a coin toss, so this does
/// not branch on it.
#[inline(always)]
fn keep_if(is_kept: bool, body: u32, found: &mut Vec<u32>, count: &mut usize) {
    match found.get_mut(*count) {
        Some(place) => *place = body,
        None => lengthen(found, body),
    }
    *count += usize::from(is_kept);
}

#[cold]
fn lengthen(found: &mut Vec<u32>, body: u32) {
    found.extend_from_slice(&[body; 32]);
}
