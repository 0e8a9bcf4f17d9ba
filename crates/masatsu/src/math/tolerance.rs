//! Every tolerance that can change a result, with its unit and its reason.
//!
//! A length "in radii" is in the smaller radius of the things involved. Margins that only widen a
//! search, and so change nothing, stay beside that search.

/// In radii: how far a pair that already touches closes before it is an impact. The delay orders
/// the impacts of a touching rack by speed, and not by rounding.
pub(crate) const SKIN: f64 = 1e-6;

/// In radii: the overlap that still counts as touching when something is added or placed.
pub(crate) const TOUCHING: f64 = 2.0 * SKIN;

/// In radii: the gap from which a push toward a wall is lasting contact. It is wider than the skin,
/// so that a ball that has run along a straight wall rolls on into the next curve without a bounce.
pub(crate) const WALL_PRESSING: f64 = 20.0 * SKIN;

/// In skins: the height below which a bounce is lasting contact.
pub(crate) const LOWEST_BOUNCE: f64 = 0.01;

/// In radii: the overlap allowed in lasting contact, and so in a snapshot.
#[cfg(feature = "serde")]
pub(crate) const DEEPEST: f64 = 1e-3;

/// In radii: the error of a gap that owes nothing to the size of its coordinates.
pub(crate) const GAP_NOISE: f64 = 1e-11;

/// As a share of the speeds involved: the error of a closing speed.
pub(crate) const SPEED_NOISE: f64 = 1e-14;

/// As a share of the terms: what is left by rounding when a few of them cancel.
pub(crate) const CANCELLATION: f64 = 8.0 * f64::EPSILON;

/// As a share of the coordinates: the width of the edge of a zone or a hole.
pub(crate) const EDGE_BLUR: f64 = 16.0 * f64::EPSILON;

/// In radii: how far a free body may stray over a zone's edge and stay on its side. Each piece
/// starts with the rounding of the last.
pub(crate) const FREE_WOBBLE: f64 = 1e-9;

/// In radii: the same in an island, whose contacts have some play.
pub(crate) const ISLAND_WOBBLE: f64 = 10.0 * SKIN;

/// In radians: a hit this near to head-on is head-on. Round things magnify any miss at every
/// bounce, so rounding alone would scatter a straight row that does not lie along an axis.
pub(crate) const HEAD_ON: f64 = 1e-9;

/// In degrees: the ends of an arc this near each other, as 30.1 and 390.1 are, mean a whole circle.
pub(crate) const WHOLE_TURN: f64 = 1e-9;

/// As a share of the bodies' momenta: a sum that no impact among them could cancel.
pub(crate) const NET_MOMENTUM: f64 = 1e-6;

/// A deceleration below this is zero, which keeps its square and quotients in range.
pub(crate) const WEAKEST: f64 = 1e-60;

/// The same for a speed or a length.
pub(crate) const SLOWEST: f64 = 1e-100;

/// A time from here on is never: no speed that slow can be squared.
pub(crate) const LATEST: f64 = 1e100;

/// As a share of a saved number: how differently another release may have rounded it.
#[cfg(feature = "serde")]
pub(crate) const SAVED_ROUNDING: f64 = 1e-12;
