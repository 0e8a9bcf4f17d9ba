//! The worst frame of a long game of air hockey.

#[path = "../../../crates/masatsu-scene/tests/suite/rollback/game.rs"]
mod game;

use anyhow::Result;
use cpu_time::ThreadTime;
use masatsu::Error;

use crate::report::{Report, Table, Target, duration};
use game::{FRAMES, Game, LAG, Peer};

/// The game repeats exactly, so each frame is given its least time in this many plays.
const PLAYS: usize = 3;

pub fn measure(report: &mut Report, _: &str) -> Result<Table> {
    let game = Game::new();
    let (mut world, mut pinches) = (game.opening.clone(), 0);
    for frame in 0..FRAMES {
        game.play(&mut world, frame, frame)?;
        pinches += usize::from(game.is_pinch(world.last_events()));
    }
    let alone = frame_times(|| game.opening.clone(), |world, now| game.play(world, now, now))?;
    let rolled_back = frame_times(|| Peer::new(&game), |peer, now| peer.advance(&game, now))?;

    let heading = format!("{FRAMES} frames, {pinches} with a pinch");
    let mut table = Table::new([&heading, "median", "99.9th percentile", "worst"]);
    let rollback = format!("a step, and {LAG} more after a rollback");
    for (name, times) in [("one step".into(), &alone), (rollback, &rolled_back)] {
        let [median, rare, worst] = [FRAMES / 2, FRAMES - FRAMES / 1000, FRAMES - 1];
        table.add([name, duration(times[median]), duration(times[rare]), duration(times[worst])]);
    }
    let what = "The worst frame of air hockey, with its rollback";
    report.judge(what, rolled_back[FRAMES - 1], Target::AtMost(1e-3), duration);
    Ok(table)
}

/// The seconds that each frame takes, from the least to the most.
fn frame_times<T>(
    set_up: impl Fn() -> T,
    play: impl Fn(&mut T, usize) -> Result<(), Error>,
) -> Result<Vec<f64>> {
    let mut times = vec![f64::INFINITY; FRAMES];
    for _ in 0..PLAYS {
        let mut state = set_up();
        for (frame, least) in times.iter_mut().enumerate() {
            let clock = ThreadTime::now();
            play(&mut state, frame)?;
            *least = least.min(clock.elapsed().as_secs_f64());
        }
    }
    times.sort_by(f64::total_cmp);
    Ok(times)
}
