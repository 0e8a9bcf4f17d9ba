//! The shape keys of bodies, areas and lines.

use kurbo::{Circle, Point};
use toml::Table;

use super::{Converter, pair, table};
use crate::geometry::{Contour, Rounding, bounds, outlines};
use crate::level::Item;
use crate::message::Error;

/// As a share of its width: how far from a circle a body may be, unremarked.
const NEARLY_ROUND: f64 = 5e-3;

/// An item in the scene's units.
pub(super) struct Shape<'a> {
    pub item: &'a Item,
    pub contours: Vec<Contour>,
    pub tolerance: f64,
}

impl Shape<'_> {
    pub fn as_circle(&self, tolerance: f64) -> Option<Circle> {
        match &self.contours[..] {
            [only] => only.as_circle(tolerance),
            _ => None,
        }
    }
}

impl Converter<'_> {
    pub(super) fn body(&mut self, shape: &Shape, keys: &Table) -> Option<Table> {
        let has_radius = keys.contains_key("radius");
        let mark = shape.item.point.map(|point| (point.to_vec2() * self.scale).to_point());
        let Circle { center, radius } = match bounds(&shape.contours) {
            None => Circle::new(mark?, 0.0),
            Some(bounds) => shape.as_circle(shape.tolerance).unwrap_or_else(|| {
                let width = bounds.size().min_side();
                if !has_radius && width > 0.0 && shape.as_circle(NEARLY_ROUND * width).is_none() {
                    let message = "a body is round, so this one is the circle that fits its box";
                    self.notes.warn(&shape.item.place, message);
                }
                Circle::new(bounds.center(), width / 2.0)
            }),
        };
        let rounding = self.measure.contact;
        let (position, radius) = (pair(rounding.point(center)), rounding.number(radius));
        (has_radius || radius > 0.0)
            .then(|| table([("position", position), ("radius", radius.into())]))
    }

    pub(super) fn areas(&mut self, shape: &Shape) -> Result<Vec<Table>, Error> {
        let rounding = self.measure.plain;
        if let Some(whole) = shape.as_circle(shape.tolerance) {
            return Ok(Vec::from_iter(circle(whole, rounding)));
        }
        let mut polygons = Vec::new();
        for contour in &shape.contours {
            polygons.push(self.corners(&contour.clone().close(), shape, rounding)?);
        }
        let outlines = outlines(polygons, shape.item.look.rule);
        // Where a cut to a gap meets an edge is the only corner not yet rounded.
        let rounded =
            |outline: &Vec<Point>| Vec::from_iter(outline.iter().map(|it| rounding.point(*it)));
        Ok(outlines.iter().filter_map(|outline| polyline(&rounded(outline), false)).collect())
    }

    /// Painted lines, which need not be smooth.
    pub(super) fn lines(&mut self, shape: &Shape) -> Result<Vec<Table>, Error> {
        let mut lines = Vec::new();
        for contour in &shape.contours {
            lines.extend(match contour.as_circle(shape.tolerance) {
                Some(whole) => circle(whole, self.measure.plain),
                None => {
                    polyline(&self.corners(contour, shape, self.measure.plain)?, contour.closed)
                }
            });
        }
        Ok(lines)
    }

    /// The rounded corners of a contour, of which no two in a row are the same.
    pub(super) fn corners(
        &mut self,
        contour: &Contour,
        shape: &Shape,
        rounding: Rounding,
    ) -> Result<Vec<Point>, Error> {
        let points = contour.flatten(shape.tolerance, self.points_left);
        let points = self.spend(points, &shape.item.place)?;
        let mut points: Vec<_> = points.into_iter().map(|it| rounding.point(it)).collect();
        points.dedup();
        if contour.closed && points.first() == points.last() {
            points.pop();
        }
        Ok(points)
    }
}

pub(super) fn circle(circle: Circle, rounding: Rounding) -> Option<Table> {
    let (center, radius) = (pair(rounding.point(circle.center)), rounding.number(circle.radius));
    (radius > 0.0).then(|| table([("center", center), ("radius", radius.into())]))
}

pub(super) fn polyline(points: &[Point], closed: bool) -> Option<Table> {
    let mut keys = table([("points", Vec::from_iter(points.iter().copied().map(pair)).into())]);
    if closed && points.len() > 2 {
        keys.insert("closed".into(), true.into());
    }
    (points.len() >= 2).then_some(keys)
}
