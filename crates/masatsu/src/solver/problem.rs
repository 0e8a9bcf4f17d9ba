//! The bodies and contacts of one island, copied out of the world to be planned.

use alloc::vec::Vec;

use crate::collide::{Element, Nearest};
use crate::define::BodyKind;
use crate::math::{larger, smaller};
use crate::model::sphere::{ROLLING_INERTIA, SLIP_GAIN};
use crate::model::{BodyState, Decelerations, Split};
use crate::pair::Pair;
use crate::vec2::Vec2;

/// Gaps up to this, in the smaller radius, count as closed in a collapse or an existing contact.
pub(crate) const CLOSED: f64 = 2e-5;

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
    pub fn split(&self) -> Split {
        self.state.split()
    }

    pub fn inverse_masses(&self) -> [f64; 2] {
        if self.kind == BodyKind::Ball {
            [1.0 / (ROLLING_INERTIA * self.mass), 1.0 / (SLIP_GAIN * self.mass)]
        } else {
            [1.0 / self.mass, 0.0]
        }
    }

    /// The deceleration of each part. Rolling resistance waits until a ball rolls.
    pub fn decelerations(&self, rolls: bool) -> [f64; 2] {
        self.decelerations.of_parts(self.kind, rolls)
    }

    pub fn strongest_deceleration(&self) -> f64 {
        self.decelerations.strongest(self.kind)
    }

    /// The dot product whose square root is kinetic energy, twice over.
    pub fn inner(&self, a: &Split, b: &Split) -> f64 {
        self.mass
            * if self.kind == BodyKind::Ball {
                ROLLING_INERTIA * a[0].dot(b[0]) + SLIP_GAIN * a[1].dot(b[1])
            } else {
                a[0].dot(b[0])
            }
    }

    /// Zeroes a part that friction would stop within 1e-10 radii.
    pub fn without_creep(&self, mut split: Split) -> Split {
        for (part, deceleration) in split.iter_mut().zip(self.decelerations(true)) {
            if part.length_squared() <= 1e-10 * self.radius * deceleration + 1e-120 {
                *part = Vec2::ZERO;
            }
        }
        split
    }

    /// Stops a body that its island has all but stopped, from `velocity` over `duration`. What is
    /// left is the step's error, which the body's own friction may be too weak ever to remove.
    pub fn stop_if_held_back(&mut self, velocity: Vec2, duration: f64) {
        let [rolling, slipping] = self.split();
        let (before, left) = (velocity.magnitude(), rolling.magnitude());
        if left < 1e-2 * before
            && left * duration < 1e-5 * self.radius
            && self.decelerations(true)[0] * duration < 0.5 * before
        {
            self.state = self.moving_with([Vec2::ZERO, slipping]);
        }
    }

    pub fn moving_with(&self, split: Split) -> BodyState {
        self.state.moving_with(split)
    }
}

/// What a member touches.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Against {
    Member,
    Wall(Element),
    /// One end of an arc whose two ends both touch the body.
    End(Vec2),
    /// One side of a round socket that fits the body exactly, where the nearest point means
    /// nothing: the line through `point` with this normal.
    Side {
        point: Vec2,
        normal: Vec2,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub pair: Pair,
    pub against: Against,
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
    pub kicked: bool,
    pub reported: bool,
}

impl Contact {
    /// How they stand with the first side at `offset` from the second, or from the origin for a wall.
    pub fn measure(against: &Against, offset: Vec2, reach: f64) -> Nearest {
        let nearest = match against {
            Against::Member => Nearest { at_end: false, ..Nearest::to_point(offset) },
            Against::Wall(element) => element.nearest(offset),
            Against::End(point) => Nearest::to_point(offset - *point),
            Against::Side { point, normal } => Nearest {
                distance: (offset - *point).dot(*normal),
                normal: *normal,
                curvature: 0.0,
                at_end: false,
            },
        };
        Nearest { distance: nearest.distance - reach, ..nearest }
    }

    pub fn gap(&self) -> f64 {
        self.at_start.distance
    }

    /// The share of a pile's overlap allowance that is left. Tolerances shrink with it, so the
    /// allowance is never used up.
    pub fn room(&self) -> f64 {
        larger(1.0 + smaller(self.gap(), 0.0) / (5e-4 * self.unit), 1e-3)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Problem {
    pub members: Vec<Member>,
    pub contacts: Vec<Contact>,
    /// A pile is large and churning, and its bodies slide past each other.
    /// It takes long, plastic steps that include near misses.
    pub is_pile: bool,
    /// See [`stride`].
    pub stride: f64,
}

/// The least relative travel of a step, in radii. It grows with a churning island, which bounds the
/// work: a pair is followed to rounding, a pile to a tenth of a radius.
pub(crate) fn stride(members: usize, churning: bool) -> f64 {
    let members = if churning { members } else { members.min(5) } as f64;
    smaller(1e-4 * members * members, 0.1)
}

impl Problem {
    /// The first side's value less the second's, where a wall's is zero.
    pub fn relative(&self, contact: &Contact, value: impl Fn(usize) -> Vec2) -> Vec2 {
        let [first, second] = contact.sides.map(|side| side as usize);
        if second < self.members.len() { value(first) - value(second) } else { value(first) }
    }

    pub fn relative_sum(&self, contact: &Contact, splits: &[Split]) -> Vec2 {
        self.relative(contact, |member| splits[member][0] + splits[member][1])
    }

    pub fn offset(&self, contact: &Contact) -> Vec2 {
        self.relative(contact, |member| self.members[member].state.position)
    }

    /// How a contact would stand after its sides moved by `shift` relative to each other.
    pub fn shifted(&self, contact: &Contact, shift: Vec2) -> Nearest {
        Contact::measure(&contact.against, self.offset(contact) + shift, contact.reach)
    }

    /// The rounding error of a contact's gap.
    pub fn noise(&self, contact: &Contact) -> f64 {
        let scale = match &contact.against {
            Against::Wall(element) => element.magnitude(),
            _ => contact.reach,
        };
        8.0 * f64::EPSILON
            * (self.members[contact.sides[0] as usize].state.position.magnitude() + scale)
    }

    pub fn inner(&self, a: &[Split], b: &[Split]) -> f64 {
        self.members
            .iter()
            .zip(a.iter().zip(b))
            .fold(0.0, |sum, (member, (a, b))| sum + member.inner(a, b))
    }

    /// The normal along which `shift` leaves a curved contact's gap as it was.
    ///
    /// That is the normal half way along the chord. Where the gap has drifted, the normal leans a
    /// little to steer it back; a force along it still does no work, so this adds no energy.
    pub fn chord_normal(&self, contact: &Contact, shift: Vec2) -> Vec2 {
        let normal = self.shifted(contact, shift * 0.5).normal;
        // A guess that leads through the other side says nothing of the chord.
        if normal.dot(contact.at_start.normal) < 0.9 {
            return contact.at_start.normal;
        }
        let across = normal.perp_dot(shift);
        // An open gap yields sooner and faster than a deep one pushes, or the two sides of an
        // exact channel would lean into a wedge.
        let gap = contact.gap();
        let (drift, eagerness) = if gap < 0.0 {
            (smaller(gap + 6e-6 * contact.unit, 0.0), 1.0)
        } else {
            (larger(gap - 1.5e-6 * contact.unit, 0.0), 2.0)
        };
        if drift == 0.0 || across == 0.0 || (drift > 0.0 && self.is_pile) {
            return normal;
        }
        let steepest = 0.01 * (across * contact.at_start.curvature).abs();
        let lean = eagerness * smaller(larger(0.1 * drift / across, -steepest), steepest);
        (normal + normal.perp() * lean).normalize_or_zero()
    }
}
