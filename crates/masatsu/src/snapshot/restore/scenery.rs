//! Restoring walls, zones and holes.

use alloc::vec::Vec;

use super::checks::{damaged, slots, sound};
use crate::define::{Hole, Layers, Wall, Zone};
use crate::error::Error;
use crate::math::Arena;
use crate::scenery::{BuiltWall, BuiltZone};
use crate::snapshot::v1::{SavedArc, SavedCircle, SavedHole, SavedShape, SavedWall, SavedZone};

fn arena<S, T>(
    place: &'static str,
    saved: Vec<Option<S>>,
    generations: Vec<u32>,
    build: impl Fn(u32, S) -> Result<T, Error>,
) -> Result<Arena<T>, Error> {
    let mut arena = Arena::default();
    for ((slot, generation), saved) in slots(place, saved, generations)? {
        arena.push_slot(generation, saved.map(|saved| build(slot, saved)).transpose()?);
    }
    Ok(arena)
}

pub(super) fn walls(
    saved: Vec<Option<SavedWall>>,
    generations: Vec<u32>,
) -> Result<Arena<BuiltWall>, Error> {
    arena("wall", saved, generations, |_, saved| wall(saved))
}

pub(super) fn zones(
    saved: Vec<Option<SavedZone>>,
    generations: Vec<u32>,
    top_height: u64,
) -> Result<Arena<BuiltZone>, Error> {
    arena("zone", saved, generations, |slot, saved| {
        sound(saved.height <= top_height, "zone", slot, "it lies above the top")?;
        zone(slot, saved)
    })
}

pub(super) fn holes(
    saved: Vec<Option<SavedHole>>,
    generations: Vec<u32>,
) -> Result<Arena<Hole>, Error> {
    arena("hole", saved, generations, |_, SavedHole { center, radius, max_speed }| {
        let hole = Hole { center: center.into(), radius, max_speed };
        hole.check().map(|()| hole)
    })
}

fn wall(saved: SavedWall) -> Result<BuiltWall, Error> {
    let wall = match saved.shape {
        SavedShape::Polyline(points) => Wall::polyline(points),
        SavedShape::Polygon(points) => Wall::polygon(points),
        SavedShape::Circle(SavedCircle { center, radius }) => Wall::circle(center, radius),
        SavedShape::Arc(SavedArc { center, radius, degrees: [from, to] }) => {
            Wall::arc(center, radius, from, to)
        }
    };
    let SavedWall { restitution, grip, tag, .. } = saved;
    let layers = Layers::new(saved.layers, saved.collides_with);
    BuiltWall::new(Wall { shape: wall.shape, restitution, grip, tag, layers })
}

fn zone(slot: u32, saved: SavedZone) -> Result<BuiltZone, Error> {
    let zone = match saved.shape {
        SavedShape::Polygon(points) => Zone::polygon(points),
        SavedShape::Circle(SavedCircle { center, radius }) => Zone::circle(center, radius),
        _ => return Err(damaged("zone", slot, "it is neither a polygon nor a whole circle")),
    };
    let SavedZone { friction, rolling_friction, spin_friction, height, .. } = saved;
    BuiltZone::new(Zone { friction, rolling_friction, spin_friction, ..zone }, height)
}
