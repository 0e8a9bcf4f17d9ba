//! An island's problem in, its pieces out. Nothing here knows about a world.
//!
//! `plan` is the step controller. It sizes a step with `length`, and takes it by the `smooth` rule,
//! or by the `firm` one where that cannot hold. Both come down to a solve of `impulses`. Under a pull
//! or a drive, `curve` makes one long step of three smooth ones. A `pile` takes firm steps, and `relax`
//! solves them roughly.

mod constraint;
mod curve;
mod firm;
mod impulses;
mod length;
mod margins;
mod member;
mod newton;
mod pile;
mod plan;
mod problem;
mod projection;
mod relax;
mod rest;
mod smooth;
mod squeeze;
mod step;
mod tie;

pub(crate) use member::Member;
pub(crate) use plan::{Plan, Planner};
pub(crate) use problem::{Contact, Problem, WallSide};
pub(crate) use squeeze::Crush;
pub(crate) use tie::{Tie, TiedHit};
