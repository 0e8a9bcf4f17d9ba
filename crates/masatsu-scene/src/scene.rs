//! A world with its names and looks.

use std::borrow::Cow;
use std::fmt;

use masatsu::{BodyId, Error, HoleId, Limit, Obstacle, ShotRules, Vec2, WallId, World, ZoneId};

use crate::slots::Kind;
use crate::{Looks, NameError, Names};

/// A world, with what its file said besides the physics.
///
/// Edit [`world`](Self::world) freely: names and colours follow handles, so things that come and
/// go need no bookkeeping. A removed thing keeps its name for as long as the world can mention it,
/// in a sunk body or in the last or next step's events. A clone shares names and looks until one
/// of the two changes them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The physics.
    pub world: World,
    pub(crate) names: Names,
    /// How to show it.
    pub looks: Looks,
    pub(crate) until: Option<f64>,
    /// The seed, if anything was drawn from it.
    pub seed: Option<u64>,
    pub(crate) is_from_snapshot: bool,
    pub(crate) tee: Option<Vec2>,
}

/// An `until` that no scene file could hold.
#[derive(Clone, Debug, PartialEq)]
pub struct UntilError(f64);

impl fmt::Display for UntilError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "until must be from 0 to 1e12, not {:?}", self.0)
    }
}

impl std::error::Error for UntilError {}

macro_rules! naming {
    ($($noun:ident $kind:ident $id:ident $get:ident $set:ident $find:ident $has:ident),*) => {$(
        #[doc = concat!("A ", stringify!($noun), "'s name, by default its index.")]
        pub fn $get(&self, id: $id) -> Cow<'_, str> {
            self.names.$noun(id)
        }

        #[doc = concat!("Names a ", stringify!($noun), ".")]
        ///
        /// # Errors
        /// If the name is empty or was given to another, or the handle is stale.
        pub fn $set(&mut self, id: $id, name: &str) -> Result<(), NameError> {
            self.names.set(&self.world, id.into(), name)
        }

        #[doc = concat!("The ", stringify!($noun), " with this name.")]
        ///
        /// # Errors
        /// If there is none. The error suggests the nearest name.
        pub fn $find(&self, name: &str) -> Result<$id, NameError> {
            self.names.find(&self.world, Kind::$kind, name).map($id::from_bits)
        }

        #[doc = concat!("Whether a ", stringify!($noun), " has this name.")]
        pub fn $has(&self, name: &str) -> bool {
            self.names.search(&self.world, Kind::$kind, name).is_some()
        }
    )*};
}

impl Scene {
    /// Wraps a world built in code.
    pub fn new(world: World) -> Self {
        Self {
            world,
            names: Names::default(),
            looks: Looks::default(),
            until: None,
            seed: None,
            is_from_snapshot: false,
            tee: None,
        }
    }

    /// Whether it was read from a snapshot, which takes no seed.
    pub fn is_from_snapshot(&self) -> bool {
        self.is_from_snapshot
    }

    /// Where the first body stood in the scene file, which is where a game puts it back. Snapshots
    /// keep it. `None` for a world built in code, or one with no bodies.
    #[doc(hidden)]
    pub fn tee(&self) -> Option<Vec2> {
        self.tee
    }

    naming!(
        body Body BodyId body_name set_body_name find_body has_body,
        wall Wall WallId wall_name set_wall_name find_wall has_wall,
        zone Zone ZoneId zone_name set_zone_name find_zone has_zone,
        hole Hole HoleId hole_name set_hole_name find_hole has_hole
    );

    /// The name of a body or a wall.
    pub fn obstacle_name(&self, obstacle: Obstacle) -> Cow<'_, str> {
        self.names.obstacle(obstacle)
    }

    /// Adds to `rules` that the body with this name is to be avoided, or if there is none, the zone
    /// and the hole.
    ///
    /// # Errors
    /// If nothing has the name.
    pub fn avoid(&self, rules: ShotRules, name: &str) -> Result<ShotRules, NameError> {
        match (self.find_body(name), self.find_zone(name), self.find_hole(name)) {
            (Ok(body), ..) => Ok(rules.avoid_body(body)),
            (_, Ok(zone), Ok(hole)) => Ok(rules.avoid_zone(zone).avoid_hole(hole)),
            (_, Ok(zone), _) => Ok(rules.avoid_zone(zone)),
            (.., Ok(hole)) => Ok(rules.avoid_hole(hole)),
            _ => Err(NameError(format!("there is no body, zone or hole named `{name}` to avoid"))),
        }
    }

    /// The time at which a run ends if things still move.
    pub fn until(&self) -> Option<f64> {
        self.until
    }

    /// Sets or clears [`until`](Self::until).
    ///
    /// # Errors
    /// Unless it is from 0 to 1e12.
    pub fn set_until(&mut self, until: Option<f64>) -> Result<(), UntilError> {
        if let Some(until) = until.filter(|until| !(0.0..=1e12).contains(until)) {
            return Err(UntilError(until));
        }
        self.until = until;
        Ok(())
    }

    /// Where a run ends: at rest, or if sooner at `until`, which defaults to the scene's own.
    ///
    /// Once the clock has got to the scene's own, that is how long each run may last. So later shots
    /// are played, and a scene that never stops still has an end.
    pub fn limit(&self, until: Option<f64>) -> Limit {
        let now = self.world.time();
        let own = self.until.map(|until| if now < until { until } else { now + until });
        until.or(own).map_or(Limit::REST, |time| Limit::REST.time(time))
    }

    /// The engine's message, with names in place of handles.
    pub fn explain(&self, error: &Error) -> String {
        let body_called = |id| self.names.describe(Obstacle::Body(id));
        match *error {
            Error::Overlap { other, depth, .. } => {
                self.overlap("it", other, depth, "A body can be eased clear with `separate`")
            }
            Error::Crowded { body, other, depth, .. } => format!(
                "{} would overlap {} by {depth:.2e} radii; up to 1e-3 counts as touching",
                body_called(body),
                self.names.describe(other),
            ),
            Error::BadPlacing { body, reason, .. } => format!("{}: {reason}", body_called(body)),
            Error::Sunk { body, .. } => {
                format!("{} has sunk; place it back in play first", body_called(body))
            }
            Error::NeverStops { body, .. } => {
                let drive = self.world.body(body).ok().and_then(|body| body.drive());
                let cause = match drive.filter(|it| it.max_force * it.velocity.length() > 0.0) {
                    Some(_) => "its drive keeps it going",
                    None => "nothing brings it to rest",
                };
                let body = body_called(body);
                format!("{body} never stops, since {cause}; set `until` to end the run at a time")
            }
            Error::BudgetSpent { budget, body, other, .. } => format!(
                "the budget of {budget} events is spent, with {} still busy{}",
                body_called(body),
                other.map_or_else(String::new, |o| format!(" against {}", self.names.describe(o))),
            ),
            _ => error.to_string(),
        }
    }

    pub(crate) fn overlap(
        &self,
        subject: &str,
        other: Obstacle,
        depth: f64,
        remedy: &str,
    ) -> String {
        let depth = if depth < 0.01 { format!("{depth:.2e}") } else { format!("{depth:.2}") };
        format!(
            "{subject} would overlap {} by {depth} radii; up to 2e-6 counts as touching. {remedy}",
            self.names.describe(other),
        )
    }
}
