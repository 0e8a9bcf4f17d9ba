//! One step on whole slices, with SIMD if that feature is on.

use super::real::{Coordinates, Real};
use super::step::Step;

/// A trait of its own, so that no SIMD trait need be a public bound.
pub trait Bulk: Real {
    fn advance_all<V: Coordinates<Self>>(
        step: Step<Self>,
        positions: &mut [V],
        velocities: &mut [V],
    );
}

macro_rules! bulk {
    ($($type:ty),+) => {$(
        impl Bulk for $type {
            #[inline]
            fn advance_all<V: Coordinates<Self>>(
                step: Step<Self>,
                positions: &mut [V],
                velocities: &mut [V],
            ) {
                #[cfg(feature = "simd")]
                super::simd::advance_all(fearless_simd::Level::new(), step, positions, velocities);
                #[cfg(not(feature = "simd"))]
                step.advance_each(positions, velocities);
            }
        }
    )+};
}

bulk!(f32, f64);
