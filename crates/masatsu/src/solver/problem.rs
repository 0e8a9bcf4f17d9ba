//! The bodies and contacts of one island, copied out of the world to be planned.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::constraint::Constraint;
use super::impulses::Solver;
use super::member::{Creased, Member};
use super::step::Step;
use crate::collide::{Element, Nearest};
use crate::math::tolerance::{
    CANCELLATION, DEEPEST, DRIVEN_STEP_ERROR, LEAST_ROOM, SQUIRT, STEP_ERROR, STRAIGHT_CHORD,
};
use crate::math::{Frame, Parabola, larger, smaller};
use crate::model::Split;
use crate::pair::Pair;
use crate::scenery::Scenery;
use crate::vec2::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct WallSide {
    pub element: Element,
    /// How it goes on, if it moves. Shifts and normals are then as it sees them.
    pub frame: Option<Frame>,
}

#[derive(Clone, Debug)]
pub(crate) struct Contact {
    pub pair: Pair,
    /// What the first side touches, unless that is a member. In line it would double a pile's contacts.
    pub wall: Option<Box<WallSide>>,
    /// Places in the list of members. A wall's is one past the end.
    pub sides: [u32; 2],
    /// The distance at which the two touch.
    pub reach: f64,
    /// The smaller radius.
    pub unit: f64,
    /// How they stand now, with `distance` as the gap.
    pub at_start: Nearest,
    /// How fast they slide past each other.
    pub sliding: f64,
    pub force: f64,
    /// Whether it carried a force or took an impulse in the last step.
    pub was_busy: bool,
    /// What it would bounce with, in a pile.
    pub restitution: f64,
    /// Whether it took an impulse.
    pub kicked: bool,
    pub reported: bool,
}

impl Contact {
    /// How they stand with the first side at `offset` from the second, or from the origin for a wall.
    pub fn measure(wall: Option<&Element>, offset: Vec2, reach: f64) -> Nearest {
        let nearest = match wall {
            Some(element) => element.nearest(offset),
            None => Nearest { at_end: false, ..Nearest::to_point(offset) },
        };
        Nearest { distance: nearest.distance - reach, ..nearest }
    }

    #[inline(always)]
    pub fn element(&self) -> Option<&Element> {
        Some(&self.wall.as_ref()?.element)
    }

    #[inline(always)]
    pub fn frame(&self) -> Option<&Frame> {
        self.wall.as_ref()?.frame.as_ref()
    }

    pub fn gap(&self) -> f64 {
        self.at_start.distance
    }

    /// `radii` as a length, and less as the contact sinks toward half of the overlap that is
    /// allowed. So the errors of many steps never add up to all of it.
    pub fn allowed(&self, radii: f64) -> f64 {
        let room = 1.0 + smaller(self.gap(), 0.0) / (0.5 * DEEPEST * self.unit);
        radii * self.unit * larger(room, LEAST_ROOM)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Problem {
    pub members: Vec<Member>,
    pub contacts: Vec<Contact>,
    /// Whether the contacts that close take a dead impact. If not, they close only by error.
    pub collapses: bool,
    /// A pile is large, and its bodies slide past each other. It takes long, rough steps.
    pub is_pile: bool,
    /// How long its last pieces were, if they ran to their end. Otherwise zero.
    pub last_step: f64,
    /// Whether a slope, force, belt or moving wall acts on any member, so that energy may rise.
    pub(super) is_driven: bool,
    /// The size of the moving walls' velocities where they touch.
    pub(super) wall_speed: f64,
    pub(super) creased: Vec<Creased>,
}

impl Problem {
    /// Finds what the floor adds to the members and contacts.
    pub(super) fn survey(&mut self, scenery: &Scenery) {
        self.creased.clear();
        for (place, member) in
            self.members.iter_mut().enumerate().filter(|_| !scenery.zones().is_empty())
        {
            if let Some(crease) = member.crease(scenery) {
                let kerbs = member.feel_crease(scenery, &crease, &{ member.state });
                self.creased.push(Creased { place, crease, kerbs: [kerbs; 2] });
            }
        }
        self.is_driven = self.wall_speed > 0.0 || self.members.iter().any(|it| it.is_driven);
    }

    /// Takes note of the contacts, once their sides are set.
    pub fn measure_walls(&mut self) {
        let speeds = (self.contacts.iter())
            .filter_map(|it| Some(it.frame()?.speed_near(self.offset(it), it.reach)));
        self.wall_speed = speeds.fold(0.0, larger);
    }

    /// Whether it may take a long step. One that has just been cut short may soon be again.
    pub(super) fn may_curve(&self) -> bool {
        self.is_driven
            && self.last_step > 0.0
            && !(self.is_pile || self.collapses)
            && self.creased.is_empty()
            && !self.members.iter().any(|member| member.whirls)
            && self.contacts.iter().all(|contact| contact.frame().is_none())
    }

    /// Becomes a copy of an island that may curve.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.members.clone_from(&other.members);
        self.contacts.clone_from(&other.contacts);
        self.is_driven = other.is_driven;
    }

    /// Moves the members to the end of `step`. Says whether each contact that pushes is still on
    /// the face or the end that it was on.
    pub(super) fn advance(&mut self, step: &Step) -> bool {
        for (member, (start, end)) in self.members.iter_mut().zip(step.start.iter().zip(&step.end))
        {
            member.state.position += member.travel(start, end, step.duration);
        }
        let mut stays = true;
        for at in 0..self.contacts.len() {
            let there = self.shifted(&self.contacts[at], Vec2::ZERO);
            let contact = &mut self.contacts[at];
            stays &= there.at_end == contact.at_start.at_end || contact.force == 0.0;
            contact.at_start = there;
        }
        stays
    }

    /// Gives each contact its push in the step of this `duration` that has just been solved.
    pub(super) fn take_forces(&mut self, solver: &Solver, duration: f64) {
        for (contact, constraint) in self.contacts.iter_mut().zip(&solver.constraints) {
            contact.force = constraint.force(duration);
        }
    }

    /// Whether it touches a moving wall and another. One alone can carry everything with it.
    pub(super) fn is_squeezed(&self) -> bool {
        let moving = self.contacts.iter().find(|contact| contact.frame().is_some());
        let mut walls = self.contacts.iter().filter_map(|contact| contact.pair.wall());
        moving.is_some_and(|moving| walls.any(|wall| wall != moving.pair.other))
    }

    /// How fast a contact's wall comes on along the normal.
    pub(super) fn wall_closing(&self, contact: &Contact) -> f64 {
        let velocity = |frame: &Frame| frame.velocity_at(self.offset(contact));
        contact.frame().map_or(0.0, |frame| velocity(frame).dot(contact.at_start.normal))
    }

    /// The impulse, for each unit of a member's mass and of speed, with which a wall squirts one
    /// member out as fast as it may, and shoves all the others.
    pub(super) fn squirting(&self) -> f64 {
        SQUIRT * (SQUIRT + self.members.len() as f64)
    }

    /// That a contact closes along `normal` at no more than `slack`, in a solve for changes of this
    /// `speed`. A moving wall's impulse has a limit, so that it is the one to give in a crush.
    #[inline]
    pub(super) fn constraint(
        &self,
        contact: &Contact,
        (normal, slack): (Vec2, f64),
        tolerance: [f64; 2],
        speed: f64,
    ) -> Constraint {
        let mut constraint = Constraint::new(contact.sides, normal, slack, tolerance);
        if contact.frame().is_some() {
            let heaviest = self.members.iter().map(|member| member.mass).fold(0.0, larger);
            constraint.limit =
                2.0 * self.squirting() * heaviest * (self.wall_speed + speed / SQUIRT);
        }
        constraint
    }

    /// Takes up the forces half way through a step with these velocities at its ends.
    pub(super) fn feel(
        &mut self,
        scenery: &Scenery,
        start: &[Split],
        end: &[Split],
        duration: f64,
    ) {
        for (member, (start, end)) in self.members.iter_mut().zip(start.iter().zip(end)) {
            member.feel(scenery, start, end, duration);
        }
        for Creased { place, crease, kerbs } in &mut self.creased {
            let member = &mut self.members[*place];
            for _ in 0..member.readings() {
                let middle = member.midway(&start[*place], &end[*place], duration);
                kerbs[1] = member.feel_crease(scenery, crease, &middle);
            }
        }
    }

    /// The constraints that keep members on their creases, in a step from these velocities.
    pub(super) fn kerbs(
        &self,
        start: &[Split],
        duration: f64,
        tolerance: [f64; 2],
    ) -> impl Iterator<Item = Constraint> {
        self.creased.iter().flat_map(move |&Creased { place, kerbs: [first, middle], .. }| {
            let (member, wall) = (&self.members[place], self.members.len() as u32);
            first.into_iter().zip(middle).filter_map(move |(first, middle)| {
                let (first, middle) = (first?, middle?);
                // Round a curve, the velocity ends as far off the middle's tangent as it starts.
                let slack = (middle.normal - first.normal).dot(member.velocity(&start[place]));
                let kerb = Constraint::new([place as u32, wall], middle.normal, slack, tolerance);
                Some(Constraint { limit: middle.limit * member.mass * duration, ..kerb })
            })
        })
    }

    /// The size of the velocities, belts and walls included.
    pub(super) fn speed(&self, splits: &[Split]) -> f64 {
        let driven = self.members.iter().filter(|_| self.is_driven);
        driven.fold(larger(top_speed(splits), self.wall_speed), |top, member| {
            larger(top, member.forces.belt.magnitude())
        })
    }

    /// In radii.
    pub(super) fn step_error(&self) -> f64 {
        if self.is_driven { DRIVEN_STEP_ERROR } else { STEP_ERROR }
    }

    /// The size of the accelerations.
    pub(super) fn strongest(&self) -> f64 {
        self.members.iter().map(|member| member.forces.strongest()).fold(0.0, larger)
    }

    /// The first side's value less the second's, where a wall's is zero.
    #[inline(always)]
    pub(super) fn relative(&self, contact: &Contact, value: impl Fn(usize) -> Vec2) -> Vec2 {
        let (first, second) = (contact.sides[0] as usize, contact.sides[1] as usize);
        if second < self.members.len() { value(first) - value(second) } else { value(first) }
    }

    /// As if any wall stood still.
    pub(super) fn floor_velocity(&self, contact: &Contact, splits: &[Split]) -> Vec2 {
        self.relative(contact, |place| self.members[place].velocity(&splits[place]))
    }

    /// At the start of the step.
    pub(super) fn relative_velocity(&self, contact: &Contact, splits: &[Split]) -> Vec2 {
        let velocity = self.floor_velocity(contact, splits);
        contact.frame().map_or(velocity, |it| velocity - it.velocity_at(self.offset(contact)))
    }

    /// How the first side sets off, as the second sees it.
    pub(super) fn relative_path(
        &self,
        contact: &Contact,
        splits: &[Split],
        rates: &[Split],
    ) -> Parabola {
        let path = Parabola {
            position: self.offset(contact),
            velocity: self.floor_velocity(contact, splits),
            acceleration: self.relative(contact, |place| rates[place][0] + rates[place][1]),
        };
        contact.frame().map_or(path, |frame| frame.view(&path))
    }

    pub(super) fn offset(&self, contact: &Contact) -> Vec2 {
        self.relative(contact, |member| self.members[member].state.position)
    }

    /// How a contact would stand after its sides moved by `shift` relative to each other.
    pub(super) fn shifted(&self, contact: &Contact, shift: Vec2) -> Nearest {
        Contact::measure(contact.element(), self.offset(contact) + shift, contact.reach)
    }

    /// The rounding error of a contact's gap.
    pub(super) fn noise(&self, contact: &Contact) -> f64 {
        let scale = contact.element().map_or(contact.reach, |element| element.magnitude());
        CANCELLATION * (self.members[contact.sides[0] as usize].state.position.magnitude() + scale)
    }

    pub(super) fn inner(&self, a: &[Split], b: &[Split]) -> f64 {
        let pairs = self.members.iter().zip(a.iter().zip(b));
        pairs.fold(0.0, |sum, (member, (a, b))| sum + member.inner(a, b))
    }

    /// The normal half way along `shift`. A shift at right angles to it leaves a curved contact's
    /// gap as it was, and a force along it does no work.
    pub(super) fn chord_normal(&self, contact: &Contact, shift: Vec2) -> Vec2 {
        let (start, middle) = (contact.at_start.normal, self.shifted(contact, shift * 0.5).normal);
        if middle.dot(start) < STRAIGHT_CHORD { start } else { middle }
    }
}

pub(super) fn top_speed(splits: &[Split]) -> f64 {
    splits.iter().flatten().fold(0.0, |top, part| larger(top, part.magnitude()))
}
