//! The world, through its public face. One program, so that it is linked once.

mod any_angle;
mod balls;
mod budget;
mod contact;
mod curves;
mod determinism;
mod edits;
mod events;
mod extremes;
mod holes;
mod impacts;
mod invariants;
mod large;
mod long_run;
mod prediction;
mod queries;
mod rattles;
mod refusals;
mod seams;
mod search;
mod sliding;
#[cfg(feature = "serde")]
mod snapshots;
mod support;
mod ties;
mod zones;
