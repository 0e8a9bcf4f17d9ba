//! Boxes in single precision, rounded outward, so that one vector comparison tests one.

use super::bounds::Bounds;
use super::order::{larger, smaller};

/// The least x and y, then the greatest negated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoughBounds([f32; 4]);

/// A box to try others against: the most that each of their sides may be.
#[derive(Clone, Copy)]
pub(crate) struct Probe([f32; 4]);

impl RoughBounds {
    /// No comparison with NaN holds.
    pub const NOWHERE: Self = Self([f32::NAN; 4]);

    #[inline]
    pub fn new(area: &Bounds) -> Self {
        let down = |side: f64| smaller(side - larger(side.abs() * 2e-7, 1e-37), 1e38) as f32;
        Self([down(area.min.x), down(area.min.y), down(-area.max.x), down(-area.max.y)])
    }

    #[inline]
    pub fn probe(&self) -> Probe {
        let [left, bottom, right, top] = self.0;
        Probe([-right, -top, -left, -bottom])
    }

    /// It does not branch, since its answer is a coin toss.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    #[inline(always)]
    pub fn meets(&self, Probe(limits): &Probe) -> bool {
        (0..4).fold(0, |within, side| within | u32::from(self.0[side] <= limits[side]) << side)
            == 15
    }

    /// A build for size would leave that as a loop.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    pub fn meets(&self, Probe(limits): &Probe) -> bool {
        use core::arch::wasm32::{f32x4, f32x4_le, i32x4_all_true};
        let vector = |[a, b, c, d]: [f32; 4]| f32x4(a, b, c, d);
        i32x4_all_true(f32x4_le(vector(self.0), vector(*limits)))
    }
}

impl Probe {
    /// A bit for each of up to 64 boxes, set if it meets this.
    #[inline(always)]
    pub fn meeting<'a>(&self, boxes: impl DoubleEndedIterator<Item = &'a RoughBounds>) -> u64 {
        let mut met = 0;
        for bounds in boxes.rev() {
            met = 2 * met + u64::from(bounds.meets(self));
        }
        met
    }
}

/// The places of the bits that are set, from the lowest.
#[inline]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
