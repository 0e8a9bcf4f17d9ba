use crate::error::{Error, bounded, bounded_vector, positive};
use crate::math::Frame;
use crate::vec2::Vec2;

/// How a wall slides and turns. Nothing slows it.
///
/// After a time τ the wall is turned by `spin`·τ about `pivot`, and then moved by `velocity`·τ.
/// τ counts from when the wall is added, or its motion is changed.
///
/// ```
/// # use masatsu::*;
/// let mut world = World::with_gravity(Surface::new(1.0), 1.0)?;
/// let stroke = WallMotion::new().velocity([1.0, 0.0]).reverse_every(0.5);
/// world.add_wall(Wall::segment([0.0, -1.0], [0.0, 1.0]).motion(stroke))?;
/// let puck = world.add_body(Body::disc(0.25).at([0.5, 0.0]).restitution(1.0))?;
/// world.run()?;
/// assert_eq!(world.body(puck)?.position(), Vec2::new(2.5, 0.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct WallMotion {
    pub(crate) frame: Frame,
    pub(crate) reverse_every: Option<f64>,
}

impl WallMotion {
    /// One that stands still until it is given a velocity or a spin.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how it slides.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { frame: Frame { velocity: velocity.into(), ..self.frame }, ..self }
    }

    /// Sets the place on the floor that it starts to turn about. The default is the origin.
    pub fn pivot(self, pivot: impl Into<Vec2>) -> Self {
        Self { frame: Frame { pivot: pivot.into(), ..self.frame }, ..self }
    }

    /// Sets how fast it turns, in radians per unit time from +x toward +y.
    pub fn spin(self, spin: f64) -> Self {
        Self { frame: Frame { spin, ..self.frame }, ..self }
    }

    /// Makes τ run from 0 to `time` and back, again and again.
    pub fn reverse_every(self, time: impl Into<Option<f64>>) -> Self {
        Self { reverse_every: time.into(), ..self }
    }

    /// How it slides, on the way out.
    pub fn get_velocity(&self) -> Vec2 {
        self.frame.velocity
    }

    /// What it starts to turn about.
    pub fn get_pivot(&self) -> Vec2 {
        self.frame.pivot
    }

    /// How fast it turns, on the way out.
    pub fn get_spin(&self) -> f64 {
        self.frame.spin
    }

    /// How long it goes each way, if it turns back.
    pub fn get_reverse_every(&self) -> Option<f64> {
        self.reverse_every
    }

    pub(crate) fn is_still(&self) -> bool {
        self.frame.velocity == Vec2::ZERO && self.frame.spin == 0.0
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        bounded_vector("motion.velocity", self.frame.velocity)?;
        bounded_vector("motion.pivot", self.frame.pivot)?;
        bounded("motion.spin", self.frame.spin)?;
        positive("motion.reverse_every", self.reverse_every.unwrap_or(1.0))?;
        Ok(())
    }
}
