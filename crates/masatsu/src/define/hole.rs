use super::shape::collect;
use crate::{Pose, Shape, Vec2};

/// A round hole. A body sinks at the first moment that its centre is inside and it is slow enough.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Hole {
    pub(crate) center: Vec2,
    pub(crate) radius: f64,
    pub(crate) max_speed: Option<f64>,
    pub(crate) lip: bool,
    pub(crate) tag: u64,
}

impl Hole {
    /// A hole that takes a body at any speed.
    pub fn new(center: impl Into<Vec2>, radius: f64) -> Self {
        Self { center: center.into(), radius, max_speed: None, lip: false, tag: 0 }
    }

    /// Sets the speed above which a body skips over it.
    pub const fn max_speed(self, max_speed: f64) -> Self {
        Self { max_speed: Some(max_speed), ..self }
    }

    /// Gives it a lip. Its top speed is then `max_speed`·(1 − δ²/radius²) for a body whose line of
    /// entry passes δ from its centre.
    pub const fn lip(self, lip: bool) -> Self {
        Self { lip, ..self }
    }

    /// Sets a number of your own, which the engine only keeps.
    pub const fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Its centre.
    pub const fn center(&self) -> Vec2 {
        self.center
    }

    /// Its radius.
    pub const fn radius(&self) -> f64 {
        self.radius
    }

    /// The speed above which a body skips over it, if set.
    pub const fn get_max_speed(&self) -> Option<f64> {
        self.max_speed
    }

    /// Whether it has a lip.
    pub const fn has_lip(&self) -> bool {
        self.lip
    }

    /// Your number.
    pub const fn get_tag(&self) -> u64 {
        self.tag
    }
}

/// A hole of any outline, such as water. It is a type of its own because a [`Hole`] is `Copy`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ShapedHole {
    pub(crate) shape: Shape,
    pub(crate) max_speed: Option<f64>,
    pub(crate) lip: bool,
    pub(crate) tag: u64,
}

impl ShapedHole {
    /// One that takes a body at any speed. Its inside is by the even-odd rule.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self {
            shape: Shape::Polygon { points: collect(points) },
            max_speed: None,
            lip: false,
            tag: 0,
        }
    }

    /// Sets the speed above which a body skips over it.
    pub fn max_speed(self, max_speed: f64) -> Self {
        Self { max_speed: Some(max_speed), ..self }
    }

    /// Gives it a [lip](Hole::lip), which only a round one may have.
    pub fn lip(self, lip: bool) -> Self {
        Self { lip, ..self }
    }

    /// Sets a number of your own, which the engine only keeps.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Its outline: a polygon or a circle.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The speed above which a body skips over it, if set.
    pub fn get_max_speed(&self) -> Option<f64> {
        self.max_speed
    }

    /// Whether it has a lip.
    pub fn has_lip(&self) -> bool {
        self.lip
    }

    /// Your number.
    pub fn get_tag(&self) -> u64 {
        self.tag
    }

    /// The same hole, turned and moved.
    pub fn posed(&self, pose: Pose) -> Self {
        Self { shape: self.shape.posed(pose), ..*self }
    }
}

impl From<Hole> for ShapedHole {
    fn from(Hole { center, radius, max_speed, lip, tag }: Hole) -> Self {
        Self { shape: Shape::Circle { center, radius }, max_speed, lip, tag }
    }
}
