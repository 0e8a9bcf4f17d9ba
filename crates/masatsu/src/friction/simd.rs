//! [`Step::advance`] on many bodies at once: the same operations in the same order, so the same
//! bits.

use fearless_simd::{Level, SimdFloatElement, dispatch, prelude::*};

use super::real::{Coordinates, Real};
use super::step::Step;

type Lanes<S, T> = <T as SimdFloatElement>::Native<S>;

/// The registers' worth of bodies in a block.
const ROWS: usize = 4;

pub(super) fn advance_all<T: Real + SimdFloatElement, V: Coordinates<T>>(
    level: Level,
    step: Step<T>,
    positions: &mut [V],
    velocities: &mut [V],
) {
    dispatch!(level, simd => advance_blocks(simd, step, positions, velocities));
}

#[inline(always)]
fn advance_blocks<S: Simd, T: Real + SimdFloatElement, V: Coordinates<T>>(
    simd: S,
    step: Step<T>,
    positions: &mut [V],
    velocities: &mut [V],
) {
    let mut positions = positions.chunks_exact_mut(ROWS * Lanes::<S, T>::LEN);
    let mut velocities = velocities.chunks_exact_mut(ROWS * Lanes::<S, T>::LEN);
    for (positions, velocities) in positions.by_ref().zip(velocities.by_ref()) {
        advance_block(simd, step, positions, velocities);
    }
    step.advance_each(positions.into_remainder(), velocities.into_remainder());
}

/// Each stage is done for every row before the next, so that the slow roots and quotients overlap.
/// A row's coordinates alternate, and fill two registers.
#[inline(always)]
fn advance_block<S: Simd, T: Real + SimdFloatElement, V: Coordinates<T>>(
    simd: S,
    step: Step<T>,
    positions: &mut [V],
    velocities: &mut [V],
) {
    let splat = |value| Lanes::<S, T>::splat(simd, value);
    let (zero, half, dt) = (splat(Real::ZERO), splat(Real::HALF), splat(step.dt));
    let row = |k: usize| k * Lanes::<S, T>::LEN..(k + 1) * Lanes::<S, T>::LEN;

    let (mut speeds, mut is_plain) = ([zero; ROWS], zero.simd_eq(zero));
    for (k, speed) in speeds.iter_mut().enumerate() {
        let [low, high] = load(simd, &velocities[row(k)]);
        let (vx, vy) = low.deinterleave(high);
        let square = vx * vx + vy * vy;
        let in_range =
            square.simd_ge(splat(Real::SMALLEST_SQUARE)) & square.simd_le(splat(Real::MAX));
        is_plain &= in_range | (vx.simd_eq(zero) & vy.simd_eq(zero));
        *speed = square.sqrt();
    }
    if is_plain.any_false() {
        return step.advance_each(positions, velocities);
    }

    let mut shares = [(zero, zero); ROWS];
    for ((kept, time), speed) in shares.iter_mut().zip(speeds) {
        let stop = speed * step.time_per_speed;
        let moving = dt.simd_lt(stop) & splat(step.loss).simd_lt(speed);
        *kept = moving.select((speed - step.loss) / speed, zero);
        *time = stop.simd_lt(dt).select(stop, dt);
    }

    for (k, (kept, time)) in shares.into_iter().enumerate() {
        let (positions, velocities) = (&mut positions[row(k)], &mut velocities[row(k)]);
        let travel = time * (half + half * kept);
        let (travel_low, travel_high) = travel.interleave(travel);
        let ([from_low, from_high], [low, high]) = (load(simd, positions), load(simd, velocities));
        store::<S, T, V>(positions, [from_low + low * travel_low, from_high + high * travel_high]);
        let (kept_low, kept_high) = kept.interleave(kept);
        let low = kept_low.simd_eq(zero).select(zero, low * kept_low);
        let high = kept_high.simd_eq(zero).select(zero, high * kept_high);
        store::<S, T, V>(velocities, [low, high]);
    }
}

#[inline(always)]
fn load<S: Simd, T: Real + SimdFloatElement, V: Coordinates<T>>(
    simd: S,
    vectors: &[V],
) -> [Lanes<S, T>; 2] {
    let mut halves = [Lanes::<S, T>::splat(simd, Real::ZERO); 2];
    for (half, vectors) in halves.iter_mut().zip(vectors.chunks_exact(Lanes::<S, T>::LEN / 2)) {
        for (pair, vector) in half.as_mut_slice().as_chunks_mut().0.iter_mut().zip(vectors) {
            *pair = vector.to_xy();
        }
    }
    halves
}

#[inline(always)]
fn store<S: Simd, T: Real + SimdFloatElement, V: Coordinates<T>>(
    vectors: &mut [V],
    halves: [Lanes<S, T>; 2],
) {
    for (half, vectors) in halves.iter().zip(vectors.chunks_exact_mut(Lanes::<S, T>::LEN / 2)) {
        for (pair, vector) in half.as_slice().as_chunks().0.iter().zip(vectors) {
            *vector = V::from_xy(*pair);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Friction;
    use std::{vec, vec::Vec};

    /// The public tests reach only the widest level that this processor has.
    #[test]
    fn narrower_levels_give_the_same_bits() {
        #[allow(unused_mut)]
        let mut levels = vec![Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
            levels.extend(Level::new().as_avx2().map(Level::Avx2));
        }
        let step = Friction::new(0.7).unwrap().step(0.3_f32);
        let start: Vec<_> = (-50..50).map(|i| [i as f32 * 0.03, (i % 7) as f32 * 0.1]).collect();
        let (mut positions, mut velocities) = (start.clone(), start.clone());
        step.advance_each(&mut positions, &mut velocities);
        for level in levels {
            let (mut p, mut v) = (start.clone(), start.clone());
            advance_all(level, step, &mut p, &mut v);
            assert_eq!((&p, &v), (&positions, &velocities), "{level:?}");
        }
    }
}
