//! The arrowheads that show which way bodies pass a one-way wall.

use masatsu::{Shape, Vec2};

use super::scenery::outline;
use crate::drawing::Outline;

/// From one arrowhead to the next, in their own size.
const SPACING: f64 = 5.0;
/// A wall that is far longer than the view must not cost more than one that fits.
const MOST: f64 = 500.0;

/// Triangles that stand on a one-way wall and reach `size` from it, all in the scene's units.
///
/// It is public for the playground. Any release may change it.
#[doc(hidden)]
pub fn arrowheads(wall: &Shape, size: f64) -> Vec<[Vec2; 3]> {
    // Circles and arcs run anticlockwise, so the side that stops bodies is always the left.
    let points = match outline(wall) {
        Outline::Open(points) => points,
        Outline::Closed(points) => points.iter().chain(points.first()).copied().collect(),
        Outline::Circle(center, radius) => {
            let point = |degrees| center + Vec2::from_angle(f64::to_radians(degrees)) * radius;
            (0..=360).map(f64::from).map(point).collect()
        }
    };
    let length: f64 = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let gap = length / (length / (SPACING * size)).round().clamp(1.0, MOST);
    let (mut heads, mut ahead) = (Vec::new(), gap / 2.0);
    for ends in points.windows(2) {
        let (along, edge) = ((ends[1] - ends[0]).normalize_or_zero(), ends[0].distance(ends[1]));
        while ahead < edge {
            let (foot, half) = (ends[0] + along * ahead, along * (0.6 * size));
            heads.push([foot - half, foot + along.perp() * size, foot + half]);
            ahead += gap;
        }
        ahead -= edge;
    }
    heads
}
