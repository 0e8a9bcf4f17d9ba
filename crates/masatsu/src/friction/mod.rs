//! The friction law on its own, for a game loop that needs no world.

mod bulk;
mod compare;
mod law;
mod real;
#[cfg(feature = "simd")]
mod simd;
mod step;
mod vector;

pub use compare::{Law, Slide};
pub use law::Friction;
pub use vector::Vector;
