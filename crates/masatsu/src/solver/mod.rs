//! An island's problem in, its pieces out. Nothing here knows about a world.

mod constraint;
mod firm_step;
mod impulses;
mod newton;
mod plan;
mod problem;
mod smooth_step;

pub(crate) use plan::Planner;
pub(crate) use problem::{Against, CLOSED, Contact, Member, Problem, stride};
pub(crate) use smooth_step::TURN;
