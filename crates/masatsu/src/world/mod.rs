//! The public face, the clock and the loop.

mod cascade;
mod clock;
mod commit;
mod disturb;
mod edit_bodies;
mod edit_scenery;
mod endless;
mod free_spot;
mod impact;
mod limit;
mod moving_walls;
mod placing;
mod query;
mod resolve;
mod room;
mod run;
mod separate;
mod set_state;
mod view;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

pub use limit::{Ending, Limit};
pub use placing::Placing;
pub use query::{Cast, Hit};
pub use run::Prediction;
pub use view::BodyView;

use crate::bodies::{Bodies, Change};
use crate::broad_phase::BroadPhase;
use crate::contact::{Cluster, Islands, Round};
use crate::define::{Surface, Terrain};
use crate::error::{Error, non_negative};
use crate::journal::Journal;
use crate::pair::Pair;
use crate::reuse::Scratch;
use crate::scenery::Scenery;
use crate::schedule::Schedule;
use crate::solver::Tie;
use clock::Clock;

/// Bodies, walls, zones and holes on one floor, with a clock.
///
/// There is no time step. Each body follows a piece of constant acceleration, and the world jumps
/// from one event to the next, so the way that you slice time cannot change the result.
///
/// ```
/// use masatsu::{Body, EventKind, Surface, Wall, World};
///
/// let mut world = World::with_gravity(Surface::new(1.0), 1.0)?;
/// world.add_wall(Wall::segment([1.5, -1.0], [1.5, 1.0]))?;
/// let puck = world.add_body(Body::disc(0.5).restitution(1.0))?;
/// world.launch(puck, [2.0, 0.0])?;
///
/// let mut bounces = 0;
/// while !world.is_at_rest() {
///     for event in world.step(1.0 / 60.0)? {
///         bounces += matches!(event.kind, EventKind::Impact { .. }) as u32;
///     }
/// }
/// assert_eq!(bounces, 1);
/// assert!(world.body(puck)?.position().length() < 1e-12);
/// # Ok::<(), masatsu::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    pub(crate) clock: Clock,
    pub(crate) bodies: Bodies,
    /// Shared between clones until one of them edits it, and mostly even then.
    pub(crate) scenery: Arc<Scenery>,
    pub(crate) islands: Islands,
    pub(crate) journal: Journal,

    // These follow from the above, and no result depends on them.
    pub(crate) broad_phase: BroadPhase,
    pub(crate) schedule: Schedule,
    workspace: Scratch<Option<Box<Workspace>>>,
}

/// Buffers that only lasting contact, ties and cascades need.
#[derive(Debug, Default)]
struct Workspace {
    round: Round,
    tie: Tie,
    pairs: Vec<Pair>,
    cluster: Cluster,
    changes: Vec<Change>,
}

clone_by_field!(World {
    clock,
    bodies,
    scenery,
    islands,
    journal,
    broad_phase,
    schedule,
    workspace
});

impl World {
    /// An empty world with a gravity of 9.81, for metres and seconds.
    pub fn new(floor: Surface) -> Result<Self, Error> {
        Self::with_gravity(floor, 9.81)
    }

    /// An empty world. With a gravity of 1, a friction coefficient is the deceleration itself.
    pub fn with_gravity(floor: Surface, gravity: f64) -> Result<Self, Error> {
        floor.check()?;
        Ok(Self {
            clock: Clock::default(),
            bodies: Bodies::default(),
            scenery: Arc::new(Scenery::new(Terrain::new(floor), non_negative("gravity", gravity)?)),
            islands: Islands::default(),
            journal: Journal::default(),
            broad_phase: BroadPhase::default(),
            schedule: Schedule::default(),
            workspace: Scratch::default(),
        })
    }
}
