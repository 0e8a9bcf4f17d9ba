//! Vectors, the clock, parabolas, roots and slots. Nothing here knows about friction or bodies.

mod arena;
mod bounds;
mod instant;
mod order;
mod parabola;
mod patch;
mod quadratic;
mod rigid;
pub(crate) mod roots;
mod rough;
pub(crate) mod tolerance;

pub(crate) use arena::{Arena, NONE};
pub(crate) use bounds::Bounds;
pub(crate) use instant::Instant;
pub(crate) use order::{larger, smaller};
pub(crate) use parabola::{Parabola, time_to_cover};
pub(crate) use patch::{Gradient, Patch};
pub(crate) use quadratic::{Quadratic, Times};
pub use rigid::Pose;
pub(crate) use rigid::{Frame, turned};
pub(crate) use rough::{Probe, RoughBounds, set_bits};
