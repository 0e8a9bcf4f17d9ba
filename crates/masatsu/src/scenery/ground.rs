//! The surface under a body, and the law that it gives.

use super::Scenery;
use crate::bodies::{Bodies, Footing};
use crate::define::Terrain;
use crate::math::NONE;
use crate::model::{Law, Slider};

impl Scenery {
    /// The *ground* of a body in all of `zones`: the slot of the one that it feels, or [`NONE`]
    /// for the floor.
    pub fn ground(&self, zones: &[u32]) -> u32 {
        let felt = zones.iter().copied().filter(|&zone| self.zones[zone].terrain.is_some());
        felt.max_by_key(|&zone| self.zones[zone].height).unwrap_or(NONE)
    }

    #[inline]
    pub fn terrain(&self, ground: u32) -> &Terrain {
        self.zones.get(ground).and_then(|built| built.terrain.as_ref()).unwrap_or(&self.floor)
    }

    /// The floor's, and those of the zones that have one.
    pub fn terrains(&self) -> impl Iterator<Item = &Terrain> + Clone {
        let zones = self.zones.iter().filter_map(|(_, built)| built.terrain.as_ref());
        [&self.floor].into_iter().chain(zones)
    }

    #[inline]
    pub fn law_on(&self, ground: u32, slider: Slider) -> Law<'_> {
        Law { terrain: self.terrain(ground), gravity: self.gravity, slider }
    }

    #[inline]
    pub fn law(&self, bodies: &Bodies, body: u32) -> Law<'_> {
        self.law_on(bodies.record(body).footing.ground, bodies.slider(body))
    }

    /// Of a body in all of `zones` at once.
    pub fn footing(&self, zones: &[u32], slider: Slider) -> Footing {
        let ground = self.ground(zones);
        let law = self.law_on(ground, slider);
        let decelerations = slider.decelerations(&law.terrain.surface, self.gravity);
        Footing { ground, is_plain: law.is_plain(), decelerations }
    }
}
