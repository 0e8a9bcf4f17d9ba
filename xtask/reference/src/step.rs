//! One step under floor friction and lasting contact.

use crate::motion::{Brakes, Motion};
use crate::pair::Stance;
use crate::table::Table;
use crate::{Surface, Vector};

/// Pushes are found to this share of the scene's typical deceleration.
const PUSH_TOLERANCE: f64 = 1e-5;
const MOST_SWEEPS: usize = 1_000;

/// A step that is being tried. Its buffers are used again for the next.
#[derive(Default)]
pub struct Step {
    pub duration: f64,
    pub surfaces: Vec<Surface>,
    pub brakes: Vec<Brakes>,
    /// The near pairs that may push.
    pub held: Vec<Held>,
    /// The other near pairs, and how they start.
    pub free: Vec<(usize, Stance)>,
    /// The sum of the pushes on each body, as an impulse.
    pub pushes: Vec<Vector>,
    pub ends: Vec<Motion>,
    /// The sweeps over the held pairs that all attempts have made, at least one each.
    pub sweeps: usize,
}

/// A pair that touches, and neither opens nor closes.
pub struct Held {
    pub pair: usize,
    pub start: Stance,
    pub impulse: f64,
    direction: Vector,
}

impl Step {
    /// Notes all that does not depend on the step's length.
    pub fn prepare(&mut self, table: &Table) {
        let scene = table.scene;
        self.surfaces.clear();
        self.brakes.clear();
        for (body, motion) in scene.bodies.iter().zip(&table.motions) {
            let surface = scene.surface_at(motion.position, table.skin);
            self.surfaces.push(surface);
            self.brakes.push(motion.brakes(body, surface, scene.gravity));
        }
        self.held.clear();
        self.free.clear();
        for &pair in &table.near {
            let start = table.pairs[pair].stance(&table.motions);
            if table.is_touching(pair, &start) && start.opening() <= table.least_bounce(&start) {
                // The last push is only a first guess, which saves sweeps.
                let impulse = table.histories[pair].push;
                self.held.push(Held { pair, start, impulse, direction: start.normal });
            } else {
                self.free.push((pair, start));
            }
        }
    }

    /// Finds the pushes after which no held pair closes, one pair at a time, again and again.
    pub fn attempt(&mut self, table: &Table, duration: f64) {
        let rescale = (duration / self.duration).min(2.0);
        self.duration = duration;
        self.pushes.clear();
        self.pushes.resize(table.motions.len(), Vector::ZERO);
        for held in &mut self.held {
            held.impulse *= rescale;
            for (body, sign) in table.pairs[held.pair].sides() {
                self.pushes[body] += held.direction * (sign * held.impulse);
            }
        }
        let end_of = |body: usize, push: Vector| {
            table.motions[body].after(duration, &table.scene.bodies[body], self.brakes[body], push)
        };
        self.ends.clear();
        self.ends.extend(self.pushes.iter().enumerate().map(|(body, &push)| end_of(body, push)));

        let rounding = 1e-13 * (table.deceleration * table.radius).sqrt();
        let tolerance = rounding + PUSH_TOLERANCE * table.deceleration * duration;
        for _ in 0..MOST_SWEEPS {
            self.sweeps += 1;
            let mut is_settled = true;
            for held in &mut self.held {
                let pair = &table.pairs[held.pair];
                let end = pair.stance(&self.ends);
                let before = held.direction * held.impulse;
                held.impulse = (held.impulse - end.opening() / pair.mobility).max(0.0);
                // Along the mean normal, a push round a curve does no work.
                held.direction = (held.start.normal + end.normal).unit();
                let change = held.direction * held.impulse - before;
                for (body, sign) in pair.sides() {
                    self.pushes[body] += change * sign;
                    self.ends[body] = end_of(body, self.pushes[body]);
                }
                is_settled &= change.length() * pair.mobility <= tolerance;
            }
            if is_settled {
                return;
            }
        }
    }

    /// Takes out the little that held pairs have drifted together, and pushing ones apart.
    pub fn remove_drift(&mut self, table: &Table) {
        for _ in 0..MOST_SWEEPS / 10 {
            let mut is_settled = true;
            for held in &self.held {
                let pair = &table.pairs[held.pair];
                let Stance { gap, normal, .. } = pair.stance(&self.ends);
                let drift = if held.impulse > 0.0 { gap } else { gap.min(0.0) };
                if drift.abs() > 0.25 * table.skin {
                    is_settled = false;
                    for (body, sign) in pair.sides() {
                        let share = sign / (table.scene.bodies[body].mass * pair.mobility);
                        self.ends[body].position -= normal * (share * drift);
                    }
                }
            }
            if is_settled {
                return;
            }
        }
    }
}
