//! A paddle's chase after the pointer.

use masatsu::{BodyId, BodyView, Drive, Error, Vec2, World};

/// Seconds of playback between settings of the drive, so that slow frames make it no less keen.
const BEAT: f64 = 1.0 / 120.0;
/// Radii in a second of playback. A paddle that stays slower has arrived, or is held up.
const STILL: f64 = 0.02;

/// Whether a body has a drive that waits to be told where to go.
pub fn is_paddle(body: &BodyView) -> bool {
    body.drive().is_some_and(|drive| drive.velocity == Vec2::ZERO && drive.max_force > 0.0)
}

/// The world after `paddle` has made for `target` through `seconds` of playback, unless it got
/// nowhere. The drive is left as a brake, so play can go on from there with nobody steering.
pub fn chase(
    world: &World,
    paddle: BodyId,
    target: Vec2,
    seconds: f64,
    pace: f64,
) -> Result<Option<World>, Error> {
    let body = world.body(paddle)?;
    let Some(brake) = body.drive().filter(|_| seconds > 0.0) else { return Ok(None) };
    let acceleration = brake.max_force / body.mass();
    let still = (STILL * body.radius() / pace).min(acceleration * seconds * pace / 4.0);
    let (mut world, mut fastest) = (world.clone(), body.velocity().length());
    let beats = (seconds / BEAT).ceil();
    for _ in 0..beats as u32 {
        let gap = target - world.body(paddle)?.position();
        // No faster than half the force can stop in the gap, which takes two beats at the least.
        let speed = (acceleration * gap.length()).sqrt().min(gap.length() / (2.0 * BEAT * pace));
        world.set_drive(paddle, Drive::new(gap.normalize_or_zero() * speed, brake.max_force))?;
        world.step(seconds * pace / beats)?;
        fastest = fastest.max(world.body(paddle)?.velocity().length());
    }
    world.set_drive(paddle, brake)?;
    Ok((fastest > still).then_some(world))
}
