//! Where a body can be until its next event.

use crate::math::{Bounds, NONE, Probe, RoughBounds};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub bounds: RoughBounds,
    /// When the body is next forecast.
    pub until: f64,
}

impl Sweep {
    pub const NOWHERE: Self = Self { bounds: RoughBounds::NOWHERE, until: 0.0 };

    #[inline]
    pub fn new(area: &Bounds, until: f64) -> Self {
        Self { bounds: RoughBounds::new(area), until }
    }
}

/// All that a search reads of a body that it passes over, in half a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Listing {
    pub sweep: Sweep,
    /// The next body on its list in the grid.
    pub next: u32,
}

impl Listing {
    pub const VACANT: Self = Self { sweep: Sweep::NOWHERE, next: NONE };

    /// A bit for each of up to 64, set if its sweep meets `area`. They are tried four at a time.
    #[inline(always)]
    pub fn meeting(listings: &[Self], area: &Probe) -> u64 {
        let meeting = |some: &[Self]| area.meeting(some.iter().map(|it| &it.sweep.bounds));
        if cfg!(target_family = "wasm") {
            return meeting(listings);
        }
        let (fours, rest) = listings.as_chunks::<4>();
        fours.iter().rev().fold(meeting(rest), |met, four| 16 * met + meeting(four))
    }
}
