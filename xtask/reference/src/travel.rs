//! Where a moving wall is, and how fast it goes.

use crate::{Vector, WallMotion};

/// A wall's motion, on one of its legs out or back. A step never spans two legs.
#[derive(Clone, Copy)]
pub struct Travel {
    motion: WallMotion,
    leg: u32,
}

impl Travel {
    pub fn new(motion: WallMotion) -> Self {
        Self { motion, leg: 0 }
    }

    /// When this leg ends. Infinite if the wall never reverses.
    pub fn reversal(&self) -> f64 {
        self.motion.reverse_every.map_or(f64::INFINITY, |leg| leg * f64::from(self.leg + 1))
    }

    /// Starts the next leg, if this one has ended but for rounding.
    pub fn catch_up(&mut self, time: f64) {
        self.leg += u32::from(time >= self.reversal() * (1.0 - 1e-14));
    }

    fn is_returning(&self) -> bool {
        self.leg % 2 == 1
    }

    /// The τ of a scene file.
    fn progress(&self, time: f64) -> f64 {
        match self.motion.reverse_every {
            Some(_) if self.is_returning() => self.reversal() - time,
            Some(leg) => time - leg * f64::from(self.leg),
            None => time,
        }
    }

    /// Where a point of the wall's shape has been taken.
    pub fn placing(&self, time: f64) -> impl Fn(Vector) -> Vector + use<> {
        let (WallMotion { velocity, pivot, spin, .. }, progress) =
            (self.motion, self.progress(time));
        let (sine, cosine) = (spin * progress).sin_cos();
        move |point| {
            let arm = point - pivot;
            pivot + arm * cosine + arm.left() * sine + velocity * progress
        }
    }

    /// The velocity of the wall's point that is now at `place`.
    pub fn velocity_at(&self, place: Vector, time: f64) -> Vector {
        let WallMotion { velocity, pivot, spin, .. } = self.motion;
        let outward = velocity + (place - pivot - velocity * self.progress(time)).left() * spin;
        if self.is_returning() { -outward } else { outward }
    }

    /// The greatest speed of any of its points within `reach` of a place.
    pub fn speed_near(&self, place: Vector, reach: f64, time: f64) -> f64 {
        self.velocity_at(place, time).length() + self.motion.spin.abs() * reach
    }
}
