use crate::define::Layers;
use crate::math::{Instant, NONE, Parabola};
use crate::vec2::Vec2;

/// A body's present piece, with all that a neighbour reads to forecast a touch, kept together for
/// the cache.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct BodyPiece {
    pub start: Instant,
    pub path: Parabola,
    pub duration: f64,
    /// Zero in a vacant slot.
    pub radius: f64,
    /// [`Layers::NONE`] once it is sunk or removed.
    pub layers: Layers,
    /// Changes with the piece, which makes stale any event forecast against it.
    pub version: u32,
    /// The slot of the island that planned it, or [`NONE`].
    pub island: u32,
}

impl BodyPiece {
    pub(super) const VACANT: Self = Self {
        start: Instant::at(0.0),
        path: Parabola { position: Vec2::ZERO, velocity: Vec2::ZERO, acceleration: Vec2::ZERO },
        duration: f64::INFINITY,
        radius: 0.0,
        layers: Layers::NONE,
        version: 0,
        island: NONE,
    };

    #[inline]
    pub fn position(&self, time: Instant) -> Vec2 {
        self.path.position_at(time.since(self.start))
    }

    /// The same path, with its time 0 moved to `time`.
    #[inline(always)]
    pub fn path_from(&self, time: Instant) -> Parabola {
        self.path.advanced(time.since(self.start))
    }

    #[inline]
    pub fn end(&self) -> Instant {
        self.start.after(self.duration)
    }

    /// A number from each end of it, to bring it into the cache.
    #[inline]
    pub fn sample(&self) -> u64 {
        self.start.0.to_bits() ^ u64::from(self.island)
    }

    #[inline]
    pub fn is_free(&self) -> bool {
        self.island == NONE
    }
}
