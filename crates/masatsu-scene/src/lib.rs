//! Scene files, built-in scenes, reports and snapshots for the [`masatsu`] engine.
//!
//! A [`Scene`] is a world together with what the engine leaves out: names, colours and a view.
//!
//! ```
//! use masatsu_scene::Scene;
//!
//! let mut scene = Scene::parse(
//!     r#"
//!     gravity = 1
//!     floor.friction = 1
//!
//!     [[bodies]]
//!     name = "puck"
//!     position = [0, 0]
//!     velocity = [2, 0]
//!     radius = 0.05
//!     "#,
//!     0,
//! )?;
//! scene.world.run()?;
//!
//! let puck = scene.find_body("puck")?;
//! assert_eq!(scene.world.body(puck)?.position().x, 2.0);
//! assert!(scene.report().to_json().contains(r#""state":"resting""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every loader takes TOML, JSON or a snapshot, and tells them apart by content.

mod build;
mod built_in;
mod color;
mod error;
mod input;
mod looks;
mod names;
mod random;
mod removed;
mod report;
mod scene;
mod schema;
mod slots;
mod snapshot;
mod span;
mod syntax;
mod wording;

pub use built_in::{BUILT_INS, BuiltIn};
pub use color::{Color, ColorError};
pub use error::LoadError;
pub use looks::{Looks, Paint};
pub use names::NameError;
use names::Names;
#[cfg(not(target_family = "wasm"))]
pub use random::fresh_seed;
pub use report::Report;
pub use scene::{Scene, UntilError};
pub use schema::JSON_SCHEMA;

/// The tables of keys and names, and the wording, for the project's other packages. Any release may
/// change them.
#[doc(hidden)]
pub mod keys {
    pub use crate::built_in::BUILT_IN_NAMES;
    pub use crate::input::decode;
    pub use crate::schema::{
        Access, BODY_KINDS, BodyDefinition, Change, Coefficient, Form, Property, Subject, keys_of,
        meant_key,
    };
    pub use crate::wording::{printable, quoted};
}
