//! The engine as a list of named calls on dynamic values, for languages that have those.
//!
//! Reading arguments, finding things by name, wording errors and laying out results is the same
//! work in Python and JavaScript, so it is done once, here. Each package adds a bridge between
//! its language's values and [`Value`], and a typed face in its own idiom.

mod arguments;
mod call;
mod calls;
mod crew;
mod events;
mod failure;
mod motors;
mod outcomes;
mod placings;
mod properties;
mod rows;
mod surfaces;
mod table;
mod thing;
mod value;

use arguments::Arguments;
pub use call::{Call, Host};
pub use calls::calls;
pub use events::NamedEvent;
pub use failure::{Failure, FailureKind};
pub use table::Table;
pub use value::{Elements, Value};
