//! Turned and moved copies of a scene.

use crate::{Outline, Scene, Vector, WallShape, vector};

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
    pub fn of_scene(&self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        let place = |point: &mut Vector| *point = turned(*point, self.degrees) + self.shift;
        for body in &mut scene.bodies {
            place(&mut body.position);
            body.velocity = turned(body.velocity, self.degrees);
            let level_spin = turned(vector(body.spin[0], body.spin[1]), self.degrees);
            body.spin = [level_spin.x, level_spin.y, body.spin[2]];
        }
        for wall in &mut scene.walls {
            match &mut wall.shape {
                WallShape::Polyline { points, .. } => points.iter_mut().for_each(place),
                WallShape::Circle { center, .. } => place(center),
                WallShape::Arc { center, degrees, .. } => {
                    place(center);
                    *degrees = degrees.map(|end| (end + self.degrees).rem_euclid(360.0));
                }
            }
        }
        for zone in &mut scene.zones {
            match &mut zone.outline {
                Outline::Polygon { points } => points.iter_mut().for_each(place),
                Outline::Circle { center, .. } => place(center),
            }
        }
        scene.holes.iter_mut().for_each(|hole| place(&mut hole.center));
        scene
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
