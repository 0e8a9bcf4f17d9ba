//! The same work in every engine, against the clock.

use anyhow::Result;
use serde_json::{from_value, json};

use crate::engines::{self, Engine, Job, WITH_PEERS, ask_python};
use crate::report::{Panel, Report, Table, Target, duration, times};
use crate::scenes;

pub struct Timing {
    pub engine: &'static str,
    pub fastest: f64,
    pub median: f64,
}

pub fn break_shot(report: &mut Report, _: &str) -> Result<Table> {
    race(report, "16-disc break to rest", Job::new(&scenes::break_shot()?), 10, 100.0)
}

pub fn crowd(report: &mut Report, _: &str) -> Result<Table> {
    let world = scenes::crowd(10_000)?;
    let job = Job { until: 5.0, reads_frames: true, ..Job::new(&world) };
    race(report, "10,000 discs for 5 s", job, 4, 20.0)
}

pub fn pool(report: &mut Report, _: &str) -> Result<Table> {
    let sorted: Vec<Vec<f64>> =
        from_value(ask_python("pool_break.py", &json!({ "peers": WITH_PEERS }))?)?;
    let (mut medians, mut table) =
        (Vec::new(), Table::new(["engine", "fastest", "median", "slowest"]));
    for (engine, seconds) in ["Masatsu", "pooltool"].into_iter().zip(sorted) {
        let spread = [0, seconds.len() / 2, seconds.len() - 1].map(|at| seconds[at]);
        medians.push((engine, spread[1]));
        table.add([engine.to_owned()].into_iter().chain(spread.map(duration)));
    }
    rank(report, "Pool break with spin, from Python", medians, 1000.0);
    Ok(table)
}

/// Each engine's name, and its fastest and median runs. They take turns, so that a slow spell of
/// the machine does not fall on one alone.
pub fn time_all(engines: &[&dyn Engine], job: Job, turns: u32) -> Result<Vec<Timing>> {
    let mut samples = vec![Vec::new(); engines.len()];
    for _ in 0..turns {
        for (engine, seconds) in engines.iter().zip(&mut samples) {
            seconds.extend(engine.samples(job)?);
        }
    }
    let timing = |(engine, mut seconds): (&&dyn Engine, Vec<f64>)| {
        seconds.sort_by(f64::total_cmp);
        Timing { engine: engine.name(), fastest: seconds[0], median: seconds[seconds.len() / 2] }
    };
    Ok(engines.iter().zip(samples).map(timing).collect())
}

fn race(report: &mut Report, work: &str, job: Job, turns: u32, lead: f64) -> Result<Table> {
    let timings = time_all(engines::ALL, job, turns)?;
    rank(report, work, timings.iter().map(|it| (it.engine, it.fastest)).collect(), lead);
    let mut table = Table::new(["engine", "fastest", "over Masatsu's", "median", "over Masatsu's"]);
    for &Timing { engine, fastest, median } in &timings {
        let ratios = [fastest / timings[0].fastest, median / timings[0].median].map(times);
        table.add([engine, &duration(fastest), &ratios[0], &duration(median), &ratios[1]]);
    }
    Ok(table)
}

/// Holds Masatsu, which comes first, against the fastest peer. pymunk is shown but sets no target,
/// since it has no continuous collision and so does less work.
fn rank(report: &mut Report, work: &str, seconds: Vec<(&'static str, f64)>, lead: f64) {
    let own = seconds[0].1;
    let rivals = seconds[1..].iter().filter(|(engine, _)| *engine != "pymunk");
    if let Some((rival, time)) = rivals.min_by(|a, b| a.1.total_cmp(&b.1)) {
        let what = format!("{work}: speed over {rival}'s");
        report.judge(&what, time / own, Target::AtLeast(lead), times);
    }
    report.panels.push(Panel { title: work.into(), times: seconds });
}
