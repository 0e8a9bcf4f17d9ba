//! One step of an island, and the pieces that it is drawn with.

use alloc::vec::Vec;

use super::problem::{Contact, Problem};
use crate::collide::{Element, Nearest};
use crate::math::tolerance::{ENERGY_DIP, WIDEST_TURN};
use crate::math::{Parabola, Quadratic, larger, smaller, turned};
use crate::model::Split;
use crate::scenery::Scenery;
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

#[derive(Debug, Default)]
pub(super) struct Step {
    /// Each member's true velocity at either end.
    pub start: Vec<Split>,
    pub end: Vec<Split>,
    pub duration: f64,
    /// If the pieces follow their chords: their first and last velocities, over the mean.
    pub chord: Option<[f64; 2]>,
}

impl Step {
    /// With the guess that no velocity changes.
    pub fn begin(&mut self, start: &[Split], duration: f64) {
        self.start.clear();
        self.start.extend_from_slice(start);
        self.end.clone_from(&self.start);
        (self.duration, self.chord) = (duration, None);
    }

    /// Improves that guess with each member's accelerations.
    pub fn foresee(&mut self, problem: &Problem, accelerations: impl Fn(usize) -> Split) {
        for (place, (end, member)) in self.end.iter_mut().zip(&problem.members).enumerate() {
            let (rates, lasting) =
                (accelerations(place), smaller(self.duration, 1.0 / member.forces.drag));
            *end = [0, 1].map(|part| end[part] + rates[part] * lasting);
        }
    }

    /// Keeps only this share of it.
    pub fn cut(&mut self, share: f64) {
        for (start, end) in self.start.iter().zip(&mut self.end) {
            *end = [0, 1].map(|part| start[part] + (end[part] - start[part]) * share);
        }
        self.duration *= share;
    }

    pub fn mean_velocity(&self, place: usize) -> Split {
        [0, 1].map(|part| (self.start[place][part] + self.end[place][part]) * 0.5)
    }

    pub fn mean_acceleration(&self, place: usize) -> Split {
        [0, 1].map(|part| (self.end[place][part] - self.start[place][part]) / self.duration)
    }

    /// The velocities at the ends of a piece whose true ones are these.
    pub fn drawn(&self, start: Vec2, end: Vec2) -> [Vec2; 2] {
        match self.chord {
            Some(scales) => scales.map(|scale| (start + end) * (0.5 * scale)),
            None => [start, end],
        }
    }

    /// How far its pieces part from those that the first `accelerations` would give, in radii.
    pub fn stray(&self, problem: &Problem, scenery: &Scenery, accelerations: &[Split]) -> f64 {
        let mut error = 0.0;
        for (place, member) in problem.members.iter().enumerate() {
            // A pull that rises and falls again has the same mean as one that holds.
            let swing = member.swing(scenery, &self.start[place], &self.end[place], self.duration);
            error = larger(error, 0.5 * swing * self.duration * self.duration / member.radius);
            for (part, mean) in self.mean_acceleration(place).into_iter().enumerate() {
                let (start, end) = (self.start[place][part], self.end[place][part]);
                let [first, last] = self.drawn(start, end);
                let foreseen = accelerations[place][part];
                let change = match member.forces.drag * self.duration > 1.0 {
                    // A step that outlasts the drag is first-order: all that changes in it is in doubt.
                    true => (end - start).length() + foreseen.length() / member.forces.drag,
                    false => ((mean - foreseen) * self.duration).length(),
                };
                let stray = change + (first + last - start - end).length();
                error = larger(error, stray * self.duration / member.radius);
            }
        }
        error
    }

    /// How far a contact's sides move relative to each other in this share of the step.
    pub fn shift(&self, problem: &Problem, contact: &Contact, share: f64) -> Vec2 {
        let (travel, elapsed) = (self.travel(problem, contact, share), share * self.duration);
        contact
            .frame()
            .map_or(travel, |it| it.view_travel(problem.offset(contact), travel, elapsed))
    }

    /// For a `normal` as a contact's wall sees it: that normal over the floor in the middle of the
    /// step, and how far the wall advances along it.
    #[inline]
    pub fn over_floor(&self, problem: &Problem, contact: &Contact, normal: Vec2) -> (Vec2, f64) {
        let Some(frame) = contact.frame() else { return (normal, 0.0) };
        let (middle, travel) =
            (turned(normal, 0.5 * frame.spin * self.duration), self.travel(problem, contact, 1.0));
        (middle, middle.dot(travel) - normal.dot(self.shift(problem, contact, 1.0)))
    }

    /// The shift if any wall stood still.
    fn travel(&self, problem: &Problem, contact: &Contact, share: f64) -> Vec2 {
        let [start, end] = [&self.start, &self.end].map(|it| problem.floor_velocity(contact, it));
        let [first, last] = self.drawn(start, end);
        (first + (last - first) * (0.5 * share)) * (share * self.duration)
    }

    /// How a contact stands after this share of the step. If it has gone through, it is far in.
    pub fn stance(&self, problem: &Problem, contact: &Contact, share: f64) -> Nearest {
        let there = problem.shifted(contact, self.shift(problem, contact, share));
        let stays_in_bowl = there.curvature < 0.0 && contact.at_start.curvature < 0.0;
        let is_through = there.normal.dot(contact.at_start.normal) <= 0.0 && !stays_in_bowl;
        Nearest { distance: if is_through { -contact.reach } else { there.distance }, ..there }
    }

    /// Whether a contact has sunk by more than `radii` after this share of the step.
    pub fn sinks(&self, problem: &Problem, contact: &Contact, share: f64, radii: f64) -> bool {
        let depth = smaller(contact.gap(), 0.0) - self.stance(problem, contact, share).distance;
        let holds = depth <= contact.allowed(radii) + problem.noise(contact);
        !holds
    }

    /// The same at any moment. Nothing ties the path of a contact that does not push to its two ends.
    pub fn ever_sinks(&self, problem: &Problem, contact: &Contact, radii: f64) -> bool {
        let [first, last] = if contact.frame().is_some() {
            // Near enough to show when to look.
            let [middle, end] = [0.5, 1.0].map(|share| self.shift(problem, contact, share));
            [middle * 4.0 - end, end * 3.0 - middle * 4.0]
        } else {
            let [start, end] =
                [&self.start, &self.end].map(|it| problem.floor_velocity(contact, it));
            self.drawn(start, end).map(|velocity| velocity * self.duration)
        };
        let path = Parabola {
            position: problem.offset(contact),
            velocity: first,
            acceleration: last - first,
        };
        let other = contact.element().unwrap_or(&Element::Point(Vec2::ZERO));
        -contact.at_start.curvature * path.bounds(1.0).size().length() > WIDEST_TURN
            || other.at_any_approach(&path, 1.0, |share| self.sinks(problem, contact, share, radii))
    }

    /// Twice the island's kinetic energy, by the share of the step gone.
    fn energy(&self, problem: &Problem) -> Quadratic {
        let mut energy = Quadratic { value: 0.0, slope: 0.0, bend: 0.0 };
        for (member, (start, end)) in problem.members.iter().zip(self.start.iter().zip(&self.end)) {
            let change = [0, 1].map(|part| end[part] - start[part]);
            energy.value += member.inner(start, start);
            energy.slope += 2.0 * member.inner(start, &change);
            energy.bend += 2.0 * member.inner(&change, &change);
        }
        energy
    }

    /// Makes sure that energy only falls, from each moment of the step to the next, if nothing
    /// drives the island.
    ///
    /// What the solve's error has added by the end is taken back. And a parabola round a curve slows
    /// and then speeds up again: where friction is too weak to hide that, the pieces follow their
    /// chords, with the same ends.
    pub fn keep_energy_falling(&mut self, problem: &Problem) {
        if problem.is_driven {
            return;
        }
        let mut energy = self.energy(problem);
        let gain = energy.slope + 0.5 * energy.bend;
        if gain > 0.0 {
            let kept = sqrt(energy.value / (energy.value + gain)) - f64::EPSILON;
            self.end.iter_mut().flatten().for_each(|part| *part = *part * kept);
            energy = self.energy(problem);
        }
        let rise = larger(energy.slope_at(1.0), 0.0);
        let dips = rise * rise > 2.0 * ENERGY_DIP * energy.bend * energy.value;
        self.chord = dips.then(|| {
            [energy.value, smaller(problem.inner(&self.end, &self.end), energy.value)]
                .map(|wanted| sqrt(larger(wanted / energy.at(0.5), 0.0)))
        });
    }
}
