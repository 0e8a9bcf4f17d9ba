//! A putt in Box2D, which knows nothing of slopes or of a ball's roll, so the loop adds them.

use anyhow::{Context, Result};
use masatsu::{Surface, Vec2};

use super::Job;
use super::box2d::Box2d;
use super::stepped::{Layout, REST_SPEED, Stepped};
use crate::timing::least_seconds;

/// The seconds that the world's one ball takes to come to rest, and where it does.
///
/// The timed runs are told the surface at each step, so looking it up costs Box2D nothing.
pub fn box2d(job: Job) -> Result<(f64, Vec2)> {
    let layout = Layout::of(job)?;
    let (mut world, mut surfaces) = (Box2d::new(&layout), Vec::new());
    let rest = roll(&mut world, &layout, job, |_, place| {
        surfaces.push(job.world.surface_at(place));
        surfaces[surfaces.len() - 1]
    });
    let again = |world: &mut Box2d| _ = roll(world, &layout, job, |frame, _| surfaces[frame]);
    Ok((least_seconds(|| Box2d::new(&layout), again), rest.context("Box2D's ball did not stop")?))
}

/// Masatsu's law: the velocity is that of rolling, and a part that slips, each with its own share
/// of the pull and its own friction.
fn roll(
    world: &mut Box2d,
    layout: &Layout,
    job: Job,
    mut surface_at: impl FnMut(usize, Vec2) -> Surface,
) -> Option<Vec2> {
    let unscaled = |[x, y]: [f32; 2]| Vec2::new(x.into(), y.into()) / layout.scale;
    // The speed that gravity gives in one step.
    let fall = job.world.gravity() / job.rate;
    let mut slipping = unscaled(world.velocity(0)) * (2.0 / 7.0);
    for frame in 0..job.frames() {
        let (place, velocity) = (unscaled(world.position(0)), unscaled(world.velocity(0)));
        if velocity.length() * layout.scale <= REST_SPEED.into() {
            return Some(place);
        }
        let surface = surface_at(frame, place);
        let slope = surface.get_slope();
        let press = fall * (1.0 - slope.length_squared()).sqrt();
        let advanced = |part: Vec2, share: f64, friction: f64| {
            let pulled = part - slope * (share * fall);
            pulled * (1.0 - friction * press / pulled.length()).max(0.0)
        };
        let rolling = advanced(velocity - slipping, 5.0 / 7.0, surface.get_rolling_friction());
        slipping = advanced(slipping, 2.0 / 7.0, surface.get_friction());
        let acceleration = (rolling + slipping - velocity) * (job.rate * layout.scale);
        world.set_force(0, acceleration.to_array().map(|part| part as f32 * layout.discs[0].mass));
        world.step(layout.step);
    }
    None
}
