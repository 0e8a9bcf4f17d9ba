//! A solid sphere's inertia, and what follows from it.

/// Its moment of inertia, in mR².
pub(crate) const INERTIA: f64 = 0.4;

/// How much faster a push along its surface turns that surface than it moves the centre: 5/2.
pub(crate) const SPIN_GAIN: f64 = 1.0 / INERTIA;

/// How much faster that push moves the point pushed, turning included, than the centre: 7/2.
pub(crate) const SLIP_GAIN: f64 = 1.0 + SPIN_GAIN;

/// Its resistance to a push while it rolls, in masses: 7/5.
pub(crate) const ROLLING_INERTIA: f64 = 1.0 + INERTIA;
