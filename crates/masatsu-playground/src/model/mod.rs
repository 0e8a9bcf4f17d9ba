//! What is being played, apart from how it is drawn.

mod bounds;
mod cue;
mod curves;
mod forces;
mod hazards;
mod knob;
pub mod link;
pub mod paddle;
mod plan;
mod session;
mod shot;
mod source;
mod table;
mod take;
mod timeline;
mod tuning;

pub use bounds::{Bounds, outline};
pub use cue::{Cue, Handle};
pub use curves::Curves;
pub use forces::Forces;
pub use knob::Knob;
pub use plan::Plan;
pub use session::Session;
pub use shot::Preview;
pub use source::Source;
pub use table::Table;
pub use take::Take;
pub use timeline::Timeline;
use tuning::Tuning;
