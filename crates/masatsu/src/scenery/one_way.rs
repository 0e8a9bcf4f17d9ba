//! Walls that stop only what comes from one side.
//!
//! No state is kept. A disc is passing through for as long as it overlaps any part of the wall, and
//! until it is clear the whole wall lets it be.

use super::{BuiltWall, Scenery};
use crate::collide::{Element, Touch};
use crate::define::Layers;
use crate::math::tolerance::{HEAD_ON, PASSING};
use crate::math::{Instant, Parabola};
use crate::vec2::Vec2;

impl Scenery {
    /// Whether a part of a wall is solid to a disc where it stands at `time`.
    #[inline]
    pub fn stops(&self, wall: u32, part: u32, center: Vec2, radius: f64, time: Instant) -> bool {
        self.stops_unmoved(wall, part, self.walls[wall].unmoved(center, time), radius)
    }

    /// The same at an [unmoved](BuiltWall::unmoved) place.
    #[inline]
    pub fn stops_unmoved(&self, wall: u32, part: u32, center: Vec2, radius: f64) -> bool {
        !self.wall(wall).one_way
            || (self.walls[wall].faces(part as usize, center) && !self.passes(wall, center, radius))
    }

    fn passes(&self, wall: u32, center: Vec2, radius: f64) -> bool {
        let is_deep = |it: &Element| it.nearest(center).distance < (1.0 - PASSING) * radius;
        if self.travel(wall).is_some() {
            return self.walls[wall].elements.iter().any(is_deep);
        }
        let mut overlaps = false;
        self.visit_fixed_walls(center, radius, Layers::ALL, |other, _, element| {
            overlaps |= other == wall && is_deep(element);
        });
        overlaps
    }

    /// The first touch that stops a disc, of those that `search` finds along an unmoved path. It is given
    /// what is left of the path, and how long has passed.
    #[inline(never)]
    pub fn first_stop(
        &self,
        [wall, part]: [u32; 2],
        path: &Parabola,
        radius: f64,
        duration: f64,
        search: &dyn Fn(&Parabola, f64) -> Option<Touch>,
    ) -> Option<Touch> {
        let element = self.element(wall, part);
        let end = path.finite_duration(duration, 2.0 * element.magnitude() + radius);
        let mut from = 0.0;
        loop {
            let touch = search(&path.advanced(from), from)?;
            let time = from + touch.time;
            if self.stops_unmoved(wall, part, path.position_at(time), radius) {
                return Some(Touch { time, ..touch });
            }
            // It must get clear and turn toward the wall before it can touch again.
            from = element.next_turn(path, time, end)?;
        }
    }
}

impl BuiltWall {
    /// Whether `point` is on the side of a part from which the wall stops things.
    fn faces(&self, part: usize, point: Vec2) -> bool {
        let nearest = self.elements[part].nearest(point);
        let left = match (self.elements[part], self.elements[0]) {
            (Element::Segment(segment), _) if nearest.at_end => {
                // At a corner, the two faces' normals together tell the sides apart.
                let side = usize::from(nearest.normal.dot(segment.direction) > 0.0);
                let count = self.elements.len();
                match self.elements[(part + [count - 1, 1][side]) % count] {
                    Element::Segment(next) if next.ends[1 - side] == segment.ends[side] => {
                        (segment.direction + next.direction).perp()
                    }
                    _ => segment.direction.perp(),
                }
            }
            (Element::Segment(segment), _) => segment.direction.perp(),
            (_, Element::Arc(arc)) => {
                (arc.center - (point - nearest.normal * nearest.distance)) / arc.radius
            }
            _ => Vec2::ZERO,
        };
        nearest.normal.dot(left) > HEAD_ON
    }
}
