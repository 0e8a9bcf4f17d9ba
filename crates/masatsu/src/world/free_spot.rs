//! The nearest place with room for a body.
//!
//! It is the nearest point of some obstacle's [`Outline`], or a point where two of them cross.

use alloc::vec::Vec;

use super::World;
use super::edit_bodies::check_position;
use crate::collide::{Element, Outline};
use crate::define::Body;
use crate::error::Error;
use crate::handle::BodyId;
use crate::math::tolerance::{EASED, SKIN, TOUCHING};
use crate::math::{Bounds, NONE};
use crate::pair::Pair;
use crate::vec2::Vec2;

/// In pairs of outlines: the work allowed, which is enough for some 3,000 bodies.
const WORK: usize = 20_000_000;
/// What it costs to try a place.
const TRIAL_WORK: usize = 40;
/// The times that the search widens, from a quarter of a radius to beyond any position.
const DOUBLINGS: u32 = 32;

impl World {
    /// The nearest place to a body's position at which it could be added, with no wall in between.
    /// A body to `ignore`, such as one that is about to be placed, takes up no room.
    ///
    /// ```
    /// # use masatsu::*;
    /// let mut world = World::new(Surface::default())?;
    /// world.add_body(Body::disc(1.0))?;
    /// let spot = world.free_spot(Body::disc(0.5).at([0.0, 0.25]), None)?;
    /// assert_eq!(spot, Vec2::new(0.0, 1.5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn free_spot(&self, body: Body, ignore: Option<BodyId>) -> Result<Vec2, Error> {
        body.check()?;
        check_position(body.position, body.radius)?;
        let ignore = ignore.map_or(Ok(NONE), |body| self.bodies.find(body).map(|_| body.index))?;
        let mut search =
            Search { world: self, body, ignore, best: None, reach: 0.25 * body.radius, work: 0 };
        search.try_place(body.position, TOUCHING);
        for _ in 0..DOUBLINGS {
            if search.best.is_some() || search.work > WORK {
                break;
            }
            search.reach *= 2.0;
            search.try_outlines();
        }
        search.best.ok_or(Error::NoRoom { position: body.position })
    }
}

struct Search<'a> {
    world: &'a World,
    body: Body,
    ignore: u32,
    best: Option<Vec2>,
    /// Only a place nearer than this is of use.
    reach: f64,
    work: usize,
}

/// An outline, and the part of a wall that it belongs to, if not to a body.
struct Limit {
    outline: Outline,
    element: Option<Element>,
}

impl Limit {
    /// Whether a disc at a place on the outline does touch. A wall's outlines run on beyond that.
    fn holds(&self, place: Vec2, radius: f64) -> bool {
        self.element.is_none_or(|it| (it.nearest(place).distance - radius).abs() <= SKIN * radius)
    }
}

impl Search<'_> {
    fn try_place(&mut self, place: Vec2, allowed: f64) {
        let Body { position, radius, properties, .. } = self.body;
        let (distance, layers) = (place.distance(position), properties.layers);
        if distance < self.reach {
            self.work += TRIAL_WORK;
            let collides = |other| layers.meets(other);
            if self.world.find_room(place, radius, self.ignore, allowed, &collides).is_ok()
                && check_position(place, radius).is_ok()
                && !self.world.scenery.is_wall_between(
                    [position, place],
                    radius,
                    layers,
                    self.world.clock.now,
                )
            {
                (self.best, self.reach) = (Some(place), distance);
            }
        }
    }

    fn try_outlines(&mut self) {
        let Body { position, radius, .. } = self.body;
        let (limits, slack) = (self.limits(), EASED * radius);
        for limit in &limits {
            let place = limit.outline.nearest(position);
            if self.work <= WORK && limit.holds(place, radius) {
                self.try_place(place, EASED);
            }
        }
        for (at, first) in limits.iter().enumerate() {
            if self.work > WORK || first.outline.nearest(position).distance(position) >= self.reach
            {
                continue;
            }
            self.work += limits.len() - at;
            for second in &limits[at + 1..] {
                for place in first.outline.crossings(second.outline, slack).into_iter().flatten() {
                    let is_near = (place - position).length_squared() < self.reach * self.reach;
                    if is_near && first.holds(place, radius) && second.holds(place, radius) {
                        self.try_place(place, EASED);
                    }
                }
            }
        }
    }

    /// Those of all that is within reach, in an order that owes nothing to the grid or the tree.
    fn limits(&self) -> Vec<Limit> {
        let World { bodies, scenery, broad_phase, clock, .. } = self.world;
        let Body { position, radius, properties, .. } = self.body;
        let area = Bounds::point(position).grown(radius + self.reach);
        let (mut near, mut parts, mut limits) = (Vec::new(), Vec::new(), Vec::new());
        broad_phase.near(&area, &mut near);
        crate::sort::ascending(&mut near);
        for body in near {
            let piece = bodies.piece(body);
            let (center, radius) = (piece.position(clock.now), radius + piece.radius);
            if body != self.ignore
                && piece.layers.meets(properties.layers)
                && center.distance(position) < radius + self.reach
            {
                if center.distance(position) + self.reach < radius {
                    // This body alone covers all that is within reach.
                    return Vec::new();
                }
                limits.push(Limit { outline: Outline::Circle { center, radius }, element: None });
            }
        }
        scenery.visit_walls(&area, properties.layers, clock.now, |wall, part, _| {
            parts.push(Pair::of_wall(NONE, wall, part));
        });
        crate::sort::ascending(&mut parts);
        for Pair { other: wall, part, .. } in parts {
            let element = scenery.element_at(wall, part, clock.now);
            Outline::round(&element, radius, |outline| {
                limits.push(Limit { outline, element: Some(element) })
            });
        }
        limits
    }
}
