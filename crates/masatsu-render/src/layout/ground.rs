//! The slope and belt that a body feels under each pixel.

use std::collections::HashMap;

use masatsu::{Terrain, Vec2, World, ZoneId};

use super::view::View;

/// The floor, or a zone that sets something, with what it takes from the floor.
pub(super) struct Patch {
    terrain: Terrain,
    /// The patch whose slope or heights it has: itself, or the floor.
    pub relief: usize,
}

impl Patch {
    pub fn is_sloped(&self) -> bool {
        self.terrain.get_heights().is_some() || self.terrain.get_surface().get_slope() != Vec2::ZERO
    }

    pub fn is_belt(&self) -> bool {
        self.terrain.get_surface().get_velocity() != Vec2::ZERO
    }
}

/// What lies under one pixel.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub patch: usize,
    /// `None` where it is level. Only those of one relief can be compared.
    pub height: Option<f64>,
}

pub(super) struct Ground<'a> {
    world: &'a World,
    view: &'a View,
    /// From the bottom up, so the floor is first.
    pub patches: Vec<Patch>,
    patch_of_zone: HashMap<ZoneId, usize>,
}

impl<'a> Ground<'a> {
    /// `None` if it is all level and still.
    pub fn new(world: &'a World, view: &'a View) -> Option<Self> {
        let mut patches = vec![Patch { terrain: world.terrain().clone(), relief: 0 }];
        let mut patch_of_zone = HashMap::new();
        for (id, zone) in world.zones() {
            let Some(terrain) = zone.terrain(world.terrain()) else { continue };
            let has_own = zone.get_slope().is_some() || zone.get_heights().is_some();
            patch_of_zone.insert(id, patches.len());
            patches.push(Patch { terrain, relief: if has_own { patches.len() } else { 0 } });
        }
        let shows = patches.iter().any(|patch| patch.is_sloped() || patch.is_belt());
        shows.then_some(Self { world, view, patches, patch_of_zone })
    }

    pub fn at(&self, pixel: Vec2) -> Spot {
        let place = self.view.place(pixel);
        let zones = self.world.zones_at(place);
        let patch = zones.filter_map(|zone| self.patch_of_zone.get(&zone).copied()).max();
        let patch = patch.unwrap_or(0);
        let terrain = &self.patches[patch].terrain;
        let slope = terrain.get_surface().get_slope();
        let height = match terrain.get_heights() {
            Some(heights) => heights.height_at(place),
            None => (slope != Vec2::ZERO).then(|| slope.dot(place)),
        };
        Spot { patch, height }
    }

    /// The way down on the picture, as long as the slope is steep. It is taken over `reach` pixels
    /// each way, so that a rough map shows its trend.
    pub fn fall_at(&self, pixel: Vec2, reach: f64) -> Vec2 {
        let fall = |step: Vec2| {
            let drop = self.at(pixel - step).height? - self.at(pixel + step).height?;
            Some(drop * self.view.scale / (2.0 * reach))
        };
        let falls = fall(Vec2::new(reach, 0.0)).zip(fall(Vec2::new(0.0, reach)));
        falls.map_or(Vec2::ZERO, |(x, y)| Vec2::new(x, y))
    }

    /// A patch's velocity, on the picture.
    pub fn belt(&self, patch: usize) -> Vec2 {
        self.view.turned(self.patches[patch].terrain.get_surface().get_velocity())
    }
}
