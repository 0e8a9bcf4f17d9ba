use super::islands::Islands;
use crate::bodies::Bodies;
use crate::broad_phase::BroadPhase;
use crate::math::Instant;
use crate::scenery::Scenery;

/// What it takes to find lasting contact. Of the bodies it changes only their chatter.
pub(crate) struct Detector<'a> {
    pub islands: &'a mut Islands,
    pub bodies: &'a mut Bodies,
    pub scenery: &'a Scenery,
    pub broad_phase: &'a BroadPhase,
    pub now: Instant,
}
