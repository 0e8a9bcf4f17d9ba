//! What is measured.

mod accuracy;
mod curling;
mod doors;
mod gathered;
mod growth;
mod hockey;
mod javascript;
pub mod memory;
mod piles;
mod putts;
mod races;
mod steered;

use anyhow::Result;

use crate::report::{Report, Table};

pub struct Row {
    pub name: &'static str,
    pub about: &'static str,
    /// Takes the report to judge targets in, and what the names of the lines to run must hold.
    pub measure: fn(&mut Report, &str) -> Result<Table>,
}

pub const ROWS: &[Row] = &[
    // First, because a child's peak memory starts from its parent's.
    Row { name: "memory", about: "peak bytes a body, with a million", measure: memory::measure },
    Row { name: "break", about: "a 16-disc break, to rest", measure: races::break_shot },
    Row { name: "crowd", about: "10,000 discs for 5 s, read at 60 Hz", measure: races::crowd },
    Row { name: "pool", about: "a pool break with spin, from Python", measure: races::pool },
    Row { name: "putt", about: "a breaking putt, played and aimed", measure: putts::measure },
    Row { name: "curling", about: "a curling shot, to rest", measure: curling::measure },
    Row { name: "accuracy", about: "errors at 60 Hz", measure: accuracy::measure },
    Row { name: "scaling", about: "cost per impact in harder crowds", measure: growth::scaling },
    Row { name: "resting", about: "10 moving among 100,000 at rest", measure: growth::resting },
    Row { name: "polygon", about: "a dead disc round a fine polygon", measure: growth::polygon },
    Row { name: "clone", about: "cloning a 16-body world", measure: growth::clone },
    Row { name: "door", about: "swapping a door in a large level", measure: doors::measure },
    Row { name: "hockey", about: "frames of air hockey, with rollback", measure: hockey::measure },
    Row {
        name: "piles",
        about: "lasting contact, beside Box2D at 240 Hz",
        measure: piles::measure,
    },
    Row { name: "dense", about: "a dead pile, and one ten times as large", measure: piles::dense },
    Row {
        name: "steered",
        about: "frames of crowds that are pressed together",
        measure: steered::measure,
    },
    Row { name: "bulk", about: "the friction law on whole slices", measure: gathered::bulk },
    Row { name: "aiming", about: "aiming, and batches on two threads", measure: gathered::aiming },
    Row { name: "batch", about: "a batch from Python and from Rust", measure: gathered::batch },
    Row { name: "node", about: "the npm package, beside Rust", measure: javascript::measure },
];
