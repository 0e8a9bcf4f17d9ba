//! The properties of each kind of thing. A new key is one more entry in one of these lists.

mod body;
mod hole;
mod surface;
mod wall;

pub use body::BODY_KINDS;
