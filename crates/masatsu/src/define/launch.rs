use crate::vec2::Vec2;

/// The velocity and spin that start a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// The velocity along the floor.
    pub velocity: Vec2,
    /// Radians per unit of time about x, y and z (up). Zero for a disc.
    pub spin: [f64; 3],
}

impl Launch {
    /// A launch with no spin.
    pub fn new(velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), spin: [0.0; 3] }
    }

    /// The same velocity with this spin.
    #[must_use]
    pub const fn with_spin(self, spin: [f64; 3]) -> Self {
        Self { spin, ..self }
    }
}

impl<V: Into<Vec2>> From<V> for Launch {
    fn from(velocity: V) -> Self {
        Self::new(velocity)
    }
}
