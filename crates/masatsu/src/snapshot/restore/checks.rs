//! What the checks of a snapshot share.

use alloc::vec::Vec;

use crate::error::Error;
use crate::math::Instant;
use crate::math::tolerance::{DEEPEST, LATEST, SAVED_ROUNDING};
use crate::vec2::Vec2;

/// How far a saved body at `center` may be out of place, in radii. Far enough out, rounding alone is an overlap.
pub(super) fn leeway(center: Vec2, radius: f64) -> f64 {
    DEEPEST + SAVED_ROUNDING * center.magnitude() / radius
}

pub(super) fn below(vector: Vec2, limit: f64) -> bool {
    vector.x.abs() < limit && vector.y.abs() < limit
}

pub(super) fn damaged(place: &'static str, index: u32, reason: &'static str) -> Error {
    Error::BadSnapshot { place, index, reason }
}

pub(super) fn sound(
    holds: bool,
    place: &'static str,
    index: u32,
    reason: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(damaged(place, index, reason)) }
}

pub(super) fn instant(nearest: f64, remainder: f64) -> Option<Instant> {
    let valid = (0.0..LATEST).contains(&nearest) && remainder.abs() <= SAVED_ROUNDING * nearest;
    valid.then(|| Instant::at(nearest).after(remainder)).filter(|time| *time < Instant::NEVER)
}

/// Each slot's index and generation, with what it holds.
pub(super) fn slots<T>(
    place: &'static str,
    values: Vec<Option<T>>,
    generations: Vec<u32>,
) -> Result<impl Iterator<Item = ((u32, u32), Option<T>)>, Error> {
    let first_unmatched = values.len().min(generations.len()) as u32;
    let matched = values.len() == generations.len();
    sound(matched, place, first_unmatched, "there must be one generation for each slot")?;
    Ok((0..).zip(generations).zip(values))
}
