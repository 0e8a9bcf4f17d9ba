//! The arithmetic of one step of the law.
//!
//! A speed s falls to s − a·dt, or to zero after s/a. The fraction kept scales the velocity, and
//! the body moves at the mean of its first and last velocities for as long as it moves.

use super::real::{Coordinates, Real};

/// A length as `scale × scaled`, so that it holds where its square would overflow or underflow.
pub(super) struct Length<T> {
    pub scale: T,
    pub scaled: T,
}

impl<T: Real> Length<T> {
    /// `None` unless the vector is finite.
    #[inline]
    pub fn of([x, y]: [T; 2]) -> Option<Self> {
        let square = x * x + y * y;
        if (square >= T::SMALLEST_SQUARE && square <= T::MAX) || (x == T::ZERO && y == T::ZERO) {
            Some(Self { scale: T::ONE, scaled: square.square_root() })
        } else {
            Self::of_extreme(x, y)
        }
    }

    #[cold]
    fn of_extreme(x: T, y: T) -> Option<Self> {
        let scale = if x.magnitude() > y.magnitude() { x.magnitude() } else { y.magnitude() };
        let (x, y) = (x / scale, y / scale);
        let scaled = (x * x + y * y).square_root();
        scaled.finite().then_some(Self { scale, scaled })
    }
}

/// What every body shares in a step of one length.
#[derive(Clone, Copy)]
pub struct Step<T> {
    pub dt: T,
    /// The speed lost by a body that does not stop.
    pub loss: T,
    /// One over the deceleration: infinite on a floor with no friction.
    pub time_per_speed: T,
}

impl<T: Real> Step<T> {
    #[inline]
    pub(super) fn new(deceleration: f64, time_per_speed: f64, dt: T) -> Self {
        // An infinite step would make NaN out of a zero deceleration or coordinate.
        let dt = match dt {
            dt if dt > T::MAX => T::MAX,
            dt if dt > T::ZERO => dt,
            _ => T::ZERO,
        };
        let loss = T::from_f64(deceleration) * dt;
        Self { dt, loss, time_per_speed: T::from_f64(time_per_speed) }
    }

    /// NaN for a body at rest on a floor with no friction.
    #[inline]
    pub(super) fn stopping_time(self, speed: &Length<T>) -> T {
        speed.scaled * self.time_per_speed * speed.scale
    }

    #[inline]
    pub(super) fn advance(self, position: [T; 2], velocity: [T; 2]) -> ([T; 2], [T; 2]) {
        let Some(speed) = Length::of(velocity) else { return (position, velocity) };
        let loss = if speed.scale == T::ONE { self.loss } else { self.loss / speed.scale };
        let stop = self.stopping_time(&speed);
        let time = if stop < self.dt { stop } else { self.dt };
        // Either test alone could leave a speed of one rounding error.
        let moving = self.dt < stop && loss < speed.scaled;
        let kept = if moving { (speed.scaled - loss) / speed.scaled } else { T::ZERO };
        let travel = time * (T::HALF + T::HALF * kept);
        let ([x, y], [vx, vy]) = (position, velocity);
        let slowed = if moving { [vx * kept, vy * kept] } else { [T::ZERO; 2] };
        ([x + vx * travel, y + vy * travel], slowed)
    }

    #[inline(never)]
    pub(super) fn advance_each<V: Coordinates<T>>(self, positions: &mut [V], velocities: &mut [V]) {
        for (position, velocity) in positions.iter_mut().zip(velocities) {
            let (moved, slowed) = self.advance(position.to_xy(), velocity.to_xy());
            (*position, *velocity) = (V::from_xy(moved), V::from_xy(slowed));
        }
    }
}
