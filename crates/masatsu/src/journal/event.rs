use crate::bodies::Bodies;
use crate::handle::{BodyId, HoleId, Obstacle, WallId, ZoneId};
use crate::math::Instant;
use crate::vec2::Vec2;

/// Something that happened, at its exact moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// When, on the world's clock.
    pub time: f64,
    /// To whom. Of two bodies, the one with the lower index.
    pub body: BodyId,
    /// Where that body's centre was.
    pub position: Vec2,
    /// What.
    pub kind: EventKind,
}

/// What an [`Event`] was.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// It hit something.
    #[non_exhaustive]
    Impact {
        /// What it hit.
        other: Obstacle,
        /// The size of the impulse along the normal: mass times change of speed.
        impulse: f64,
        /// Where the two touched.
        point: Vec2,
        /// The unit vector from `other` toward the body.
        normal: Vec2,
    },
    /// It began to press on something.
    #[non_exhaustive]
    ContactBegin {
        /// What it presses on.
        other: Obstacle,
    },
    /// That contact ended: the two parted, or no longer press.
    #[non_exhaustive]
    ContactEnd {
        /// What it pressed on.
        other: Obstacle,
    },
    /// Its centre entered a zone.
    #[non_exhaustive]
    Enter {
        /// The zone.
        zone: ZoneId,
    },
    /// Its centre left a zone.
    #[non_exhaustive]
    Leave {
        /// The zone.
        zone: ZoneId,
    },
    /// A ball began to roll without slipping.
    Roll,
    /// It came to rest, with no spin left.
    Stop,
    /// It dropped into a hole.
    #[non_exhaustive]
    Sink {
        /// The hole.
        hole: HoleId,
    },
    /// A moving wall left it no room, and passes over it until they are clear.
    #[non_exhaustive]
    Crush {
        /// The wall.
        wall: WallId,
    },
}

impl EventKind {
    /// Its name in reports, such as `"contact-begin"`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Impact { .. } => "impact",
            Self::ContactBegin { .. } => "contact-begin",
            Self::ContactEnd { .. } => "contact-end",
            Self::Enter { .. } => "enter",
            Self::Leave { .. } => "leave",
            Self::Roll => "roll",
            Self::Stop => "stop",
            Self::Sink { .. } => "sink",
            Self::Crush { .. } => "crush",
        }
    }
}

impl Event {
    #[inline]
    pub(crate) fn new(bodies: &Bodies, now: Instant, body: u32, kind: EventKind) -> Self {
        Self {
            time: now.0,
            body: bodies.id(body),
            position: bodies.piece(body).position(now),
            kind,
        }
    }
}
