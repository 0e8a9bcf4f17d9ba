//! Where a body can be until its next event.

use crate::math::{Bounds, larger, smaller};

/// A box in single precision, rounded outward, so that one vector comparison tests it.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Sweep {
    /// The least x and y, then the greatest negated.
    sides: [f32; 4],
    /// When the body is next forecast.
    pub until: f64,
}

/// A box to try sweeps against.
#[derive(Clone, Copy)]
pub(crate) struct Probe([f32; 4]);

/// The four sides, each rounded down.
#[inline]
fn sides(area: &Bounds) -> [f32; 4] {
    let down = |side: f64| smaller(side - larger(side.abs() * 2e-7, 1e-37), 1e38) as f32;
    [area.min.x, area.min.y, -area.max.x, -area.max.y].map(down)
}

impl Probe {
    /// A bit for each of up to 64 sweeps, set if it meets this. That is a coin toss, so it does not
    /// branch.
    #[inline(always)]
    pub fn meeting<'a>(&self, sweeps: impl DoubleEndedIterator<Item = &'a Sweep>) -> u64 {
        sweeps.rev().fold(0, |met, sweep| 2 * met + u64::from(sweep.meets(self)))
    }

    /// The same for sweeps that lie together, four at a time.
    #[inline(always)]
    pub fn meeting_in(&self, sweeps: &[Sweep]) -> u64 {
        let (fours, rest) = sweeps.as_chunks::<4>();
        let last = self.meeting(rest.iter());
        fours.iter().rev().fold(last, |met, four| 16 * met + self.meeting(four.iter()))
    }
}

impl Sweep {
    /// No comparison with NaN holds.
    pub const NOWHERE: Self = Self { sides: [f32::NAN; 4], until: 0.0 };

    #[inline]
    pub fn new(area: &Bounds, until: f64) -> Self {
        Self { sides: sides(area), until }
    }

    #[inline]
    pub fn probe(&self) -> Probe {
        let [left, bottom, right, top] = self.sides;
        Probe([-right, -top, -left, -bottom])
    }

    #[inline]
    pub fn meets(&self, Probe(limits): &Probe) -> bool {
        (0..4).fold(true, |all, side| all & (self.sides[side] <= limits[side]))
    }
}
