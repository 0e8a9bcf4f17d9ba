//! The coefficients that sliders change.

mod retuning;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use masatsu::{BodyId, BodyKind, Error, Vec2, WallId, World, Zone, ZoneId};
use masatsu_scene::Scene;

use self::retuning::Retuning;

/// More zones than this would crowd out the other controls.
const MOST_ZONES: usize = 4;
const STEEPEST_DEGREES: f64 = 60.0;
const MOST_TYPED_FRICTION: f64 = 10.0;

/// In the order in which they are applied: the static friction is bounded by the sliding one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Knob {
    /// The floor's angle in degrees, uphill as the scene has it.
    Slope,
    Floor(Friction),
    /// The floor's static friction.
    Static,
    /// A zone, and all that open with the same coefficient: they are one material.
    Zone(Friction, ZoneId),
    /// That of a typical body. The others keep in proportion.
    Restitution(BodyId),
    WallRestitution(WallId),
}

/// Which of a surface's coefficients.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Friction {
    Sliding,
    Rolling,
}

impl Friction {
    fn of_zone(self, zone: &Zone) -> Option<f64> {
        match self {
            Self::Sliding => zone.get_friction(),
            Self::Rolling => zone.get_rolling_friction(),
        }
    }
}

impl Knob {
    /// Those that a world's sliders offer.
    pub fn all_for(world: &World) -> Vec<Self> {
        let is_sloped = world.floor().get_slope() != Vec2::ZERO;
        let mut knobs = Vec::from_iter(is_sloped.then_some(Self::Slope));
        knobs.extend(offers_static(world).then_some(Self::Static));
        let has_balls = world.bodies().any(|body| body.kind() == BodyKind::Ball);
        let kinds: &[_] =
            if has_balls { &[Friction::Rolling, Friction::Sliding] } else { &[Friction::Sliding] };
        knobs.extend(kinds.iter().rev().map(|&kind| Self::Floor(kind)));
        let mut materials = Vec::new();
        for (id, zone) in world.zones() {
            let material = kinds.iter().find_map(|&kind| Some((kind, kind.of_zone(zone)?)));
            if let Some(material) = material
                && materials.len() < MOST_ZONES
                && !materials.contains(&material)
            {
                materials.push(material);
                knobs.push(Self::Zone(material.0, id));
            }
        }
        let bodies = world.bodies().map(|body| (body.id(), body.restitution()));
        knobs.extend(typical(bodies).map(Self::Restitution));
        let walls = world.walls().map(|(id, wall)| (id, wall.get_restitution()));
        knobs.extend(typical(walls).map(Self::WallRestitution));
        knobs
    }

    /// Links name sliders by these, so they must stay.
    pub fn label(self, scene: &Scene) -> String {
        match self {
            Self::Slope => "Slope, in degrees".into(),
            Self::Static => "Static friction".into(),
            Self::Floor(Friction::Sliding) if offers_static(&scene.world) => {
                "Sliding friction".into()
            }
            Self::Floor(Friction::Sliding) => "Friction".into(),
            Self::Floor(Friction::Rolling) => "Rolling friction".into(),
            Self::Zone(Friction::Sliding, id) => format!("Friction on {}", scene.zone_name(id)),
            Self::Zone(Friction::Rolling, id) => format!("Rolling on {}", scene.zone_name(id)),
            Self::Restitution(_) => "Restitution".into(),
            Self::WallRestitution(_) => "Wall restitution".into(),
        }
    }

    /// The slider's span, given the world as it opened.
    pub fn range(self, opening: &World) -> RangeInclusive<f64> {
        match (self, self.value(opening)) {
            (Self::Slope, degrees) => 0.0..=degrees.max(STEEPEST_DEGREES),
            // On one scale with the sliding friction, so that their handles can be compared.
            (Self::Static, holding) => {
                0.0..=Self::Floor(Friction::Sliding).range(opening).end().max(2.0 * holding)
            }
            (Self::Restitution(_) | Self::WallRestitution(_), _) | (_, 0.0) => 0.0..=1.0,
            (_, friction) => 0.0..=4.0 * friction,
        }
    }

    /// The most that can be typed. A friction's span is only what is handy to drag across.
    pub fn most(self, opening: &World) -> f64 {
        let end = *self.range(opening).end();
        match self {
            Self::Slope | Self::Restitution(_) | Self::WallRestitution(_) => end,
            Self::Floor(_) | Self::Static | Self::Zone(..) => end.max(MOST_TYPED_FRICTION),
        }
    }

    /// The present value. For a table, that at no speed.
    pub fn value(self, world: &World) -> f64 {
        let floor = world.floor();
        match self {
            Self::Slope => Some(floor.get_slope().length().asin().to_degrees()),
            Self::Static => floor.get_static_friction().or(Some(floor.get_friction())),
            Self::Floor(Friction::Sliding) => Some(floor.get_friction()),
            Self::Floor(Friction::Rolling) => Some(floor.get_rolling_friction()),
            Self::Zone(kind, id) => world.zone(id).ok().and_then(|zone| kind.of_zone(zone)),
            Self::Restitution(id) => world.body(id).ok().map(|body| body.restitution()),
            Self::WallRestitution(id) => world.wall(id).ok().map(|wall| wall.get_restitution()),
        }
        .unwrap_or_default()
    }

    /// Whether it stands for a table against speed.
    pub fn has_table(self, world: &World) -> bool {
        let zone = |id| world.zone(id).ok();
        match self {
            Self::Slope | Self::Static => false,
            Self::Floor(Friction::Sliding) => world.terrain().get_friction_table().is_some(),
            Self::Floor(Friction::Rolling) => {
                world.terrain().get_rolling_friction_table().is_some()
            }
            Self::Zone(Friction::Sliding, id) => {
                zone(id).and_then(Zone::get_friction_table).is_some()
            }
            Self::Zone(Friction::Rolling, id) => {
                zone(id).and_then(Zone::get_rolling_friction_table).is_some()
            }
            Self::Restitution(id) => {
                world.body(id).is_ok_and(|body| body.restitution_table().is_some())
            }
            Self::WallRestitution(id) => {
                world.wall(id).is_ok_and(|wall| wall.get_restitution_table().is_some())
            }
        }
    }

    /// `None` brings back the values of `opening`.
    pub fn set(self, world: &mut World, opening: &World, value: Option<f64>) -> Result<(), Error> {
        let original = self.value(opening);
        let retuning = Retuning { from: original, to: value.unwrap_or(original) };
        let floor = world.floor();
        match self {
            Self::Slope => {
                let own = opening.floor().get_slope();
                let sine = |degrees: f64| Vec2::from_angle(degrees.to_radians()).y;
                let slope = value.map_or(own, |degrees| own.normalize_or_zero() * sine(degrees));
                world.set_floor(floor.slope(slope))
            }
            Self::Static => {
                let holding = value.or(opening.floor().get_static_friction());
                world.set_floor(
                    floor.static_friction(holding.map(|it| it.max(floor.get_friction()))),
                )
            }
            Self::Floor(kind) => {
                world.set_terrain(retuning.of_floor(kind, world.terrain(), opening.terrain())?)
            }
            Self::Zone(kind, _) => (opening.zones())
                .filter(|(_, zone)| kind.of_zone(zone) == Some(original))
                .try_for_each(|(id, zone)| {
                    world.set_zone(id, retuning.of_zone(kind, world.zone(id)?, zone)?)
                }),
            Self::Restitution(_) => {
                opening.bodies().try_for_each(|body| retuning.set_body_restitution(world, &body))
            }
            Self::WallRestitution(_) => opening
                .walls()
                .try_for_each(|(id, wall)| retuning.set_wall_restitution(world, id, wall)),
        }
    }
}

fn offers_static(world: &World) -> bool {
    world.floor().get_static_friction().is_some() || world.floor().get_slope() != Vec2::ZERO
}

/// The first of those that have the commonest restitution.
fn typical<Id: Copy + Ord>(restitutions: impl Iterator<Item = (Id, f64)>) -> Option<Id> {
    let mut tally = BTreeMap::new();
    for (id, restitution) in restitutions {
        tally.entry(restitution.to_bits()).or_insert((0_usize, Reverse(id))).0 += 1;
    }
    tally.into_values().max().map(|(_, Reverse(id))| id)
}
