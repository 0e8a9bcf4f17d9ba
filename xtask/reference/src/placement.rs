//! Turned and moved copies of a scene.

use crate::{Outline, Relief, Scene, Vector, WallShape, vector};

/// A turn about the origin, and then a move.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// The turn, from +x toward +y.
    pub degrees: f64,
    /// The move.
    pub shift: Vector,
}

impl Placement {
    /// The same scene in the new place.
    ///
    /// # Panics
    ///
    /// If it has a height map, and the turn is not by right angles.
    pub fn of_scene(&self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        let place = |point: &mut Vector| *point = turned(*point, self.degrees) + self.shift;
        for body in &mut scene.bodies {
            place(&mut body.position);
            body.velocity = turned(body.velocity, self.degrees);
            body.force = turned(body.force, self.degrees);
            body.drive.iter_mut().for_each(|it| it.velocity = turned(it.velocity, self.degrees));
            let level_spin = turned(vector(body.spin[0], body.spin[1]), self.degrees);
            body.spin = [level_spin.x, level_spin.y, body.spin[2]];
        }
        for wall in &mut scene.walls {
            if let Some(motion) = &mut wall.motion {
                place(&mut motion.pivot);
                motion.velocity = turned(motion.velocity, self.degrees);
            }
            match &mut wall.shape {
                WallShape::Polyline { points, .. } => points.iter_mut().for_each(place),
                WallShape::Circle { center, .. } => place(center),
                WallShape::Arc { center, degrees, .. } => {
                    place(center);
                    *degrees = degrees.map(|end| (end + self.degrees).rem_euclid(360.0));
                }
            }
        }
        self.place_relief(&mut scene.floor.relief);
        scene.floor.velocity = turned(scene.floor.velocity, self.degrees);
        for zone in &mut scene.zones {
            zone.relief.iter_mut().for_each(|relief| self.place_relief(relief));
            zone.velocity = zone.velocity.map(|velocity| turned(velocity, self.degrees));
        }
        let zones = scene.zones.iter_mut().map(|zone| &mut zone.outline);
        for outline in zones.chain(scene.holes.iter_mut().map(|hole| &mut hole.outline)) {
            match outline {
                Outline::Polygon { points } => points.iter_mut().for_each(place),
                Outline::Circle { center, .. } => place(center),
            }
        }
        scene
    }

    fn place_relief(&self, relief: &mut Relief) {
        match relief {
            Relief::Slope(slope) => *slope = turned(*slope, self.degrees),
            Relief::Heights(heights) => {
                assert!(self.degrees % 90.0 == 0.0, "a height map is square to the axes");
                for _ in 0..(self.degrees / 90.0).rem_euclid(4.0) as usize {
                    *heights = heights.quarter_turned();
                }
                heights.min += self.shift;
                heights.max += self.shift;
            }
        }
    }

    /// Where a point of the copy lies in the original.
    pub fn undo(&self, point: Vector) -> Vector {
        turned(point - self.shift, -self.degrees)
    }
}

fn turned(original: Vector, degrees: f64) -> Vector {
    let axis = Vector::from_degrees(degrees);
    axis * original.x + axis.left() * original.y
}
