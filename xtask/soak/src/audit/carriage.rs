//! Where a wall stands, by the audit's own account of its motion, and how a path looks from it.

use std::f64::consts::TAU;

use masatsu::{Vec2, WallMotion};

use super::clearance::{Curve, Parabola};

/// The most that a wall turns during one `Seen`, in radians.
const LONGEST_TURN: f64 = 0.5;

/// A turn about the origin, and then a shift.
#[derive(Clone, Copy)]
pub struct Frame {
    axis: Vec2,
    shift: Vec2,
}

impl Frame {
    const UNMOVED: Self = Self { axis: Vec2::new(1.0, 0.0), shift: Vec2::ZERO };

    pub fn place(&self, point: Vec2) -> Vec2 {
        turned(point, self.axis) + self.shift
    }

    pub fn undo(&self, point: Vec2) -> Vec2 {
        let offset = point - self.shift;
        Vec2::new(offset.dot(self.axis), self.axis.perp_dot(offset))
    }
}

fn turned(vector: Vec2, axis: Vec2) -> Vec2 {
    axis * vector.x + axis.perp() * vector.y
}

/// A wall's present motion, and where and when that began.
#[derive(Clone, Copy)]
pub struct Carriage {
    motion: Option<WallMotion>,
    origin: Frame,
    since: f64,
}

impl Carriage {
    pub fn new(motion: Option<WallMotion>, time: f64) -> Self {
        Self { motion, origin: Frame::UNMOVED, since: time }
    }

    pub fn set_motion(&mut self, motion: Option<WallMotion>, time: f64) {
        if motion != self.motion {
            *self = Self { motion, origin: self.frame_at(time), since: time };
        }
    }

    pub fn moves(&self) -> bool {
        self.motion.is_some()
    }

    /// The time after which it goes through the same places again. Infinite if it never does.
    pub fn period(&self) -> f64 {
        match self.motion {
            None => 0.0,
            Some(motion) if motion.get_velocity() == Vec2::ZERO && self.leg().is_none() => {
                TAU / motion.get_spin().abs()
            }
            Some(_) => 2.0 * self.leg().unwrap_or(f64::INFINITY),
        }
    }

    pub fn frame_at(&self, time: f64) -> Frame {
        let Some(motion) = self.motion else { return self.origin };
        let (progress, pivot) = (self.progress(time).0, motion.get_pivot());
        let axis = Vec2::from_angle(motion.get_spin() * progress);
        Frame {
            axis: turned(self.origin.axis, axis),
            shift: pivot
                + turned(self.origin.shift - pivot, axis)
                + motion.get_velocity() * progress,
        }
    }

    /// The velocity of the wall's point at `place`, just before `time` and just after. They differ
    /// where it reverses.
    pub fn velocities_at(&self, place: Vec2, time: f64) -> [Vec2; 2] {
        let motion = self.motion.unwrap_or_default();
        let arm = place - motion.get_pivot() - motion.get_velocity() * self.progress(time).0;
        let forward = motion.get_velocity() + arm.perp() * motion.get_spin();
        let moment = 1e-13 * time;
        [(time - moment).max(self.since), time + moment].map(|it| forward * self.progress(it).1)
    }

    /// τ, and whether it is rising (1) or falling (-1).
    fn progress(&self, time: f64) -> (f64, f64) {
        let age = time - self.since;
        let Some(leg) = self.leg() else { return (age, 1.0) };
        let phase = age.rem_euclid(2.0 * leg);
        if phase < leg { (phase, 1.0) } else { (2.0 * leg - phase, -1.0) }
    }

    fn leg(&self) -> Option<f64> {
        self.motion?.get_reverse_every()
    }

    /// A path as the wall sees it, in parts between which it reverses or has turned far.
    pub fn view(&self, path: Parabola) -> impl Iterator<Item = Seen<'_>> {
        let spin = self.motion.map_or(0.0, |motion| motion.get_spin().abs());
        let mut next = Some(path.start());
        std::iter::from_fn(move || {
            let from = next?;
            let reversal = self.leg().map_or(f64::INFINITY, |leg| {
                let soonest = self.since + leg * (((from - self.since) / leg).floor() + 1.0);
                if soonest > from { soonest } else { soonest + leg }
            });
            let to = path.end().min(reversal).min(from + LONGEST_TURN / spin);
            next = (to < path.end()).then_some(to);
            Some(Seen { path: path.between(from, to), carriage: self })
        })
    }
}

/// A part of a path, in the coordinates of a wall's shape.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    path: Parabola,
    carriage: &'a Carriage,
}

impl Seen<'_> {
    pub fn start(&self) -> f64 {
        self.path.start()
    }

    /// The part between two ages.
    pub fn part(&self, from: f64, to: f64) -> Self {
        Self { path: self.path.between(self.start() + from, self.start() + to), ..*self }
    }

    /// No less than its greatest speed.
    pub fn top_speed(&self) -> f64 {
        let half = 0.5 * self.duration();
        let (arm, velocity, spin) = self.about_the_pivot(half);
        (velocity - arm.perp() * spin).length() + half * self.bend(0.0, self.duration())
    }

    /// The body's place and velocity relative to the pivot, and the wall's spin.
    fn about_the_pivot(&self, age: f64) -> (Vec2, Vec2, f64) {
        let motion = self.carriage.motion.unwrap_or_default();
        let progress = self.carriage.progress(self.start() + age).0;
        let sense = self.carriage.progress(self.start() + 0.5 * self.duration()).1;
        (
            self.path.at(age) - motion.get_pivot() - motion.get_velocity() * progress,
            self.path.velocity_at(age) - motion.get_velocity() * sense,
            motion.get_spin() * sense,
        )
    }
}

impl Curve for Seen<'_> {
    fn duration(&self) -> f64 {
        self.path.duration()
    }

    fn at(&self, age: f64) -> Vec2 {
        self.carriage.frame_at(self.start() + age).undo(self.path.at(age))
    }

    /// With the Coriolis and centrifugal terms the acceleration is a quadratic in time, but for a
    /// turn. This adds up that quadratic's terms about the middle.
    fn bend(&self, from: f64, to: f64) -> f64 {
        let (half, own) = (0.5 * (to - from), self.path.acceleration());
        let (arm, velocity, spin) = self.about_the_pivot(from + half);
        let felt = |a: Vec2, v: Vec2, p: Vec2| a - v.perp() * (2.0 * spin) - p * (spin * spin);
        felt(own, velocity, arm).length()
            + half * felt(Vec2::ZERO, own, velocity).length()
            + 0.5 * half * half * spin * spin * own.length()
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::super::clearance::Feature;
    use super::*;

    /// Whether a stick from (0, 0) to (1, 0) comes that near to a point, within four seconds.
    fn sweeps(motion: WallMotion, point: Vec2, least: f64) -> bool {
        let stick = Feature::Segment(Vec2::ZERO, Vec2::new(1.0, 0.0));
        let carriage = Carriage::new(Some(motion), 0.0);
        let mut parts = carriage.view(Parabola::still(point, 0.0, 4.0));
        parts.any(|seen| seen.comes_within(least, &stick, 1e-12).is_some())
    }

    #[test]
    fn a_graze_by_a_moving_wall_is_told_from_a_miss() {
        let still = WallMotion::new();
        for (motion, point) in [
            (still.spin(7.0), Vec2::new(-0.9, 1.2)),
            (still.spin(PI).reverse_every(0.5), Vec2::new(-0.5, 0.7)),
            (still.velocity([0.0, 2.0]).reverse_every(0.3), Vec2::new(0.5, 1.1)),
            (still.spin(-1.0).pivot([2.0, 0.0]), Vec2::new(2.0, 2.5)),
        ] {
            assert!(sweeps(motion, point, 0.5 + 1e-9), "{motion:?}");
            assert!(!sweeps(motion, point, 0.5 - 1e-9), "{motion:?}");
        }
    }

    #[test]
    fn a_changed_motion_goes_on_from_where_the_wall_stands() {
        let mut carriage = Carriage::new(Some(WallMotion::new().velocity([1.0, 0.0])), 0.0);
        carriage.set_motion(Some(WallMotion::new().spin(0.5 * PI).pivot([1.0, 0.0])), 3.0);
        let place = carriage.frame_at(4.0).place(Vec2::ZERO);
        assert!(place.distance(Vec2::new(1.0, 2.0)) < 1e-14);
        assert!(carriage.velocities_at(place, 4.0)[0].distance(Vec2::new(-PI, 0.0)) < 1e-14);
    }
}
