//! When a disc on a parabola touches an element that turns.
//!
//! That gap is no polynomial. It is sampled, as far apart as a bound on the speeds allows, and
//! near the element so closely that no dip deeper than the skin fits between two samples. Each
//! fall that the samples show is then judged as any other gap's is.

use core::f64::consts::TAU;

use super::element::{Element, Nearest};
use super::touch::{Gap, Skin, Touch};
use crate::math::roots::{distance_turns, falling_root};
use crate::math::tolerance::{MOST_SAMPLES, SAMPLE_TRAVEL};
use crate::math::{Frame, Parabola, Quadratic, larger, smaller, time_to_cover, turned};

/// What a search of bounded length has found.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sighting<T> {
    Found(T),
    /// There is nothing until this time, and after this much work it has looked no further.
    NothingUntil(f64, u32),
}

impl<T> Sighting<T> {
    pub fn found(self) -> Option<T> {
        if let Self::Found(found) = self { Some(found) } else { None }
    }
}

/// The gap between a disc on `path` and an `element`, which `frame` carries from where it stands.
pub(crate) struct TurningGap<'a> {
    pub element: Element,
    pub frame: Frame,
    pub path: &'a Parabola,
    pub radius: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    gap: Quadratic,
    /// How the path goes on from here, as the element sees it.
    seen: Parabola,
    at_end: bool,
}

impl TurningGap<'_> {
    fn sample(&self, time: f64) -> Sample {
        let seen = self.frame.advanced(time).view(&self.path.advanced(time));
        let start = self.path.position;
        let place = start + self.frame.view_travel(start, self.path.displacement(time), time);
        let Nearest { distance, normal, curvature, at_end } = self.element.nearest(place);
        let normal = turned(normal, self.frame.spin * time);
        let across = normal.perp_dot(seen.velocity);
        let gap = Quadratic {
            value: distance - self.radius,
            slope: normal.dot(seen.velocity),
            bend: normal.dot(seen.acceleration) + curvature * across * across,
        };
        Sample { time, gap, seen, at_end }
    }

    /// The first touch within `duration` that `counts`. One after `horizon` may be skipped, and
    /// each sample is taken from those `left`. `skin.graze` applies to the ends alone.
    pub fn search(
        &self,
        [duration, horizon]: [f64; 2],
        skin: &Skin,
        left: &mut u32,
        counts: &dyn Fn(f64) -> bool,
    ) -> Option<Sighting<Touch>> {
        let Frame { pivot, velocity, spin } = self.frame;
        let arm = self.path.relative_to(&Parabola { velocity, ..Parabola::still(pivot) });
        let [inner, outer] = self.element.distances_from(pivot);
        let ring = [inner - self.radius, outer + self.radius];
        // What keeps its place from the pivot has seen it all in one turn and a fall.
        let end = match arm.is_still() {
            true => smaller(duration, 2.0 * TAU / spin.abs()),
            false => arm.finite_duration(duration, ring[1]),
        };
        let mut here = self.sample(0.0);
        if stays_off(ring, &arm, end, larger(skin.depth, skin.noise - here.gap.value)) {
            return None;
        }
        let (mut top, mut skin) = (Some(here), *skin);
        while here.time < end && (here.time <= horizon || here.gap.value <= skin.pressing) {
            if *left == 0 {
                return Some(Sighting::NothingUntil(here.time, MOST_SAMPLES));
            }
            *left -= 1;
            let stride = self.stride(&here, &arm.advanced(here.time), ring, &skin);
            let next = self.sample(smaller(here.time + stride, end));
            let mut bottom = None;
            match (here.gap.slope < 0.0, next.gap.slope < 0.0) {
                // The stride has shown that nothing touches on the way.
                _ if smaller(here.gap.value, next.gap.value) > SAMPLE_TRAVEL * self.radius => {}
                (false, false) => {}
                (false, true) => (top, bottom) = (Some(self.turn(&here, &next)), Some(next)),
                (true, true) => bottom = Some(next),
                (true, false) => bottom = Some(self.turn(&here, &next)),
            }
            // What runs on to the face from the one before has not fallen on it, and is not bouncing.
            let last = bottom.unwrap_or(next);
            if here.at_end && !last.at_end && last.gap.value.abs() <= skin.graze {
                (top, bottom, skin.is_bouncing) = (Some(last), None, false);
            }
            match top.zip(bottom).and_then(|(top, bottom)| self.touch(&top, &bottom, &skin)) {
                Some(touch) if counts(touch.time) => return Some(Sighting::Found(touch)),
                Some(_) => top = None,
                None if next.gap.value > skin.pressing => top = Some(next),
                None => {}
            }
            here = next;
        }
        None
    }

    fn touch(&self, top: &Sample, bottom: &Sample, skin: &Skin) -> Option<Touch> {
        // An arc's ends are parts of their own.
        let is_elsewhere = bottom.at_end && matches!(self.element, Element::Arc(_));
        if is_elsewhere || bottom.gap.value >= -skin.noise {
            return None;
        }
        let skin = Skin { graze: if bottom.at_end { skin.graze } else { 0.0 }, ..*skin };
        self.touch_in_fall((top.time, top.gap.value), (bottom.time, bottom.gap.value), &skin)
    }

    /// Where the gap turns between two samples.
    fn turn(&self, before: &Sample, after: &Sample) -> Sample {
        let sign = if before.gap.slope < 0.0 { -1.0 } else { 1.0 };
        let rate = |time| {
            let Quadratic { slope, bend, .. } = self.derivatives_at(time);
            Quadratic { value: slope, slope: bend, bend: 0.0 }.scaled(sign)
        };
        self.sample(falling_root(rate, before.time, after.time))
    }

    /// The time to the next sample. `arm` is the path from `here`, about the pivot.
    fn stride(&self, here: &Sample, arm: &Parabola, ring: [f64; 2], skin: &Skin) -> f64 {
        let (spin, radius, gap) = (self.frame.spin.abs(), self.radius, here.gap.value.abs());
        let [reach, speed, rate] =
            [arm.position, arm.velocity, arm.acceleration].map(|vector| vector.length());
        let lever = smaller(ring[1], reach + gap + radius);
        let safe = time_to_cover(gap, speed + spin * lever, rate).max(time_to_cover(
            larger(ring[0] - reach, reach - ring[1]),
            speed,
            rate,
        ));
        let (passing, swerving) = (here.seen.velocity.length(), here.seen.acceleration.length());
        let jerk = spin * (spin * (spin * reach + 3.0 * speed) + 3.0 * rate)
            + passing * (passing * passing / radius + 3.0 * swerving) / radius;
        // A cubic whose slope has one sign at both ends dips by at most a twelfth of jerk × time³.
        let fine = libm::cbrt(12.0 * skin.depth / jerk);
        safe.max(fine.min(time_to_cover(SAMPLE_TRAVEL * radius, passing, swerving)))
    }
}

impl Gap for TurningGap<'_> {
    fn derivatives_at(&self, t: f64) -> Quadratic {
        self.sample(t).gap
    }

    fn reaches(&self, level: f64, from: f64, to: f64) -> f64 {
        falling_root(|t| self.derivatives_at(t).minus(level), from, to)
    }
}

/// Whether `arm` never goes more than `depth` into the ring between two radii, until `end`.
fn stays_off([inner, outer]: [f64; 2], arm: &Parabola, end: f64, depth: f64) -> bool {
    let turns = distance_turns(arm, 0.0, end);
    let mut reaches =
        turns.as_slice().iter().chain([&0.0, &end]).map(|&time| arm.position_at(time).length());
    reaches.clone().all(|reach| reach >= outer - depth)
        || reaches.all(|reach| reach <= inner + depth)
}
