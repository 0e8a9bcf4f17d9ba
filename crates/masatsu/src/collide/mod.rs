//! Shapes, and the time and normal of a touch. Nothing here knows about friction or bodies.

mod bvh;
mod edge;
mod element;
mod outline;
mod region;
mod strip;
mod touch;
mod turning;

pub(crate) use bvh::{Bvh, Seeker};
pub(crate) use edge::Edge;
pub(crate) use element::{Arc, Element, Nearest, Segment, depth_in};
pub(crate) use outline::Outline;
pub(crate) use region::Region;
pub(crate) use strip::{Capsule, Strip};
pub(crate) use touch::{Skin, Touch, parts, search_circle, stays_clear, touch_circle};
pub(crate) use turning::{Sighting, TurningGap};
