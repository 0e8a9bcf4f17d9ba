//! A Newton step on the contacts that push, by conjugate gradients and a line search.

use alloc::vec::Vec;

use super::constraint::{Constraint, SolverBody, apply};
use crate::Vec2;
use crate::math::{larger, smaller};

/// A body held by friction does not answer a small impulse at all. Pretending that it gives this
/// little keeps the system solvable; the line search uses the truth.
pub(super) const STUCK: f64 = 1e-4;
/// How many times one call drops the contacts that stopped pushing and tries again.
const DROPS: usize = 4;

/// How a body's velocity changes with its impulse: a symmetric matrix.
#[derive(Clone, Copy, Debug, Default)]
struct Compliance {
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Compliance {
    fn of(body: &SolverBody) -> Self {
        let mut sum = Self::default();
        for part in (0..2).filter(|&part| body.inverse_masses[part] > 0.0) {
            let velocity = body.unbraked(part, body.impulse);
            let (speed, loss, give) =
                (velocity.length(), body.losses[part], body.inverse_masses[part]);
            // Along its velocity a sliding body gives freely; across it, friction resists the turn.
            let (even, along, direction) = match loss {
                0.0 => (give, 0.0, Vec2::ZERO),
                _ if speed <= loss => (STUCK * give, 0.0, Vec2::ZERO),
                _ => (
                    give * larger(1.0 - loss / speed, STUCK),
                    give * loss / speed,
                    velocity / speed,
                ),
            };
            sum.xx += even + along * direction.x * direction.x;
            sum.xy += along * direction.x * direction.y;
            sum.yy += even + along * direction.y * direction.y;
        }
        sum
    }

    #[inline]
    fn times(&self, v: Vec2) -> Vec2 {
        Vec2::new(self.xx * v.x + self.xy * v.y, self.xy * v.x + self.yy * v.y)
    }
}

/// A constraint that pushes, as an unknown of the linear system.
#[derive(Clone, Copy, Debug)]
struct Unknown {
    constraint: u32,
    sides: [u32; 2],
    normal: Vec2,
    /// The inverse of its diagonal entry.
    scale: f64,
    tolerance: f64,
    impulse: f64,
    limit: f64,
    change: f64,
    residual: f64,
    search: f64,
    response: f64,
}

impl Unknown {
    fn leaves_range(&self) -> bool {
        !(0.0..=self.limit).contains(&(self.impulse + self.change))
    }
}

#[derive(Debug, Default)]
pub(super) struct Newton {
    unknowns: Vec<Unknown>,
    compliances: Vec<Compliance>,
    impulses: Vec<Vec2>,
    /// The bodies that the unknowns act on.
    involved: Vec<u32>,
}

impl Newton {
    pub fn improve(&mut self, constraints: &mut [Constraint], bodies: &mut [SolverBody]) {
        for _ in 0..DROPS {
            self.linearise(constraints, bodies);
            self.conjugate_gradients();
            let blocked = self.unknowns.iter().any(Unknown::leaves_range);
            // As far as the first impulse that reaches zero, and from there toward the rest of the
            // step with every such impulse held at zero.
            let gone = self.descend(constraints, bodies);
            if !blocked {
                return;
            }
            for unknown in &mut self.unknowns {
                let change = larger(unknown.change * (1.0 - gone), -unknown.impulse);
                unknown.change = smaller(change, unknown.limit - unknown.impulse);
            }
            self.descend(constraints, bodies);
        }
    }

    fn linearise(&mut self, constraints: &[Constraint], bodies: &[SolverBody]) {
        self.impulses.clear();
        self.impulses.resize(bodies.len(), Vec2::ZERO);
        self.compliances.clear();
        self.compliances.resize(bodies.len(), Compliance::default());
        self.involved.clear();
        self.unknowns.clear();
        for (index, constraint) in
            (0..).zip(constraints).filter(|(_, it)| it.impulse > 0.0 && it.impulse < it.limit)
        {
            let mut diagonal = 0.0;
            for side in constraint.sides {
                let (body, compliance) =
                    (&bodies[side as usize], &mut self.compliances[side as usize]);
                if compliance.xx == 0.0 && body.inverse_masses[0] > 0.0 {
                    *compliance = Compliance::of(body);
                    self.involved.push(side);
                }
                diagonal += compliance.times(constraint.normal).dot(constraint.normal);
            }
            self.unknowns.push(Unknown {
                constraint: index,
                sides: constraint.sides,
                normal: constraint.normal,
                scale: 1.0 / diagonal,
                tolerance: constraint.tolerance,
                impulse: constraint.impulse,
                limit: constraint.limit,
                change: 0.0,
                residual: -constraint.opening(bodies),
                search: 0.0,
                response: 0.0,
            });
        }
    }

    /// Sums `amount` of each unknown onto its bodies.
    #[inline]
    fn spread(&mut self, amount: impl Fn(&Unknown) -> f64) {
        for &body in &self.involved {
            self.impulses[body as usize] = Vec2::ZERO;
        }
        for unknown in &self.unknowns {
            let impulse = unknown.normal * amount(unknown);
            self.impulses[unknown.sides[0] as usize] += impulse;
            self.impulses[unknown.sides[1] as usize] -= impulse;
        }
    }

    fn conjugate_gradients(&mut self) {
        let wall = self.impulses.len() - 1;
        let mut previous = f64::INFINITY;
        let mut size =
            self.unknowns.iter().fold(0.0, |sum, u| sum + u.residual * u.residual * u.scale);
        for iteration in 0..(2 * self.unknowns.len() + 8).min(400) {
            let carried = size / previous;
            for unknown in &mut self.unknowns {
                unknown.search = unknown.residual * unknown.scale + carried * unknown.search;
            }
            self.spread(|unknown| unknown.search);
            self.impulses[wall] = Vec2::ZERO;
            for body in self.involved.iter().map(|&body| body as usize) {
                self.impulses[body] = self.compliances[body].times(self.impulses[body]);
            }
            let mut curvature = 0.0;
            for unknown in &mut self.unknowns {
                let [first, second] = unknown.sides.map(|side| self.impulses[side as usize]);
                // A trace of softness, since more contacts may push than the bodies need.
                unknown.response =
                    (first - second).dot(unknown.normal) + 1e-13 * unknown.search / unknown.scale;
                curvature += unknown.response * unknown.search;
            }
            let length = size / curvature;
            if !(length > 0.0 && length.is_finite()) {
                return;
            }
            (previous, size) = (size, 0.0);
            let (mut settled, mut blocked) = (true, false);
            for unknown in &mut self.unknowns {
                unknown.change += length * unknown.search;
                unknown.residual -= length * unknown.response;
                size += unknown.residual * unknown.residual * unknown.scale;
                settled &= unknown.residual.abs() <= 0.25 * unknown.tolerance;
                blocked |= unknown.leaves_range();
            }
            // Once the wrong contacts are pushing, precision is wasted.
            if settled || (blocked && iteration >= 12) {
                return;
            }
        }
    }

    /// Moves the impulses along their changes to the least value, or until one reaches zero.
    /// Returns how far, as a share of the changes.
    fn descend(&mut self, constraints: &mut [Constraint], bodies: &mut [SolverBody]) -> f64 {
        self.spread(|unknown| unknown.change);
        let (mut furthest, mut slack) = (f64::INFINITY, 0.0);
        for unknown in &self.unknowns {
            slack += constraints[unknown.constraint as usize].slack * unknown.change;
            if unknown.change < 0.0 {
                furthest = smaller(furthest, -unknown.impulse / unknown.change);
            } else if unknown.change > 0.0 {
                furthest = smaller(furthest, (unknown.limit - unknown.impulse) / unknown.change);
            }
        }
        let slope = |share: f64| {
            self.involved.iter().fold(slack, |sum, &index| {
                let (body, change) = (&bodies[index as usize], self.impulses[index as usize]);
                sum + body.velocity_after(body.impulse + change * share).dot(change)
            })
        };
        let share = least(slope, furthest);
        for unknown in &mut self.unknowns {
            let impulse = smaller(unknown.impulse + unknown.change * share, unknown.limit);
            unknown.impulse = if impulse > 1e-14 * unknown.impulse { impulse } else { 0.0 };
            constraints[unknown.constraint as usize].impulse = unknown.impulse;
        }
        apply(constraints, bodies);
        smaller(share, 1.0)
    }
}

/// Nearly where a convex function with this `slope` is least, from 0 to `furthest`.
fn least(slope: impl Fn(f64) -> f64, furthest: f64) -> f64 {
    let first = slope(0.0);
    if first >= 0.0 || first.is_nan() {
        return 0.0;
    }
    let (mut low, mut high) = ((0.0, first), None);
    let mut share = smaller(1.0, furthest);
    for attempt in 0..40 {
        let here = slope(share);
        if here.abs() <= -0.01 * first || (here < 0.0 && share == furthest) {
            return share;
        }
        if here < 0.0 {
            low = (share, here)
        } else {
            high = Some((share, here))
        }
        share = match high {
            // Still falling this far out is rounding, along a push that moves nothing.
            None if share > 1e3 => break,
            None => smaller(4.0 * share, furthest),
            Some(high) if attempt % 2 == 0 => low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1),
            Some(high) => 0.5 * (low.0 + high.0),
        };
    }
    low.0
}
