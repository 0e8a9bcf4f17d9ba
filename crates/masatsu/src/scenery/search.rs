//! Finding what is where.

use alloc::vec::Vec;

use super::{Feature, Scenery};
use crate::collide::{Element, Seeker};
use crate::define::Layers;
use crate::math::{Bounds, Parabola, larger, smaller};
use crate::vec2::Vec2;

impl Scenery {
    /// False only if nothing's box meets `area`.
    #[inline]
    pub fn may_meet(&self, area: &Bounds) -> bool {
        self.tree.may_meet(area)
    }

    /// Calls `found` with everything whose box meets `area`, in no promised order.
    #[inline]
    pub fn visit(&self, area: &Bounds, found: impl FnMut(Feature)) {
        self.tree.visit(area, f64::INFINITY, found);
    }

    #[inline]
    pub fn search(&self, seeker: &mut impl Seeker<Feature>) {
        self.tree.search(seeker);
    }

    /// Calls `found` with each wall part in `area` that `layers` collides with.
    pub fn visit_walls(
        &self,
        area: &Bounds,
        layers: Layers,
        found: impl FnMut(u32, u32, &Element),
    ) {
        self.visit(area, self.only_walls(layers, found));
    }

    /// The same for those within `reach` of `center`, and perhaps others.
    pub fn visit_walls_near(
        &self,
        center: Vec2,
        reach: f64,
        layers: Layers,
        found: impl FnMut(u32, u32, &Element),
    ) {
        self.tree.visit(&Bounds::point(center).grown(reach), reach, self.only_walls(layers, found));
    }

    fn only_walls(
        &self,
        layers: Layers,
        mut found: impl FnMut(u32, u32, &Element),
    ) -> impl FnMut(Feature) {
        move |feature| {
            if let Feature::Wall { wall, part } = feature
                && self.walls[wall].wall.layers.meets(layers)
            {
                found(wall, part, self.element(wall, part));
            }
        }
    }

    /// How far a disc reaches into the face of the wall that it overlaps most, or zero.
    pub fn wall_depth(&self, center: Vec2, radius: f64, layers: Layers) -> f64 {
        let mut depth = 0.0;
        self.visit_walls_near(center, radius, layers, |wall, part, element| {
            let nearest = element.nearest(center);
            if !nearest.at_end && self.stops(wall, part, center, radius) {
                depth = larger(depth, radius - nearest.distance);
            }
        });
        depth
    }

    /// Whether a wall that would stop a disc crosses the straight way of its centre.
    pub fn is_wall_between(&self, [from, to]: [Vec2; 2], radius: f64, layers: Layers) -> bool {
        let mut is_crossed = false;
        self.visit_walls(&Bounds::around([from, to]), layers, |wall, part, element| {
            is_crossed |= element.lies_between(from, to) && self.stops(wall, part, from, radius);
        });
        is_crossed
    }

    /// The zones that hold `point`, by slot.
    pub fn zones_at(&self, point: Vec2) -> Vec<u32> {
        let mut zones = Vec::new();
        self.visit(&Bounds::point(point), |feature| {
            if let Feature::Zone(zone) = feature
                && self.zones[zone].region.contains(point)
            {
                zones.push(zone);
            }
        });
        crate::sort::ascending(&mut zones);
        zones
    }

    /// How much of a finite `duration` passes before `path` first crosses the edge of a zone.
    pub fn time_to_edge(&self, path: &Parabola, duration: f64) -> f64 {
        let (mut time, cuts) = (duration, &mut Vec::new());
        if !self.zones.is_empty() {
            let area = path.bounds(duration);
            self.visit(&area, |feature| {
                if let Feature::Zone(zone) = feature
                    && let region = self.region(zone)
                    && !region.surely_holds(&area)
                {
                    let inside = region.contains(path.position);
                    let crossing = region.next_crossing(path, duration, inside, None, 0.0, cuts);
                    time = smaller(time, crossing.unwrap_or(duration));
                }
            });
        }
        time
    }

    /// A box round the walls, zones, holes and the floor's height map, if there are any.
    pub fn extent(&self) -> Option<Bounds> {
        let grid = self.floor.get_heights().map(|it| Bounds { min: it.min(), max: it.max() });
        self.tree.bounds().into_iter().chain(grid).reduce(Bounds::union)
    }
}
