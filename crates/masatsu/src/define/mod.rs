//! What users hand to a world: plain values with good defaults, checked when they are added.

mod body;
mod hole;
mod launch;
mod layers;
mod properties;
mod shape;
mod surface;
mod wall;
mod zone;

pub use body::Body;
pub use hole::Hole;
pub use launch::Launch;
pub use layers::Layers;
pub use properties::BodyKind;
pub use shape::Shape;
pub use surface::Surface;
pub use wall::Wall;
pub use zone::Zone;

pub(crate) use body::check_spin;
pub(crate) use properties::Properties;
