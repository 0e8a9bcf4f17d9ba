use super::tolerance::LATEST;

/// A moment, as the sum of two floats.
///
/// One `f64` of seconds resolves only 5e-10 after a month. With the remainder kept, the time
/// between two events is as exact then as at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Instant(
    /// The nearest `f64`, which is what users see.
    pub f64,
    /// The remainder.
    pub f64,
);

impl Instant {
    pub const NEVER: Self = Self(f64::INFINITY, 0.0);

    pub const fn at(time: f64) -> Self {
        Self(time, 0.0)
    }

    /// `elapsed` later.
    #[inline(always)]
    pub fn after(self, elapsed: f64) -> Self {
        // Knuth's two-sum.
        let sum = self.0 + elapsed;
        let part = sum - self.0;
        let remainder = (self.0 - (sum - part)) + (elapsed - part) + self.1;
        let nearest = sum + remainder;
        if nearest < LATEST { Self(nearest, remainder - (nearest - sum)) } else { Self::NEVER }
    }

    #[inline(always)]
    pub fn since(self, earlier: Self) -> f64 {
        (self.0 - earlier.0) + (self.1 - earlier.1)
    }

    /// As `<`, in fewer branches.
    #[inline(always)]
    pub fn is_before(self, other: Self) -> bool {
        if self.0 == other.0 { self.1 < other.1 } else { self.0 < other.0 }
    }

    #[inline(always)]
    pub fn or_later(self, other: Self) -> Self {
        if self.is_before(other) { other } else { self }
    }
}
