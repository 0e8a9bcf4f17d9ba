//! When a body drops into a hole.

use alloc::vec::Vec;

use crate::collide::{Region, stays_clear};
use crate::define::Hole;
use crate::math::roots::circle_crossings;
use crate::math::tolerance::{CANCELLATION, EDGE_BLUR, HEAD_ON};
use crate::math::{Parabola, larger, smaller};

/// The first time that the path is inside the hole and slow enough. `horizon` only lets a later
/// answer be skipped.
#[inline]
pub(crate) fn capture_time(
    path: &Parabola,
    duration: f64,
    horizon: f64,
    hole: &Hole,
) -> Option<f64> {
    // The rim is part of the hole, however it is rounded.
    let radius = hole.radius()
        + EDGE_BLUR * (hole.radius() + hole.center().magnitude() + path.position.magnitude());
    let path = path.about(hole.center());
    let end = path.finite_duration(duration, radius);
    if stays_clear(&path, radius * 1.001, smaller(end, horizon)) {
        return None;
    }
    let (slow_from, slow_until) = match hole.get_max_speed() {
        Some(limit) => slow_interval(&path, limit)?,
        None => (0.0, end),
    };
    let mut inside = path.position.length() <= radius;
    for (from, to) in circle_crossings(&path, radius, end).intervals(0.0, end) {
        let time = larger(from, slow_from);
        if inside && time <= smaller(to, slow_until) {
            return Some(time);
        }
        inside = !inside;
    }
    None
}

/// The same for a hole of any outline. `cuts` is working space.
pub(crate) fn capture_time_in(
    path: &Parabola,
    duration: f64,
    region: &Region,
    max_speed: Option<f64>,
    cuts: &mut Vec<f64>,
) -> Option<f64> {
    let (from, until) = max_speed.map_or(Some((0.0, duration)), |it| slow_interval(path, it))?;
    let (from, until) = (larger(from, 0.0), smaller(until, duration));
    let slow = path.advanced(from);
    if from > until {
        None
    } else if region.contains(slow.position) {
        Some(from)
    } else if slow.is_still() {
        None
    } else {
        Some(from + region.next_crossing(&slow, until - from, false, Some(HEAD_ON), 0.0, cuts)?)
    }
}

/// When the speed is at most `limit`: an interval about the moment that it is least.
fn slow_interval(path: &Parabola, limit: f64) -> Option<(f64, f64)> {
    let (v, a) = (path.velocity, path.acceleration);
    let rate = a.length();
    if rate == 0.0 {
        return (v.length() <= limit).then_some((0.0, f64::INFINITY));
    }
    let (slowest, least) = (-v.dot(a) / (rate * rate), v.perp_dot(a).abs() / rate);
    let half = libm::sqrt(larger((limit - least) * (limit + least), 0.0)) / rate;
    (least <= limit + CANCELLATION * v.magnitude()).then_some((slowest - half, slowest + half))
}
