//! The bodies and contacts of one island, copied out of the world to be planned.

use alloc::vec::Vec;

use crate::collide::{Element, Nearest};
use crate::define::BodyKind;
use crate::math::tolerance::{CANCELLATION, CREEP, DEEPEST, LEAST_ROOM, SLOWEST, STRAIGHT_CHORD};
use crate::math::{larger, smaller};
use crate::model::sphere::{ROLLING_INERTIA, SLIP_GAIN};
use crate::model::{BodyState, Decelerations, Split};
use crate::pair::Pair;
use crate::vec2::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub body: u32,
    pub radius: f64,
    pub mass: f64,
    pub kind: BodyKind,
    pub decelerations: Decelerations,
    pub state: BodyState,
    /// Whether an impulse changed its velocity noticeably.
    pub jolted: bool,
}

impl Member {
    /// The mass of each part of a [`Split`], in the body's own.
    fn inertias(&self) -> [f64; 2] {
        match self.kind {
            BodyKind::Disc => [1.0, 0.0],
            BodyKind::Ball => [ROLLING_INERTIA, SLIP_GAIN],
        }
    }

    pub fn inverse_masses(&self) -> [f64; 2] {
        self.inertias().map(|inertia| if inertia > 0.0 { 1.0 / (inertia * self.mass) } else { 0.0 })
    }

    pub fn decelerations(&self, rolls: bool) -> [f64; 2] {
        self.decelerations.of_parts(self.kind, rolls)
    }

    pub fn strongest_deceleration(&self) -> f64 {
        self.decelerations.strongest(self.kind)
    }

    /// Whether a ball's slip would be gone for most of a step of this length.
    pub fn rolls(&self, velocity: &Split, duration: f64) -> bool {
        velocity[1].length() <= 0.5 * self.decelerations.sliding * duration
    }

    /// The dot product that gives twice the kinetic energy.
    pub fn inner(&self, a: &Split, b: &Split) -> f64 {
        let [first, second] = self.inertias();
        self.mass * (first * a[0].dot(b[0]) + second * a[1].dot(b[1]))
    }

    /// Zeroes a part that friction would stop before it got anywhere.
    pub fn without_creep(&self, mut split: Split) -> Split {
        for (part, deceleration) in split.iter_mut().zip(self.decelerations(true)) {
            if part.length_squared() <= 2.0 * CREEP * self.radius * deceleration + SLOWEST {
                *part = Vec2::ZERO;
            }
        }
        split
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub pair: Pair,
    /// What the first side touches, unless that is a member.
    pub wall: Option<Element>,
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
    /// A pile is large and has collapsed, and its bodies slide past each other. It takes long,
    /// firm steps.
    pub is_pile: bool,
}

impl Problem {
    /// The first side's value less the second's, where a wall's is zero.
    pub(super) fn relative(&self, contact: &Contact, value: impl Fn(usize) -> Vec2) -> Vec2 {
        let [first, second] = contact.sides.map(|side| side as usize);
        if second < self.members.len() { value(first) - value(second) } else { value(first) }
    }

    pub(super) fn relative_sum(&self, contact: &Contact, splits: &[Split]) -> Vec2 {
        self.relative(contact, |member| splits[member][0] + splits[member][1])
    }

    pub(super) fn offset(&self, contact: &Contact) -> Vec2 {
        self.relative(contact, |member| self.members[member].state.position)
    }

    /// How a contact would stand after its sides moved by `shift` relative to each other.
    pub(super) fn shifted(&self, contact: &Contact, shift: Vec2) -> Nearest {
        Contact::measure(contact.wall.as_ref(), self.offset(contact) + shift, contact.reach)
    }

    /// The rounding error of a contact's gap.
    pub(super) fn noise(&self, contact: &Contact) -> f64 {
        let scale = contact.wall.map_or(contact.reach, |element| element.magnitude());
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
