//! Random and hostile scenes, and an audit of how the engine plays them.
//!
//! The `soak` program plays them by the million; the engine's tests play a few. The audit uses the
//! engine's public face alone, and its own geometry.

mod audit;
mod edit;
mod fault;
mod golf;
mod hostile;
mod ordinary;
mod random;

pub use audit::{Audit, energy};
pub use edit::Edit;
pub use fault::{Fault, FaultKind};
pub use golf::golf_shot;
pub use hostile::{
    crowd_scene, driven_scene, hostile_scene, machine_scene, moving_scene, spin_scene,
};
pub use ordinary::{pool_shot, table_shot};
pub use random::Random;

use masatsu::World;

/// A world, and what will be done to it.
#[derive(Clone, Debug)]
pub struct Trial {
    /// What kind of scene it is.
    pub family: &'static str,
    /// The world at time 0.
    pub world: World,
    /// Edits with their absolute times, in order.
    pub edits: Vec<(f64, Edit)>,
    /// When to end, in a world that may never come to rest.
    pub until: Option<f64>,
    /// Whether bodies in lasting contact get a pile's allowance of overlap.
    pub may_pile: bool,
}

impl Trial {
    /// A world that runs to rest untouched, and is held to the strictest overlap.
    pub fn unedited(family: &'static str, world: World) -> Self {
        Self { family, world, edits: Vec::new(), until: None, may_pile: false }
    }
}
