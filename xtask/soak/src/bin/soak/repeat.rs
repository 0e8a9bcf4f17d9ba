//! That a trial gives the same bits in frames, and through snapshots.

use masatsu::{Error, World};
use masatsu_soak::{Fault, FaultKind, Trial};

/// The frames in which a trial is played again. They grow, since most happens early.
const FRAMES: i32 = 97;
const RELOADS: i32 = 7;

/// Plays a trial again, as far as `played`.
pub fn check(trial: &Trial, played: &World) -> Result<(), Fault> {
    let compare = |kind, again: Result<World, String>| match again {
        Ok(world) if world.state_hash() == played.state_hash() => Ok(()),
        Ok(_) => Err(Fault { kind, detail: format!("other bits at {}", played.time()) }),
        Err(detail) => Err(Fault { kind, detail }),
    };
    compare(FaultKind::FrameRate, in_frames(trial, played.time(), FRAMES, |_| Ok(())))?;
    compare(FaultKind::Snapshot, in_frames(trial, played.time(), RELOADS, reload))
}

fn reload(world: &mut World) -> Result<(), String> {
    let text = serde_json::to_string(&world.snapshot()).map_err(|error| error.to_string())?;
    let snapshot = serde_json::from_str(&text).map_err(|error| error.to_string())?;
    let (time, hash) = (world.time(), world.state_hash());
    *world = World::restore(snapshot).map_err(|error| format!("at {time}: {error}"))?;
    if world.state_hash() == hash {
        Ok(())
    } else {
        Err(format!("restored with other bits at {time}"))
    }
}

fn in_frames(
    trial: &Trial,
    end: f64,
    frames: i32,
    between: impl Fn(&mut World) -> Result<(), String>,
) -> Result<World, String> {
    let mut world = trial.world.clone();
    let mut edits = trial.edits.iter().peekable();
    let failed = |error: Error| error.to_string();
    for frame in 1..=frames {
        let time = end * (f64::from(frame) / f64::from(frames)).powi(2);
        while let Some((at, edit)) = edits.next_if(|(at, _)| *at <= time) {
            world.step_to(*at).map_err(failed)?;
            // The audit has judged any refusal.
            edit.apply(&mut world).ok();
        }
        world.step_to(time).map_err(failed)?;
        between(&mut world)?;
    }
    Ok(world)
}
