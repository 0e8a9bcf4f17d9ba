//! What an aimed shot keeps clear of.

use masatsu::{BodyKind, BodyView, ShotRules, Surface, Vec2, World};

/// Rules against every hole but any at `target`, and every zone that is rougher for `striker` than
/// the ground at both ends of its shot. `None` if there are no such things.
pub fn avoiding(world: &World, striker: &BodyView, target: Vec2) -> Option<ShotRules> {
    let rolls = striker.kind() == BodyKind::Ball;
    let roughness = |it: Surface| if rolls { it.get_rolling_friction() } else { it.get_friction() };
    let ends = [striker.position(), target];
    let usual = ends.map(|end| roughness(world.surface_at(end))).into_iter().fold(0.0, f64::max);
    let under_ends: Vec<_> = ends.into_iter().flat_map(|end| world.zones_at(end)).collect();
    let rough = world.zones().filter(|(id, zone)| {
        let own = if rolls { zone.get_rolling_friction() } else { zone.get_friction() };
        own.is_some_and(|own| own > usual) && !under_ends.contains(id)
    });
    let goal = world.hole_at(target);
    let pits = world.holes().filter(|&(id, _)| Some(id) != goal);
    let rules = rough.fold(None, |rules: Option<ShotRules>, (id, _)| {
        Some(rules.unwrap_or_default().avoid_zone(id))
    });
    pits.fold(rules, |rules, (id, _)| Some(rules.unwrap_or_default().avoid_hole(id)))
}
