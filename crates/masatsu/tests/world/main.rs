//! The world, through its public face. One program, so that it is linked once.

mod any_angle;
mod balls;
mod belts;
mod budget;
mod contact;
mod creases;
mod curves;
mod determinism;
mod doors;
mod edits;
mod events;
mod extremes;
mod free_spots;
mod held;
mod holes;
mod impacts;
mod invariants;
mod large;
mod long_run;
mod prediction;
mod queries;
mod rattles;
mod refusals;
mod resizing;
mod runaways;
mod seams;
mod search;
mod separation;
mod sliding;
mod slopes;
#[cfg(feature = "serde")]
mod snapshots;
mod support;
mod terrain;
mod ties;
mod zones;
