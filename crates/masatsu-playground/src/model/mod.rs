//! What is being played, apart from how it is drawn.

mod bounds;
mod curves;
mod knob;
pub mod link;
mod session;
mod shot;
mod source;
mod table;
mod take;
mod timeline;
mod tuning;

pub use bounds::{Bounds, outline};
pub use curves::Curves;
pub use knob::{Friction, Knob};
pub use session::Session;
pub use shot::{Cue, Plan, Preview};
pub use source::Source;
pub use table::Table;
pub use take::Take;
pub use timeline::Timeline;
use tuning::Tuning;
