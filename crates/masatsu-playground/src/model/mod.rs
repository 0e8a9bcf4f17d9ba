//! What is being played, apart from how it is drawn.

mod bounds;
mod knob;
mod session;
mod shot;
mod table;
mod timeline;

pub use bounds::{Bounds, outline};
pub use knob::{Friction, Knob};
pub use session::Session;
pub use shot::{Cue, Plan, Preview};
pub use table::{Source, Table};
pub use timeline::Timeline;
