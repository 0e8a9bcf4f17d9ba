//! Walls, zones and holes, with the geometry that is worked out from them.

use alloc::vec::Vec;

use crate::collide::{Element, Region};
use crate::define::{Hole, ShapedHole, Terrain, Wall, Zone};
use crate::error::{Error, non_negative};
use crate::math::{Bounds, Parabola};
use crate::model::{capture_time, capture_time_in};
use crate::vec2::Vec2;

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

#[derive(Clone, Debug)]
pub(crate) struct BuiltHole {
    pub shaped: ShapedHole,
    /// The hole itself if it is round, and otherwise a circle inside it.
    pub round: Hole,
    region: Region,
}

impl BuiltHole {
    pub fn new(shaped: ShapedHole) -> Result<Self, Error> {
        let ShapedHole { ref shape, max_speed, tag } = shaped;
        let region = shape.region()?;
        let (center, radius) = region
            .inner_circle()
            .ok_or(Error::Invalid { quantity: "points", reason: "a hole must enclose an area" })?;
        non_negative("max_speed", max_speed.unwrap_or(0.0))?;
        Ok(Self { shaped, round: Hole { center, radius, max_speed, tag }, region })
    }

    pub fn bounds(&self) -> Bounds {
        self.region.bounds()
    }

    pub fn holds(&self, point: Vec2) -> bool {
        match self.region {
            Region::Circle { center, radius } => center.distance(point) <= radius,
            Region::Polygon { .. } => self.region.contains(point),
        }
    }

    /// When it takes a body on `path`. `horizon` only lets a later answer be skipped.
    #[inline]
    pub fn capture_time(
        &self,
        path: &Parabola,
        duration: f64,
        horizon: f64,
        cuts: &mut Vec<f64>,
    ) -> Option<f64> {
        match self.region {
            Region::Circle { .. } => capture_time(path, duration, horizon, &self.round),
            Region::Polygon { .. } => {
                capture_time_in(path, duration, &self.region, self.round.max_speed, cuts)
            }
        }
    }
}
