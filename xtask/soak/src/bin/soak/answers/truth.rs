//! The reference simulator's answer, and whether it can be trusted. The engine has no say in that.

use std::fmt;

use masatsu_reference::{
    Effort, GaveUp, Kind, Order, Outcome, Outline, Placement, Vector, simulate,
};

use super::Question;

const FINE: Effort =
    Effort { stride: 0.01, most_work: 2_000_000, order: Order::Fastest, catch: 1.0 };
const COARSE: Effort = Effort { stride: 0.025, most_work: 1_000_000, ..FINE };
/// How well the reference must agree with itself, as a share of the distance travelled.
const SELF_AGREEMENT: f64 = 1e-4;
/// A change of launch that is far above rounding, and still too small to break a touch or a tie.
const NUDGE: f64 = 1e-12;
/// A change of friction that tips a body, if it is pushed exactly as hard as it can roll or stay with,
/// or stops on the very edge of a belt.
const GRIP_NUDGE: f64 = 2e-5;
/// A change of a hole's size that lets a step land in it, if a path just touches its rim.
const RIM_NUDGE: f64 = 5e-5;
/// A body that turns back at all but no speed may or may not count as having stopped.
const LATE_CATCH: f64 = 0.03;
/// How many orders are tried, for a scene in which impacts could come in more than one.
const ORDERS: u64 = 40;

/// Where a body ended in the scene's own frame.
#[derive(Clone, Copy)]
pub struct Ending {
    pub position: Vector,
    pub is_sunk: bool,
}

/// Why a scene is left out.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// Two runs of the reference ended this far apart.
    Sensitive(f64),
    Unfinished(GaveUp),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sensitive(error) => write!(f, "the reference differs from itself by {error:.1e}"),
            Self::Unfinished(reason) => write!(f, "the reference gave up: {reason}"),
        }
    }
}

/// The worst miss, as a share of the longest path. Infinite if they differ in what sank.
pub fn error_of(endings: &[Ending], truth: &Outcome) -> f64 {
    let distance = truth.bodies.iter().map(|body| body.distance).fold(0.0, f64::max);
    let misses = endings.iter().zip(&truth.bodies).map(|(ending, body)| {
        if ending.is_sunk != body.hole.is_some() {
            return f64::INFINITY;
        }
        // A body that grinds on a wall goes nowhere, and only rounding is left to compare.
        (ending.position - body.position).length() / distance.max(0.01)
    });
    misses.fold(0.0, f64::max)
}

fn grow(outline: &mut Outline, share: f64) {
    match outline {
        Outline::Circle { radius, .. } => *radius *= 1.0 + share,
        Outline::Polygon { points } => {
            let middle =
                points.iter().fold(Vector::ZERO, |sum, &at| sum + at) / points.len() as f64;
            points.iter_mut().for_each(|at| *at += (*at - middle) * share);
        }
    }
}

impl Question {
    pub(super) fn fine_run(&self) -> Result<Outcome, Doubt> {
        simulate(&self.scene, FINE).map_err(Doubt::Unfinished)
    }

    /// How far the coarse runs end from the fine one, if that is near enough to trust it. Half are
    /// turned. All are reordered and nudged each way, so that a knife edge falls differently, and
    /// they take the impacts of bodies that touch in other orders.
    pub(super) fn confirm(&self, fine: &Outcome) -> Result<f64, Doubt> {
        let mut worst: f64 = 0.0;
        let unmoved = Placement { degrees: 0.0, shift: Vector::ZERO };
        let has_belts = self.scene.zones.iter().any(|zone| zone.velocity.is_some());
        for run in 0..if fine.had_choice { ORDERS } else { 2 } {
            let (copy, nudge) = if run % 2 == 0 { (self.copy, NUDGE) } else { (unmoved, -NUDGE) };
            let (order, catch) = (Order::Shuffled(run), if nudge > 0.0 { 1.0 } else { LATE_CATCH });
            let mut scene = copy.of_scene(&self.scene);
            scene.bodies.reverse();
            scene.walls.reverse();
            scene
                .holes
                .iter_mut()
                .for_each(|hole| grow(&mut hole.outline, RIM_NUDGE.copysign(nudge)));
            for (index, body) in scene.bodies.iter_mut().enumerate() {
                let sideways = body.velocity.left() / (index + 1) as f64;
                body.velocity += (body.velocity + sideways) * nudge;
                if body.kind == Kind::Ball
                    || self.scene.floor.static_friction.is_some()
                    || has_belts
                {
                    body.friction_scale *= 1.0 + GRIP_NUDGE.copysign(nudge);
                }
            }
            let coarse =
                simulate(&scene, Effort { order, catch, ..COARSE }).map_err(Doubt::Unfinished)?;
            let endings = coarse.bodies.iter().rev().map(|body| Ending {
                position: copy.undo(body.position),
                is_sunk: body.hole.is_some(),
            });
            worst = worst.max(error_of(&endings.collect::<Vec<_>>(), fine));
            if worst > SELF_AGREEMENT {
                return Err(Doubt::Sensitive(worst));
            }
        }
        Ok(worst)
    }
}
