//! Setting the physics up, and when it runs.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use bevy_transform::TransformSystems;
use masatsu::Surface;

use crate::{Physics, Refusal, Space, events, read, show};

/// Adds the physics, which follows `Time<Virtual>`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct MasatsuPlugin {
    floor: Surface,
    gravity: f64,
    pixels_per_unit: f64,
}

impl Default for MasatsuPlugin {
    fn default() -> Self {
        Self { floor: Surface::default(), gravity: 9.81, pixels_per_unit: 1.0 }
    }
}

impl MasatsuPlugin {
    /// Sets the surface wherever there is no zone. A level brings its own.
    pub fn floor(self, floor: Surface) -> Self {
        Self { floor, ..self }
    }

    /// Sets what turns a friction coefficient into a deceleration. The default is 9.81, for metres
    /// and seconds. A level brings its own.
    pub fn gravity(self, gravity: f64) -> Self {
        Self { gravity, ..self }
    }

    /// Sets how long one of the engine's units is in Bevy's world. The default is 1.
    pub fn pixels_per_unit(self, pixels_per_unit: f64) -> Self {
        Self { pixels_per_unit, ..self }
    }

    fn physics(self) -> Result<Physics, String> {
        let Self { floor, gravity, pixels_per_unit } = self;
        if !(1e-12..=1e12).contains(&pixels_per_unit) {
            return Err(format!(
                "pixels_per_unit must be positive, from 1e-12 to 1e12, not {pixels_per_unit:?}"
            ));
        }
        let world = masatsu::World::with_gravity(floor, gravity).map_err(|it| it.to_string())?;
        Ok(Physics::new(world, Space { pixels_per_unit, y_down: false }))
    }
}

/// The plugin's systems, to order your own against. Each first reads what the game has spawned,
/// changed and despawned, and ends by writing `Transform`s.
///
/// | schedule | the engine is stepped to |
/// |---|---|
/// | `FixedFirst` | the time of that fixed step |
/// | `RunFixedMainLoop`, after the fixed steps and before `Update` | the time of the frame |
/// | `PostUpdate`, before transforms propagate | no later |
///
/// A run condition on the first two pauses the physics alone.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MasatsuSystems;

impl Plugin for MasatsuPlugin {
    fn build(&self, app: &mut App) {
        let physics = self.physics().unwrap_or_else(|reason| {
            let mut physics = Self::default().physics().expect("the defaults are in range");
            let text = format!("`MasatsuPlugin` has its defaults instead, because {reason}");
            physics.refusals.push(Refusal::new(None, text));
            physics
        });
        let after_fixed_steps = RunFixedMainLoopSystems::AfterFixedMainLoop;
        app.insert_resource(physics)
            .add_message::<Refusal>()
            .add_systems(FixedFirst, step_to_fixed_time.in_set(MasatsuSystems))
            .add_systems(
                RunFixedMainLoop,
                step_to_frame_time.in_set(MasatsuSystems).in_set(after_fixed_steps),
            )
            .add_systems(
                PostUpdate,
                settle.in_set(MasatsuSystems).before(TransformSystems::Propagate),
            );
        events::register(app);
        #[cfg(feature = "scene")]
        crate::level::register(app);
    }

    fn finish(&self, app: &mut App) {
        // The assets' plugin may have been added after this one.
        #[cfg(feature = "scene")]
        crate::level::register(app);
        if !app.world().contains_resource::<Time<Virtual>>() {
            log::warn!("nothing will move, because `MasatsuPlugin` needs Bevy's `TimePlugin`");
        }
    }
}

fn step_to_fixed_time(world: &mut World) -> Result {
    let overstep = world.get_resource::<Time<Fixed>>().map(Time::overstep).unwrap_or_default();
    step(world, overstep)
}

fn step_to_frame_time(world: &mut World) -> Result {
    step(world, Duration::ZERO)
}

/// Steps to the frame's time, less `short_by`.
fn step(world: &mut World, short_by: Duration) -> Result {
    read::all(world)?;
    world.run_system_cached_with(advance, short_by)?;
    world.run_system_cached(show::all)?;
    world.run_system_cached(events::announce)?;
    Ok(world.run_system_cached(report_refusals)?)
}

fn settle(world: &mut World) -> Result {
    read::all(world)?;
    world.run_system_cached(show::all)?;
    Ok(world.run_system_cached(report_refusals)?)
}

fn advance(
    In(short_by): In<Duration>,
    frame: Option<Res<Time<Virtual>>>,
    mut physics: ResMut<Physics>,
) {
    let (physics, frame) = (&mut *physics, frame.as_deref().copied().unwrap_or_default());
    let time = physics.clock.advance(&frame, short_by, physics.world.time());
    if let Err(error) = physics.world.step_to(time) {
        physics.refusals.push(physics.refusal(None, "finish the step", error));
    }
}

fn report_refusals(mut physics: ResMut<Physics>, mut messages: MessageWriter<Refusal>) {
    for refusal in physics.refusals.drain(..) {
        log::warn!("{refusal}");
        messages.write(refusal);
    }
}
