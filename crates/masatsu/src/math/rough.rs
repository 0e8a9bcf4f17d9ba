//! Boxes in single precision, so that one vector comparison tests one. Rounding never puts two
//! numbers out of order, so boxes that meet still do.

use super::bounds::Bounds;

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
        Self([area.min.x as f32, area.min.y as f32, -area.max.x as f32, -area.max.y as f32])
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
        (0..4).fold(true, |all, side| all & (self.0[side] <= limits[side]))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vec2::Vec2;

    #[test]
    fn boxes_that_share_only_a_corner_meet_at_any_size() {
        for size in [1e-300, 1e-42, 0.1, 1.0 / 3.0, 16_777_217.0, 1e39, 1e300] {
            for corner in [Vec2::new(size, -size), Vec2::new(0.0, -0.0)] {
                let step = Vec2::new(size, size);
                let [low, high] = [corner - step, corner + step]
                    .map(|far| RoughBounds::new(&Bounds::around([corner, far])));
                assert!(low.meets(&high.probe()) && high.meets(&low.probe()), "{size}");
            }
        }
        assert!(!RoughBounds::NOWHERE.meets(&RoughBounds::new(&Bounds::EVERYWHERE).probe()));
    }
}
