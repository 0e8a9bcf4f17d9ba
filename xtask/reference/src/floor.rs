//! What lies under a point: a surface, and perhaps a hole.

use crate::piece::sides;
use crate::{Outline, Scene, Surface, Vector};

impl Scene {
    /// Outlines are `margin` thick, so that rounding opens no crack along a seam.
    pub(crate) fn surface_at(&self, point: Vector, margin: f64) -> Surface {
        let topmost = self.zones.iter().rev().find(|zone| {
            zone.friction.or(zone.rolling_friction).or(zone.spin_friction).is_some()
                && zone.outline.holds(point, margin)
        });
        topmost.map_or(self.floor, |zone| Surface {
            friction: zone.friction.unwrap_or(self.floor.friction),
            rolling_friction: zone.rolling_friction.unwrap_or(self.floor.rolling_friction),
            spin_friction: zone.spin_friction.unwrap_or(self.floor.spin_friction),
        })
    }

    /// The hole that takes a body which is here at this velocity.
    pub(crate) fn hole_for(&self, point: Vector, velocity: Vector) -> Option<usize> {
        self.holes.iter().position(|hole| {
            (point - hole.center).length() <= hole.radius
                && hole.max_speed.is_none_or(|most| velocity.length() <= most)
        })
    }
}

impl Outline {
    fn holds(&self, point: Vector, margin: f64) -> bool {
        match self {
            Self::Circle { center, radius } => (point - *center).length() <= radius + margin,
            Self::Polygon { points } => {
                let mut is_inside = false;
                for side in sides(points) {
                    let away = point - side.nearest(point).point;
                    if away.dot(away) <= margin * margin {
                        return true;
                    }
                    let (start, end) = (side.ends()[0], side.ends()[1]);
                    let spans = (start.y > point.y) != (end.y > point.y);
                    let is_ahead = ((end - start).cross(point - start) > 0.0) == (end.y > start.y);
                    is_inside ^= spans && is_ahead;
                }
                is_inside
            }
        }
    }
}
