//! An event that has been forecast.

use crate::bodies::Bodies;
use crate::math::{Instant, smaller};
use crate::pair::Pair;

/// What is due for a body. Each number is a slot, but for `version`, `part` and `work`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Due {
    Sink {
        hole: u32,
    },
    CrossZone {
        zone: u32,
    },
    /// A wall that its island holds it against turns back.
    Reversal {
        wall: u32,
    },
    /// A wall that crushed it has passed.
    Clear {
        wall: u32,
    },
    /// A search of a moving wall has gone as far as it may.
    LookAgain {
        work: u32,
    },
    PieceEnd,
    /// `version` is that of the other's piece when this was forecast.
    TouchBody {
        other: u32,
        version: u32,
        presses: bool,
    },
    TouchWall {
        wall: u32,
        part: u32,
        presses: bool,
    },
}

impl Due {
    /// What touches, if this is a touch of `body`.
    #[inline]
    pub fn pair(self, body: u32) -> Option<Pair> {
        match self {
            Self::TouchBody { other, .. } => Some(Pair::of_bodies(body, other)),
            Self::TouchWall { wall, part, .. } => Some(Pair::of_wall(body, wall, part)),
            _ => None,
        }
    }

    /// Whether it was forecast against a piece that has since been replaced.
    #[inline(always)]
    pub fn is_stale(self, bodies: &Bodies) -> bool {
        matches!(self, Self::TouchBody { other, version, .. } if bodies.piece(other).version != version)
    }

    /// The order among events at one moment. It is the same whichever body of a pair holds the
    /// event, and owes nothing to when it was forecast.
    pub(super) fn rank(self, body: u32) -> (u8, u32, u32, u32) {
        let touch = |first: u8, presses| if presses { first + 2 } else { first };
        match self {
            Self::Sink { hole } => (0, body, hole, 0),
            Self::CrossZone { zone } => (1, body, zone, 0),
            Self::Reversal { wall } => (2, body, wall, 0),
            Self::Clear { wall } => (3, body, wall, 0),
            Self::LookAgain { work } => (4, body, work, 0),
            Self::PieceEnd => (5, body, 0, 0),
            Self::TouchBody { other, presses, .. } => {
                (touch(6, presses), body.min(other), body.max(other), 0)
            }
            Self::TouchWall { wall, part, presses } => (touch(7, presses), body, wall, part),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pending {
    pub time: Instant,
    pub due: Due,
    /// False only if no other touch of this body's was found at about the same time.
    pub may_tie: bool,
}

impl Pending {
    /// Says whether `due` has taken its place.
    #[inline]
    pub(super) fn keep_sooner(&mut self, body: u32, time: Instant, due: Due) -> bool {
        let is_sooner = time.is_before(self.time)
            || (time == self.time && due.rank(body) < self.due.rank(body));
        if is_sooner {
            (self.time, self.due) = (time, due);
        }
        is_sooner
    }
}

/// All that lies ahead of one body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Agenda {
    pub pending: Pending,
    /// When the body leaves its grid cell.
    pub crossing: Instant,
}

impl Agenda {
    pub(super) const EMPTY: Self = Self {
        pending: Pending { time: Instant::NEVER, due: Due::PieceEnd, may_tie: false },
        crossing: Instant::NEVER,
    };

    #[inline(always)]
    pub fn crosses_first(&self) -> bool {
        self.crossing.is_before(self.pending.time)
    }

    #[inline]
    pub(super) fn rounded_time(&self) -> f64 {
        smaller(self.pending.time.0, self.crossing.0)
    }

    #[inline(always)]
    pub(super) fn time(&self) -> Instant {
        if self.crosses_first() { self.crossing } else { self.pending.time }
    }
}
