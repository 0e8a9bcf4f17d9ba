//! The impulses of a pile, roughly and with bounded work.
//!
//! It is the problem of `impulses`, but no answer is waited for. Gauss-Seidel sweeps, with
//! Nesterov's momentum, go on until no contact closes faster than it has room for.

use alloc::vec::Vec;

use super::constraint::{Constraint, SolverBody, apply};
use crate::math::{larger, smaller};
use crate::vec2::Vec2;

/// The sweeps between two looks at the answer.
const SWEEPS: usize = 4;
/// Until this many rounds of them, only a close answer will do. So a pile that is nearly still
/// keeps improving its pushes, and can fall asleep.
const LEAST_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 50;
/// One for each bit of a `u16`. The contacts of a body that has more share one further colour.
const COLOURS: usize = 16;

/// A constraint, with only what a sweep reads.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    sides: [u32; 2],
    normal: Vec2,
    slack: f64,
    /// Of each side, the velocity that a unit of impulse gives.
    gives: [f64; 2],
    mass: f64,
    limit: f64,
    impulse: f64,
    /// What the last sweep added to that.
    change: f64,
}

/// A body's impulse and velocity as a sweep began.
#[derive(Clone, Copy, Debug)]
struct Outset {
    impulse: Vec2,
    velocity: Vec2,
    mass: f64,
}

#[derive(Debug, Default)]
pub(super) struct Relaxation {
    /// The constraints in the order of the rows, in which neighbours share no body. So the
    /// processor can work on several at once.
    order: Vec<u32>,
    colours: Vec<u8>,
    taken: Vec<u16>,
    rows: Vec<Row>,
    /// During a sweep, in which friction's impulses stay as they are.
    velocities: Vec<Vec2>,
    outsets: Vec<Outset>,
}

impl Relaxation {
    /// Improves the impulses in `constraints`. The last of `bodies` stands for every wall.
    pub fn solve(&mut self, constraints: &mut [Constraint], bodies: &mut [SolverBody]) {
        self.begin(constraints, bodies);
        let (mut run, mut momentum) = (0.0, 0.0);
        for round in 1..=MOST_ROUNDS {
            for _ in 0..SWEEPS {
                run = if self.sweep(momentum) { run + 1.0 } else { 0.0 };
                momentum = run / (run + 3.0);
                self.feel_floor(bodies, momentum);
            }
            bodies.iter_mut().for_each(|body| body.velocity = body.velocity_after(body.impulse));
            if self.is_within(constraints, bodies, round >= LEAST_ROUNDS) {
                break;
            }
        }
        for (row, &at) in self.rows.iter().zip(&self.order) {
            let constraint = &mut constraints[at as usize];
            (constraint.impulse, constraint.mass) = (row.impulse, row.mass);
        }
    }

    /// Chooses the order of the sweeps, which holds while the constraints have these sides.
    pub fn arrange(&mut self, constraints: &[Constraint], members: usize) {
        self.taken.clear();
        self.taken.resize(members + 1, 0);
        let mut starts = [0; COLOURS + 2];
        self.colours.clear();
        self.colours.extend(constraints.iter().map(|constraint| {
            let [first, second] = constraint.sides.map(|side| side as usize);
            let colour = (self.taken[first] | self.taken[second]).trailing_ones();
            let bit = (1u32 << colour) as u16;
            self.taken[first] |= bit;
            self.taken[second] |= bit;
            self.taken[members] = 0;
            starts[colour as usize + 1] += 1;
            colour as u8
        }));
        (1..starts.len()).for_each(|colour| starts[colour] += starts[colour - 1]);
        self.order.resize(constraints.len(), 0);
        for (at, &colour) in (0..).zip(&self.colours) {
            self.order[starts[usize::from(colour)]] = at;
            starts[usize::from(colour)] += 1;
        }
    }

    fn begin(&mut self, constraints: &[Constraint], bodies: &mut [SolverBody]) {
        apply(constraints, bodies);
        let give = |body: &SolverBody| body.inverse_masses[0] + body.inverse_masses[1];
        self.velocities.clear();
        self.velocities.extend(bodies.iter().map(|body| body.velocity));
        self.outsets.clear();
        self.outsets.extend(bodies.iter().map(|body| Outset {
            impulse: body.impulse,
            velocity: body.velocity,
            mass: if give(body) > 0.0 { 1.0 / give(body) } else { 0.0 },
        }));
        self.rows.clear();
        self.rows.extend(self.order.iter().map(|&at| {
            let Constraint { sides, normal, slack, limit, impulse, .. } = constraints[at as usize];
            let gives = [give(&bodies[sides[0] as usize]), give(&bodies[sides[1] as usize])];
            let mass = 1.0 / (gives[0] + gives[1]);
            Row { sides, normal, slack, gives, mass, limit, impulse, change: 0.0 }
        }));
    }

    /// Corrects each row, from where this share of its last change again would take it. Says
    /// whether that was the right way to go, on the whole.
    #[inline(never)]
    fn sweep(&mut self, momentum: f64) -> bool {
        let (mut agreement, velocities) = (0.0, &mut self.velocities[..]);
        for row in &mut self.rows {
            let (first, second) = (row.sides[0] as usize, row.sides[1] as usize);
            let (mine, theirs) = (velocities[first], velocities[second]);
            let opening = (mine - theirs).dot(row.normal) + row.slack;
            let guess = row.impulse + momentum * row.change;
            let impulse = smaller(row.limit, larger(0.0, guess - opening * row.mass));
            (row.impulse, row.change) = (impulse, impulse - row.impulse);
            agreement += (impulse - guess) * row.change;
            let push = row.normal * (impulse - guess);
            velocities[first] = mine + push * row.gives[0];
            velocities[second] = theirs - push * row.gives[1];
        }
        agreement > 0.0
    }

    /// Gives each body the impulse that the sweep has left, and the next sweep its outset.
    #[inline(never)]
    fn feel_floor(&mut self, bodies: &mut [SolverBody], momentum: f64) {
        for ((body, velocity), outset) in
            bodies.iter_mut().zip(&mut self.velocities).zip(&mut self.outsets)
        {
            let impulse = outset.impulse + (*velocity - outset.velocity) * outset.mass;
            outset.impulse = impulse + (impulse - body.impulse) * momentum;
            body.impulse = impulse;
            *velocity = body.velocity_after(outset.impulse);
            outset.velocity = *velocity;
        }
    }

    fn is_within(&self, constraints: &[Constraint], bodies: &[SolverBody], loosely: bool) -> bool {
        self.rows.iter().zip(&self.order).all(|(row, &at)| {
            let constraint = &constraints[at as usize];
            let opening = constraint.opening(bodies);
            let tolerance = if loosely { constraint.loosest } else { constraint.tolerance };
            ((opening >= -tolerance) | (row.impulse == row.limit))
                & ((opening <= 4.0 * tolerance) | (row.impulse == 0.0))
        })
    }
}
