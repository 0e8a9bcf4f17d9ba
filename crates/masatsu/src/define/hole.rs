use crate::error::{bounded_vector, non_negative, positive};
use crate::math::Bounds;
use crate::{Error, Vec2};

/// A round hole. A body sinks at the first moment that its centre is inside and it is slow enough.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Hole {
    pub(crate) center: Vec2,
    pub(crate) radius: f64,
    pub(crate) max_speed: Option<f64>,
    pub(crate) tag: u64,
}

impl Hole {
    /// A hole that takes a body at any speed.
    pub fn new(center: impl Into<Vec2>, radius: f64) -> Self {
        Self { center: center.into(), radius, max_speed: None, tag: 0 }
    }

    /// Sets the speed above which a body skips over it.
    pub const fn max_speed(self, max_speed: f64) -> Self {
        Self { max_speed: Some(max_speed), ..self }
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

    /// Your number.
    pub const fn get_tag(&self) -> u64 {
        self.tag
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::point(self.center).grown(self.radius)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        bounded_vector("center", self.center)?;
        positive("radius", self.radius)?;
        non_negative("max_speed", self.max_speed.unwrap_or(0.0))?;
        Ok(())
    }
}
