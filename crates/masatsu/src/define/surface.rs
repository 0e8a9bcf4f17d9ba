use crate::Error;
use crate::error::non_negative;

/// The friction coefficients of a floor. Times gravity, each is a deceleration.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Surface {
    pub(crate) friction: f64,
    pub(crate) rolling_friction: f64,
    pub(crate) spin_friction: Option<f64>,
}

impl Surface {
    /// A surface with this sliding friction, and a rolling friction of 0.01.
    pub const fn new(friction: f64) -> Self {
        Self { friction, rolling_friction: 0.01, spin_friction: None }
    }

    /// Sets what slows a disc, or a ball that slips.
    pub const fn friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }

    /// Sets what slows a rolling ball.
    pub const fn rolling_friction(self, rolling_friction: f64) -> Self {
        Self { rolling_friction, ..self }
    }

    /// Sets what slows a ball's spin about the vertical. By default it is the rolling friction.
    pub const fn spin_friction(self, spin_friction: f64) -> Self {
        Self { spin_friction: Some(spin_friction), ..self }
    }

    /// The sliding friction.
    pub const fn get_friction(&self) -> f64 {
        self.friction
    }

    /// The rolling friction.
    pub const fn get_rolling_friction(&self) -> f64 {
        self.rolling_friction
    }

    /// The friction on spin about the vertical.
    pub fn get_spin_friction(&self) -> f64 {
        self.spin_friction.unwrap_or(self.rolling_friction)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        non_negative("friction", self.friction)?;
        non_negative("rolling_friction", self.rolling_friction)?;
        non_negative("spin_friction", self.get_spin_friction())?;
        Ok(())
    }
}

impl Default for Surface {
    /// Pool cloth: a sliding friction of 0.2.
    fn default() -> Self {
        Self::new(0.2)
    }
}
