//! A [Bevy](https://bevy.org) plugin for [`masatsu`], the exact physics engine for things that
//! slide or roll across a floor and stop.
//!
//! Add [`MasatsuPlugin`], and spawn entities with a [`Body`], [`Wall`], [`Zone`] or [`Hole`]. The
//! engine has no time step, so a `Transform` is exact in every frame and nothing is interpolated.
//!
//! | to | use |
//! |---|---|
//! | move a body | its `Transform` and [`Velocity`], or [`Physics`] |
//! | hear what happened | [`Impact`], [`Sink`] and their like, as messages or with observers |
//! | preview or aim a shot | [`Physics::preview`], [`Physics::aim`] |
//! | learn why an edit did nothing | the log, or [`Refusal`] messages |
//!
//! Bevy's vectors are always in Bevy's world. All other numbers are in the engine's units, and
//! [`Space`] converts.
//!
//! | feature | adds |
//! |---|---|
//! | `scene` (default) | Scene files as assets: `Level` and `LevelRoot` |
//! | `import` | SVG drawings and Tiled maps as levels too |
//! | `debug` | `MasatsuDebugPlugin`, which outlines everything |

mod clock;
mod components;
#[cfg(feature = "debug")]
mod debug;
mod events;
mod hierarchy;
#[cfg(feature = "scene")]
mod level;
mod links;
mod physics;
mod plugin;
mod preview;
mod read;
mod refusal;
mod show;
mod space;

pub use masatsu;
#[cfg(feature = "scene")]
pub use masatsu_scene;

pub use components::{Body, Hole, ShowRoll, Velocity, Wall, Zone};
#[cfg(feature = "debug")]
pub use debug::{MasatsuDebugPlugin, MasatsuGizmos};
pub use events::{ContactBegin, ContactEnd, Crush, Impact, Sink, Stop, ZoneEnter, ZoneLeave};
#[cfg(feature = "scene")]
pub use level::{Level, LevelReady, LevelRoot, LevelSettings};
pub use links::Handle as EngineHandle;
pub use physics::Physics;
pub use plugin::{MasatsuPlugin, MasatsuSystems};
pub use preview::Preview;
pub use refusal::Refusal;
pub use space::{Space, ToFloor};

/// What most games need, and the `masatsu` crate itself.
pub mod prelude {
    #[cfg(feature = "debug")]
    pub use crate::MasatsuDebugPlugin;
    pub use crate::{
        Body, ContactBegin, ContactEnd, Crush, Hole, Impact, MasatsuPlugin, Physics, Refusal,
        ShowRoll, Sink, Stop, Velocity, Wall, Zone, ZoneEnter, ZoneLeave, masatsu,
    };
    #[cfg(feature = "scene")]
    pub use crate::{Level, LevelReady, LevelRoot};
}
