//! Lasting contact: bodies that push, follow a curved wall, jam or collapse.
//!
//! Impacts alone would need infinitely many events for these. Instead the bodies that touch become
//! an island, whose velocities and accelerations are solved together, one piece at a time.
//! `docs/contact.md` gives the method and its accuracy.

mod chatter;
mod cluster;
mod detector;
mod gather;
mod islands;
mod pile;
mod replan;
mod throng;

pub(crate) use chatter::Rattle;
pub(crate) use cluster::{Cluster, Touching};
pub(crate) use detector::Detector;
pub(crate) use islands::Island;
pub(crate) use islands::Islands;
pub(crate) use islands::Link;
pub(crate) use replan::Round;
