//! What is kept for a body besides its path.

use crate::define::Properties;
use crate::math::NONE;
use crate::model::{Decelerations, PieceEnd, SpinPiece, State};

/// What only the body's own events read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub properties: Properties,
    pub footing: Footing,
    /// The rest of its piece.
    pub spin: SpinPiece,
    pub end: PieceEnd,
    pub state: State,
    /// How much it has been rattling, by the measure of `contact`.
    pub chatter: f64,
    /// The same for how much it has been jostled, with far more play.
    pub jostling: f64,
}

/// What the body stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// The slot of the zone that it feels, or [`NONE`] for the floor.
    pub ground: u32,
    /// Whether the decelerations are all of its law.
    pub is_plain: bool,
    pub decelerations: Decelerations,
}

impl Footing {
    /// Of a body that is out of play.
    pub const NONE: Self =
        Self { ground: NONE, is_plain: true, decelerations: Decelerations::NONE };
}

impl Record {
    /// Of a body at rest.
    pub fn new(properties: Properties, footing: Footing) -> Self {
        let (spin, end, state) = (SpinPiece::default(), PieceEnd::Never, State::Resting);
        Self { properties, footing, spin, end, state, chatter: 0.0, jostling: 0.0 }
    }

    /// A number from each part of it, to bring it into the cache.
    #[inline]
    pub fn sample(&self) -> u64 {
        let Self { properties, footing, spin, jostling, .. } = self;
        (properties.mass + footing.decelerations.sliding + spin.slip.x + jostling).to_bits()
    }

    /// Whether it is counted in [`Bodies::moving`].
    pub fn is_busy(&self) -> bool {
        self.state.is_moving() || self.end != PieceEnd::Never
    }

    /// Whether something on the open floor may be pulling it. One look in each step will do.
    #[inline]
    pub fn may_run_away(&self) -> bool {
        !self.footing.is_plain && self.footing.ground == NONE && self.end != PieceEnd::CurveEnds
    }
}
