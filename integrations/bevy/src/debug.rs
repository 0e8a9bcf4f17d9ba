//! Outlines of what the engine holds.

use bevy_app::prelude::*;
use bevy_color::Alpha;
use bevy_color::palettes::css;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::Vec3;
use masatsu::State;

use crate::{MasatsuSystems, Physics, show};

/// Outlines every body, wall, zone and hole where the engine has it.
#[derive(Clone, Copy, Debug, Default)]
pub struct MasatsuDebugPlugin;

/// The outlines' group in Bevy's `GizmoConfigStore`, where they are switched off or made wider.
#[derive(Default, bevy_reflect::Reflect, GizmoConfigGroup)]
pub struct MasatsuGizmos;

impl Plugin for MasatsuDebugPlugin {
    fn build(&self, app: &mut App) {
        let draw = draw.after(MasatsuSystems).run_if(resource_exists::<Physics>);
        app.init_gizmo_group::<MasatsuGizmos>().add_systems(PostUpdate, draw);
    }
}

fn draw(physics: Res<Physics>, mut gizmos: Gizmos<MasatsuGizmos>) {
    let (world, space) = (physics.engine(), physics.space());
    for (_, zone) in world.zones() {
        gizmos.linestrip_2d(space.outline(zone.shape()), css::GOLD);
    }
    for hole in world.holes().filter_map(|(id, _)| world.shaped_hole(id).ok()) {
        gizmos.linestrip_2d(space.outline(hole.shape()), css::MAGENTA);
    }
    for (id, wall) in world.walls() {
        let shape = wall.shape().posed(world.wall_pose(id, world.time()).unwrap_or_default());
        let alpha = if wall.is_enabled() { 1.0 } else { 0.25 };
        gizmos.linestrip_2d(space.outline(&shape), css::WHITE.with_alpha(alpha));
    }
    for body in world.bodies() {
        let color = match body.state() {
            State::Resting => css::AQUA,
            State::Sunk => css::GRAY,
            _ => css::ORANGE_RED,
        };
        let center = space.to_bevy(body.position());
        let radius = (body.radius() * space.pixels_per_unit()) as f32;
        gizmos.circle_2d(center, radius, color);
        if body.orientation().is_some() {
            let spoke = show::orientation(body, space) * Vec3::X * radius;
            gizmos.ray_2d(center, spoke.truncate(), color);
        }
    }
}
