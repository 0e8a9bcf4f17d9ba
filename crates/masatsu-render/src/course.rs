//! The course of a moving wall, in the scene's units or in pixels, timed from the start of the run.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use masatsu::{Vec2, WallId, World};

/// The wall turns about a pivot that travels with it, both in proportion to its *progress*: the
/// time for which it has gone forward, less that for which it has gone back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub pivot: Vec2,
    pub velocity: Vec2,
    pub spin: f64,
    pub swing: Option<Swing>,
}

/// How a wall goes out and back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    /// The time from one reversal to the next.
    pub stroke: f64,
    /// How far through its two strokes it is at the start.
    phase: f64,
}

impl Swing {
    fn reach(&self, time: f64) -> f64 {
        self.stroke - ((self.phase + time) % (2.0 * self.stroke) - self.stroke).abs()
    }
}

impl Course {
    /// That of a wall from `start` on, unless it stands still.
    ///
    /// A world does not say when a motion began, so the phase and the pivot are read from poses.
    pub fn of(world: &World, wall: WallId, start: f64) -> Option<Self> {
        let motion = world.wall(wall).ok()?.get_motion()?;
        let (pivot, velocity, spin) =
            (motion.get_pivot(), motion.get_velocity(), motion.get_spin());
        if spin == 0.0 && velocity.length_squared() == 0.0 {
            return None;
        }
        let first = world.wall_pose(wall, start).ok()?;
        let after = |time: f64| world.wall_pose(wall, start + time).ok();
        let mut course = Self { pivot, velocity, spin, swing: None };
        if let Some(stroke) = motion.get_reverse_every() {
            let progress = |time| {
                after(time).map(|pose| match spin {
                    0.0 => (pose.shift - first.shift).dot(velocity) / velocity.length_squared(),
                    _ => (pose.angle - first.angle) / spin,
                })
            };
            // A stroke later it is as far from one end as it now is from the other.
            let reach = ((stroke - progress(stroke)?) / 2.0).clamp(0.0, stroke);
            let is_going_out = reach + progress(stroke / 2.0)? >= stroke / 2.0;
            let phase = if is_going_out { reach } else { 2.0 * stroke - reach };
            course.pivot += velocity * reach;
            course.swing = Some(Swing { stroke, phase });
        } else if spin != 0.0 && velocity != Vec2::ZERO {
            // Half a turn reflects every point in the pivot.
            let half_turn = TAU / 2.0 / spin.abs();
            course.pivot = (first.shift + after(half_turn)?.shift - velocity * half_turn) / 2.0;
        }
        Some(course)
    }

    pub fn progress(&self, time: f64) -> f64 {
        self.swing.map_or(time, |swing| swing.reach(time) - swing.reach(0.0))
    }

    /// Where a point of the wall has got to.
    pub fn carry(&self, point: Vec2, progress: f64) -> Vec2 {
        let (arm, turn) = (point - self.pivot, Vec2::from_angle(self.spin * progress));
        self.pivot + self.velocity * progress + arm * turn.x + arm.perp() * turn.y
    }

    /// The progress that takes it through all of its places, unless it travels on for ever.
    pub fn cycle(&self) -> Option<RangeInclusive<f64>> {
        let turn = (self.velocity == Vec2::ZERO).then(|| TAU / self.spin.abs());
        let Some(swing) = self.swing else { return turn.map(|turn| 0.0..=turn) };
        let back = -swing.reach(0.0);
        Some(back..=back + turn.map_or(swing.stroke, |turn| turn.min(swing.stroke)))
    }

    /// The times before `end` at which it turns back.
    pub fn reversals(&self, end: f64) -> impl Iterator<Item = f64> {
        let times = self.swing.into_iter().flat_map(|Swing { stroke, phase }| {
            (1_u32..).map(move |count| f64::from(count) * stroke - phase % stroke)
        });
        times.take_while(move |&time| time < end)
    }
}

#[cfg(test)]
mod tests {
    use masatsu::{Surface, Wall, WallMotion};

    use super::*;

    #[test]
    fn it_follows_the_engine_from_any_moment_of_a_changed_motion() {
        let turning = WallMotion::new().pivot([0.5, -2.0]).spin(-7.0);
        let travelling = WallMotion::new().velocity([0.3, -0.4]);
        let motions = [turning, travelling, turning.velocity([0.3, -0.4])];
        for motion in motions.into_iter().flat_map(|it| [it, it.reverse_every(1.5)]) {
            let mut world = World::new(Surface::new(1.0)).unwrap();
            let wall = Wall::segment([1.0, 2.0], [3.0, 2.0]).motion(turning.velocity([1.0, 1.0]));
            let wall = world.add_wall(wall).unwrap();
            world.step(0.7).unwrap();
            world.set_wall_motion(wall, motion).unwrap();
            let end = |time| world.wall_pose(wall, time).unwrap().place(Vec2::new(3.0, 2.0));
            for start in [0.7, 1.0, 1.9, 2.2, 2.5, 3.4, 3.7, 9.1] {
                let course = Course::of(&world, wall, start).unwrap();
                for time in [0.0, 0.2, 1.1, 2.9, 7.3] {
                    let found = course.carry(end(start), course.progress(time));
                    assert!(found.distance(end(start + time)) < 1e-9, "{motion:?} from {start}");
                }
            }
        }
    }
}
