//! One straight or round part of an area's outline.

use super::element::Segment;
use crate::vec2::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edge {
    Line(Segment),
    Circle { center: Vec2, radius: f64 },
}

impl Edge {
    pub fn distance(&self, point: Vec2) -> f64 {
        match self {
            Self::Line(line) => line.nearest(point).distance,
            Self::Circle { center, radius } => (point.distance(*center) - radius).abs(),
        }
    }

    /// A unit vector across it, near `point`: outward from a circle.
    pub fn normal(&self, point: Vec2) -> Vec2 {
        match self {
            Self::Line(line) => line.direction.perp(),
            Self::Circle { center, .. } => (point - *center).normalize_or_zero(),
        }
    }

    /// How sharply it bends away from that normal.
    pub fn curvature(&self) -> f64 {
        match self {
            Self::Line(_) => 0.0,
            Self::Circle { radius, .. } => 1.0 / radius,
        }
    }

    /// Of a `point` that is beside it, and not past an end.
    pub fn nearest_point(&self, point: Vec2) -> Vec2 {
        match self {
            Self::Line(Segment { ends: [start, _], direction, .. }) => {
                *start + *direction * (point - *start).dot(*direction)
            }
            Self::Circle { center, radius } => *center + self.normal(point) * *radius,
        }
    }
}
