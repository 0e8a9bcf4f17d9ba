//! The inside of several polygons, as outlines that need no fill rule.

use i_overlay::core::overlay::IntOverlayOptions;
use i_overlay::core::simplify::Simplify;
use i_overlay::i_float::int::point::IntPoint;
use kurbo::{Point, Rect};

use super::Rounding;
use super::keyhole::keyhole;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum FillRule {
    #[default]
    NonZero,
    EvenOdd,
}

/// Each separate part of the inside: its border, and then the borders of its gaps.
fn parts(polygons: &[Vec<Point>], rule: FillRule) -> Vec<Vec<Vec<Point>>> {
    let corners = polygons.iter().flatten().map(|point| Rect::from_points(*point, *point));
    let Some(bounds) = corners.reduce(|a, b| a.union(b)) else { return Vec::new() };
    // The work is done in whole numbers below 2^30. A decimal grid keeps the corners as they were typed.
    let grid = Rounding::within(bounds.size().max_side() * 1e-8);
    let [left, top] = [bounds.x0, bounds.y0].map(|value| grid.steps(value));
    let snap =
        |p: &Point| IntPoint::new((grid.steps(p.x) - left) as i32, (grid.steps(p.y) - top) as i32);
    let restore = |p: &IntPoint| {
        Point::new(grid.value(left + f64::from(p.x)), grid.value(top + f64::from(p.y)))
    };

    let snapped: Vec<Vec<_>> = polygons.iter().map(|it| it.iter().map(snap).collect()).collect();
    let rule = match rule {
        FillRule::NonZero => i_overlay::core::fill_rule::FillRule::NonZero,
        FillRule::EvenOdd => i_overlay::core::fill_rule::FillRule::EvenOdd,
    };
    let parts = snapped.simplify(rule, IntOverlayOptions::default());
    // Each starts at its top left, as a person would list it.
    let restored = |border: &Vec<IntPoint>| {
        let first = (0..border.len()).min_by_key(|at| (border[*at].y, border[*at].x)).unwrap_or(0);
        border[first..].iter().chain(&border[..first]).map(restore).collect()
    };
    parts.iter().map(|part| part.iter().map(restored).collect()).collect()
}

/// The borders of what any of the polygons covers, with no corner where a border runs straight on.
pub(crate) fn union(mut polygons: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    for polygon in &mut polygons {
        let origin = polygon.first().copied().unwrap_or_default();
        let area: f64 = polygon.windows(2).map(|it| (it[0] - origin).cross(it[1] - origin)).sum();
        if area < 0.0 {
            polygon.reverse();
        }
    }
    parts(&polygons, FillRule::NonZero).into_iter().flatten().collect()
}

/// One outline for each separate part of the inside, to be filled by the even-odd rule.
pub(crate) fn outlines(polygons: Vec<Vec<Point>>, rule: FillRule) -> Vec<Vec<Point>> {
    let inside = parts(&polygons, rule);
    let means_the_same =
        || rule == FillRule::EvenOdd || inside == parts(&polygons, FillRule::EvenOdd);
    if polygons.len() == 1 && !inside.is_empty() && means_the_same() {
        return polygons;
    }
    inside.iter().map(|part| keyhole(part)).collect()
}
