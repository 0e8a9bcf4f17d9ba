//! Walls and zones, with the geometry that is worked out from them.

use alloc::vec::Vec;

use crate::collide::{Element, Region};
use crate::define::{Terrain, Wall, Zone};
use crate::error::Error;
use crate::math::Bounds;

#[derive(Clone, Debug)]
pub(crate) struct BuiltWall {
    pub wall: Wall,
    pub elements: Vec<Element>,
}

impl BuiltWall {
    pub fn new(wall: Wall) -> Result<Self, Error> {
        wall.check()?;
        Ok(Self { elements: wall.shape.elements()?, wall })
    }

    pub fn bounds(&self) -> Bounds {
        self.elements.iter().map(Element::bounds).fold(Bounds::NOWHERE, Bounds::union)
    }

    /// None if it is switched off.
    pub fn solid_parts(&self) -> &[Element] {
        if self.wall.enabled { &self.elements } else { &[] }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BuiltZone {
    pub zone: Zone,
    pub region: Region,
    /// Higher zones lie on top.
    pub height: u64,
    /// What it makes of the floor, unless it only marks an area.
    pub(super) terrain: Option<Terrain>,
}

impl BuiltZone {
    pub fn new(zone: Zone, height: u64) -> Result<Self, Error> {
        zone.check(0.0)?;
        Ok(Self { region: zone.shape().region()?, zone, height, terrain: None })
    }
}
