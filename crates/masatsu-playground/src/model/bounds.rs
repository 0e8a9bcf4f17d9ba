//! Boxes round things, for fitting the view.

use std::f64::consts::TAU;

use masatsu::{Piece, Shape, Vec2};

/// An upright box in the scene's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: Vec2::new(f64::INFINITY, f64::INFINITY),
        max: Vec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    pub fn of_shape(shape: &Shape) -> Self {
        Self::EMPTY.with_points(outline(shape, |_| 32).0, 0.0)
    }

    /// Grown to hold a circle of `radius` round each point.
    pub fn with_points(self, points: impl IntoIterator<Item = Vec2>, radius: f64) -> Self {
        let reach = Vec2::new(radius, radius);
        points.into_iter().fold(self, |bounds, point| {
            bounds.union(Self { min: point - reach, max: point + reach })
        })
    }

    /// Grown to hold a body all along its path.
    pub fn with_path(self, path: &[Piece], radius: f64) -> Self {
        let samples = |piece: &Piece| {
            [piece.start, piece.start.midpoint(piece.end), piece.end].map(|t| piece.position_at(t))
        };
        self.with_points(path.iter().flat_map(samples), radius)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The part that is in `other` too, if it has an area.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Vec2::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Vec2::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x < max.x && min.y < max.y).then_some(Self { min, max })
    }

    pub fn holds(self, point: Vec2) -> bool {
        self.with_points([point], 0.0) == self
    }

    pub fn is_empty(self) -> bool {
        self.size().length() == 0.0 || self.min.x > self.max.x
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn area(self) -> f64 {
        self.size().x * self.size().y
    }
}

/// A shape's corners, and whether they close. `sides` says how many a circle of some radius gets.
pub fn outline(shape: &Shape, sides: impl Fn(f64) -> u32) -> (Vec<Vec2>, bool) {
    let arc = |center: Vec2, radius: f64, from: f64, sweep: f64| {
        let count = (f64::from(sides(radius)) * sweep / TAU).ceil().max(2.0);
        let at = |i| center + Vec2::from_angle(from + sweep * f64::from(i) / count) * radius;
        (0..=count as u32).map(at).collect::<Vec<_>>()
    };
    match *shape {
        Shape::Polyline { ref points, .. } => (points.clone(), false),
        Shape::Polygon { ref points, .. } => (points.clone(), true),
        Shape::Circle { center, radius, .. } => {
            let mut points = arc(center, radius, 0.0, TAU);
            points.pop();
            (points, true)
        }
        Shape::Arc { center, radius, degrees: [from, _], .. } => {
            let sweep = shape.sweep_degrees().unwrap_or_default();
            (arc(center, radius, from.to_radians(), sweep.to_radians()), false)
        }
        _ => (Vec::new(), false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_whose_ends_meet_but_for_rounding_is_a_whole_circle() {
        let ring = masatsu::Wall::arc([0.0, 0.0], 1.0, 152.2, 512.2);
        assert!(Bounds::of_shape(ring.shape()).area() > 3.9);
    }
}
