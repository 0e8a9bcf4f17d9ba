//! Where a rigid thing stands, and how it moves.

use super::parabola::Parabola;
use crate::vec2::Vec2;

/// A turn about the origin, and then a shift. See [`World::wall_pose`](crate::World::wall_pose).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// In radians, from +x toward +y.
    pub angle: f64,
    /// Where the origin goes.
    pub shift: Vec2,
}

impl Pose {
    /// Where `point` goes.
    pub fn place(&self, point: impl Into<Vec2>) -> Vec2 {
        self.turn(point.into()) + self.shift
    }

    pub(crate) fn turn(&self, vector: Vec2) -> Vec2 {
        turned(vector, self.angle)
    }

    /// The point that goes to `point`.
    pub(crate) fn undo(&self, point: Vec2) -> Vec2 {
        turned(point - self.shift, -self.angle)
    }

    /// This one, and then `next`.
    pub(crate) fn then(&self, next: &Self) -> Self {
        Self { angle: self.angle + next.angle, shift: next.place(self.shift) }
    }
}

#[inline(never)]
pub(crate) fn turned(vector: Vec2, angle: f64) -> Vec2 {
    vector + turning(vector, angle)
}

/// What a turn adds to `vector`, with all its digits however slight the turn.
fn turning(vector: Vec2, angle: f64) -> Vec2 {
    let half = Vec2::from_angle(0.5 * angle);
    (vector.perp() * half.x - vector * half.y) * (2.0 * half.y)
}

/// Axes that lie on the floor's at time 0, and turn steadily about a pivot that moves steadily.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    pub velocity: Vec2,
    pub pivot: Vec2,
    pub spin: f64,
}

impl Frame {
    /// Of its point that is at `point` at time 0.
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.pivot).perp() * self.spin
    }

    /// The size of its velocities within `radius` of `center`.
    pub fn speed_near(&self, center: Vec2, radius: f64) -> f64 {
        self.velocity_at(center).magnitude() + self.spin.abs() * radius
    }

    pub fn pose_at(&self, t: f64) -> Pose {
        let angle = self.spin * t;
        Pose { angle, shift: self.velocity * t - turning(self.pivot, angle) }
    }

    /// The same motion, with its time 0 moved to `t`.
    pub fn advanced(&self, t: f64) -> Self {
        Self { pivot: self.pivot + self.velocity * t, ..*self }
    }

    /// How `path` starts, as seen from it.
    pub fn view(&self, path: &Parabola) -> Parabola {
        let (arm, velocity) = (path.position - self.pivot, path.velocity - self.velocity);
        let inertial = (velocity.perp() * 2.0 + arm * self.spin) * self.spin;
        Parabola {
            position: path.position,
            velocity: velocity - arm.perp() * self.spin,
            acceleration: path.acceleration - inertial,
        }
    }

    /// How far it sees a thing move that goes from `start` by `travel` over the floor in time `t`.
    pub fn view_travel(&self, start: Vec2, travel: Vec2, t: f64) -> Vec2 {
        let ahead = travel - self.velocity * t;
        ahead + turning(start - self.pivot + ahead, -self.spin * t)
    }
}
