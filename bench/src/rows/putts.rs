//! Playing and aiming a putt that breaks.

use std::f64::consts::TAU;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use masatsu::{Aim, Vec2, World};
use masatsu_scene::Scene;

use crate::engines::{self, Job};
use crate::report::{Report, Table, Target, duration, number, times};
use crate::scenes;

/// The engines take turns, as in the other races.
const TURNS: u32 = 6;
/// Putts are aimed from this many places, evenly round the cup and this far from it.
const PLACES: u32 = 36;
const DISTANCE: f64 = 3.0;

pub fn measure(report: &mut Report, _: &str) -> Result<Table> {
    let mut table = Table::new([
        "green",
        "length",
        "time: Masatsu, Box2D",
        "Box2D ends off by (radii)",
        "aiming: median, slowest",
    ]);
    let green = Scene::built_in("green", 0)?.world;
    for (name, world) in [("a plane", scenes::plane_green()?), ("a height map", green)] {
        let race = race(&world)?;
        if let Some((time, _)) = race.box2d {
            let what = format!("A breaking putt on {name}: speed over Box2D's");
            report.judge(&what, time / race.own, Target::AtLeast(15.0), times);
        }
        let [median, slowest] = aiming(&world)?;
        let what = format!("Aiming a breaking putt on {name}: median");
        report.judge(&what, median, Target::AtMost(0.02), duration);
        let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "–".into());
        table.add([
            name.into(),
            format!("{} m", number(race.length)),
            format!("{}, {}", duration(race.own), or_dash(race.box2d.map(|it| duration(it.0)))),
            or_dash(race.box2d.map(|it| number(it.1))),
            format!("{}, {}", duration(median), duration(slowest)),
        ]);
    }
    Ok(table)
}

struct Race {
    length: f64,
    own: f64,
    /// Its seconds, and how many radii it ends from Masatsu's ball.
    box2d: Option<(f64, f64)>,
}

/// The cup is taken out, so that both engines roll the ball to rest.
fn race(world: &World) -> Result<Race> {
    let mut open = world.clone();
    world.holes().try_for_each(|(hole, _)| open.remove_hole(hole).map(drop))?;
    let ball = world.bodies().next().context("there is no ball")?;
    let (job, masatsu) = (Job::new(&open), engines::ALL[0]);
    let rest = masatsu.trace(job)?.last_frame()[0];
    let mut race = Race { length: rest.distance(ball.position()), own: f64::INFINITY, box2d: None };
    for _ in 0..TURNS {
        race.own = race.own.min(masatsu.time(job)?);
        #[cfg(feature = "peers")]
        {
            let (time, end) = engines::putting::box2d(job)?;
            let least = race.box2d.map_or(time, |(before, _)| time.min(before));
            race.box2d = Some((least, end.distance(rest) / ball.radius()));
        }
    }
    Ok(race)
}

/// The median and the longest time to aim, each the best of three.
fn aiming(world: &World) -> Result<[f64; 2]> {
    let ball = world.bodies().next().context("there is no ball")?.id();
    let cup = world.holes().next().context("there is no cup")?.1.center();
    let (mut world, mut seconds) = (world.clone(), Vec::new());
    for place in 0..PLACES {
        let away = Vec2::from_angle(TAU * f64::from(place) / f64::from(PLACES));
        world.place(ball, cup + away * DISTANCE)?;
        let mut least = f64::INFINITY;
        for _ in 0..3 {
            let clock = ThreadTime::now();
            let aimed = world.aim(&Aim::sink(ball, ball))?;
            least = least.min(clock.elapsed().as_secs_f64());
            ensure!(!aimed.shots.is_empty(), "no putt was found from {:?}", cup + away * DISTANCE);
        }
        seconds.push(least);
    }
    seconds.sort_by(f64::total_cmp);
    Ok([seconds[seconds.len() / 2], seconds[seconds.len() - 1]])
}
