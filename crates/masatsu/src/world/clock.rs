use crate::math::Instant;

/// The present, and the counts that a run is limited by.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub now: Instant,
    pub impacts: u64,
    pub event_count: u64,
    pub budget: Option<u64>,
    /// The work of a run that paused, which counts against the budget when it carries on.
    pub paused_work: u64,
}
