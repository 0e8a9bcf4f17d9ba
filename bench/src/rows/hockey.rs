//! The worst frame of a long game of air hockey.

#[path = "../../../crates/masatsu-scene/tests/suite/rollback/game.rs"]
mod game;

use anyhow::Result;
use cpu_time::ThreadTime;
use masatsu::Error;

use crate::report::{Report, Table, Target, duration, number};
use game::{FRAMES, Game, LAG, Peer};

/// The game repeats exactly, so a frame is given its least time in this many plays. They are of the
/// whole game, since a busy machine stays busy for longer than a frame.
const PLAYS: usize = 4;

/// The first is the one that is tested. The dearest pinches are too rare to come in every game.
const GAMES: u64 = 4;

pub fn measure(report: &mut Report, _: &str) -> Result<Table> {
    let heading = format!("game of {} frames", number(FRAMES as f64));
    let rollback = format!("median with {LAG}-frame rollback");
    let mut table = Table::new([
        &heading,
        "pinches",
        "most impacts",
        "median",
        "worst",
        &rollback,
        "worst with it",
    ]);
    let mut worst = Vec::new();
    for number in 0..GAMES {
        let game = Game::new(number);
        let (mut world, mut pinches, mut most) = (game.opening.clone(), 0, 0);
        for frame in 0..FRAMES {
            let before = world.impacts();
            game.play(&mut world, frame, frame)?;
            pinches += usize::from(game.is_pinch(world.last_events()));
            most = most.max(world.impacts() - before);
        }
        let alone = frame_times(game.opening.clone(), |world, now| game.play(world, now, now))?;
        let rolled_back = frame_times(Peer::new(&game), |peer, now| peer.advance(&game, now))?;
        worst.push(rolled_back[FRAMES - 1]);
        table.add([
            (number + 1).to_string(),
            pinches.to_string(),
            most.to_string(),
            duration(alone[FRAMES / 2]),
            duration(alone[FRAMES - 1]),
            duration(rolled_back[FRAMES / 2]),
            duration(rolled_back[FRAMES - 1]),
        ]);
    }
    let others = worst[1..].iter().copied().fold(0.0, f64::max);
    for (games, worst) in [("game 1", worst[0]), ("the other games", others)] {
        let what = format!("The worst frame of {games}, with its rollback");
        report.judge(&what, worst, Target::AtMost(1e-3), duration);
    }
    Ok(table)
}

/// The seconds that each frame takes, from the least to the most.
fn frame_times<T: Clone>(
    opening: T,
    play: impl Fn(&mut T, usize) -> Result<(), Error>,
) -> Result<Vec<f64>> {
    let mut times = vec![f64::INFINITY; FRAMES];
    for _ in 0..PLAYS {
        let mut state = opening.clone();
        for (frame, least) in times.iter_mut().enumerate() {
            let clock = ThreadTime::now();
            play(&mut state, frame)?;
            *least = least.min(clock.elapsed().as_secs_f64());
        }
    }
    times.sort_by(f64::total_cmp);
    Ok(times)
}
