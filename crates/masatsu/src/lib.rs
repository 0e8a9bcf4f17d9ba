//! An exact physics engine for things that slide, roll and spin across a floor.
//!
//! Friction takes from a body's speed and leaves its direction alone, so paths are made of parabolas
//! and need no time step. Results are the same bits on every machine and at every frame rate.
//!
//! In a game loop that you already have, use [`Friction`]. Or let a `World` do it all:
//!
//! ```
//! use masatsu::{Body, Surface, Wall, World};
//!
//! let mut world = World::new(Surface::new(0.2))?;
//! world.add_wall(Wall::circle([0.0, 0.0], 1.0).restitution(0.8))?;
//! let puck = world.add_body(Body::disc(0.05).at([0.0, 0.5]))?;
//! world.launch(puck, [3.0, 1.2])?;
//! for event in world.step(0.5)? {
//!     println!("{} at {}", event.kind.name(), event.time);
//! }
//! world.run()?;
//! println!("it rests at {:?}", world.body(puck)?.position());
//! # Ok::<(), masatsu::Error>(())
//! ```
//!
//! # Concepts
//!
//! - A definition (`Body`, `Wall`, `Zone`, `Hole`) goes in, and a handle such as [`BodyId`] comes out.
//! - A `Body` is a disc, a puck that spins or a ball that rolls.
//! - A `Surface` may slope or move as a belt, a `Drive` steers a body, and a `WallMotion` moves a wall.
//!   A path that these bend is followed to within 1e-4 of the body's radius.
//! - A step returns the `Event`s that it passed, each with its exact time and place.
//! - Edits come between steps. One that is refused returns an [`Error`] and changes nothing.
//! - `World::predict` shows what is to come, and `Aim` finds the launch for a result.
//! - `World::play_all` plays many shots at once.
//!
//! # Questions
//!
//! **Which units?** Any consistent ones. `World::new` assumes metres and seconds only for gravity.
//!
//! **How do I roll back?** Clone the world. With the `serde` feature, a `Snapshot` saves one.
//!
//! **What if bodies push or jam?** They are solved together, and their contact is reported as it
//! begins and ends.
//!
//! **Does it need the standard library?** Only for the `simd` and `parallel` features. Without the
//! default `alloc` feature it is the friction law alone, and needs no allocator.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

// Each module uses only those above it. ARCHITECTURE.md says what each owns.
mod sqrt;

mod vec2;

mod handle;

mod error;

mod friction;

pub use error::Error;
pub use friction::{Friction, Law, Slide, Vector};
pub use handle::{BodyId, HoleId, Obstacle, WallId, ZoneId};
pub use vec2::Vec2;

#[cfg(feature = "alloc")]
#[macro_use]
mod reuse;

#[cfg(feature = "alloc")]
mod sort;

#[cfg(feature = "alloc")]
mod math;

#[cfg(feature = "alloc")]
mod collide;

#[cfg(feature = "alloc")]
mod define;

#[cfg(feature = "alloc")]
mod model;

#[cfg(feature = "alloc")]
mod bodies;

#[cfg(feature = "alloc")]
mod scenery;

#[cfg(feature = "alloc")]
mod crease;

#[cfg(feature = "alloc")]
mod pair;

#[cfg(feature = "alloc")]
mod broad_phase;

#[cfg(feature = "alloc")]
mod schedule;

#[cfg(feature = "alloc")]
mod solver;

#[cfg(feature = "alloc")]
mod contact;

#[cfg(feature = "alloc")]
mod journal;

#[cfg(feature = "alloc")]
mod world;

#[cfg(feature = "alloc")]
mod snapshot;

#[cfg(feature = "alloc")]
mod strike;

#[cfg(feature = "alloc")]
mod batch;

#[cfg(feature = "alloc")]
mod aim;

#[cfg(feature = "serde")]
pub use snapshot::Snapshot;
#[cfg(feature = "alloc")]
pub use {
    aim::{Aim, Aimed, Shot, ShotRules},
    batch::{Batch, Outcome},
    broad_phase::Search,
    define::{
        Body, BodyKind, Drive, Heights, Hole, Launch, Layers, Shape, ShapedHole, SpeedTable,
        Surface, Terrain, Wall, WallMotion, Zone,
    },
    journal::{Event, EventKind, Piece, Recording, Sample},
    math::Pose,
    model::State,
    strike::Strike,
    world::{BodyView, Cast, Ending, Hit, Limit, Placing, Prediction, World},
};
