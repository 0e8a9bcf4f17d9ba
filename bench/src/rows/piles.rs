//! Pushing, collapse, jams and piles, where a time-stepping engine is at home.

use std::fs;

use anyhow::{Result, ensure};
use masatsu::Vec2;
use masatsu_scene::Scene;
use serde_json::{Map, Value, from_value};

use super::accuracy::deepest_overlap;
use super::races::{Timing, time_all};
use crate::engines::{self, Job, Trace};
use crate::report::{Panel, Report, Table, Target, duration, number, times};
use crate::scenes::{contact_cases, dead_pile};

pub fn measure(report: &mut Report, only: &str) -> Result<Table> {
    let engines = &engines::ALL[..engines::ALL.len().min(2)];
    let headings = ["time", "error", "overlap"].map(|figure| {
        let names: Vec<&str> = engines.iter().map(|engine| engine.name()).collect();
        format!("{figure}: {}", names.join(", "))
    });
    let mut table = Table::new(["case".into(), "bodies".into()].into_iter().chain(headings));
    let mut panels = Vec::new();

    let cases: Map<String, Value> =
        serde_json::from_str(&fs::read_to_string(contact_cases().join("expected.json"))?)?;
    for (file, expected) in
        cases.iter().filter(|case| case.0.contains(only) && case.1["pile"] == true)
    {
        let name = file.trim_end_matches(".json");
        let scene = Scene::open(contact_cases().join(file), 0)?;
        let job = Job { rate: 240.0, ..Job::new(&scene.world) };
        let job = Job { until: scene.until().unwrap_or(job.until), ..job };
        let (mut seconds, mut figures) = (Vec::new(), [(); 3].map(|()| Vec::new()));
        for engine in engines {
            let (time, error, overlap) = match engine.trace(job) {
                Ok(trace) => {
                    let error = resting_error(&scene, expected, &trace)?.map_or("–".into(), number);
                    (engine.time(job)?, error, deepest_overlap(&scene.world, &trace))
                }
                Err(error) => {
                    eprintln!("{name}: {error}");
                    (f64::INFINITY, "–".into(), f64::NAN)
                }
            };
            seconds.push((engine.name(), time));
            for (column, cell) in figures.iter_mut().zip([duration(time), error, number(overlap)]) {
                column.push(cell);
            }
        }
        let bodies = scene.world.body_count().to_string();
        table.add([name.into(), bodies].into_iter().chain(figures.map(|cells| cells.join(", "))));
        panels.push(Panel { title: name.into(), times: seconds });
    }
    ensure!(!panels.is_empty(), "no case's name holds `{only}`");
    judge(report, panels);
    Ok(table)
}

pub fn dense(report: &mut Report, _: &str) -> Result<Table> {
    let engines = &engines::ALL[..engines::ALL.len().min(2)];
    let (mut table, mut own) = (Table::new(["discs", "engine", "fastest", "median"]), Vec::new());
    for side in [22, 70] {
        let world = dead_pile(side)?;
        let timings = time_all(engines, Job { rate: 240.0, ..Job::new(&world) }, 3)?;
        own.push(timings[0].fastest);
        for Timing { engine, fastest, median } in timings {
            table.add([
                &number((side * side).into()),
                engine,
                &duration(fastest),
                &duration(median),
            ]);
        }
    }
    let what = "A dead pile of 4,900: time over that of 484";
    report.judge(what, own[1] / own[0], Target::AtMost(15.0), times);
    Ok(table)
}

/// The farthest that a body ends from its place, in its radii, where a closed form gives one.
fn resting_error(scene: &Scene, expected: &Value, trace: &Trace) -> Result<Option<f64>> {
    // A wide tolerance marks a case whose answer is a range.
    let is_exact = expected["tolerance"].as_f64().is_some_and(|tolerance| tolerance < 0.01);
    let mut worst = None;
    for (name, place) in
        expected["positions"].as_object().into_iter().flatten().filter(|_| is_exact)
    {
        let body = scene.world.body(scene.find_body(name)?)?;
        let place = Vec2::from(from_value::<[f64; 2]>(place.clone())?);
        let error = trace.last_frame()[body.id().index()].distance(place) / body.radius();
        worst = Some(error.max(worst.unwrap_or(0.0)));
    }
    Ok(worst)
}

fn judge(report: &mut Report, mut panels: Vec<Panel>) {
    let own = |panel: &Panel| panel.times[0].1;
    let ratio = |panel: &Panel| own(panel) / panel.times[panel.times.len() - 1].1;
    if engines::WITH_PEERS {
        let dense = panels.iter().filter(|panel| panel.title.starts_with("dense"));
        if let Some(ratio) = dense.map(ratio).reduce(f64::max) {
            report.judge(
                "Worst dead pile of 484: time over Box2D's",
                ratio,
                Target::AtMost(1.0),
                times,
            );
        }
        panels.sort_by(|a, b| ratio(b).total_cmp(&ratio(a)));
        let what = format!("Worst pile against Box2D (`{}`): time over Box2D's", panels[0].title);
        report.judge(&what, ratio(&panels[0]), Target::AtMost(10.0), times);
    }
    panels.sort_by(|a, b| own(b).total_cmp(&own(a)));
    let slowest = panels.swap_remove(0);
    let what = format!("Slowest pile (`{}`)", slowest.title);
    report.judge(&what, own(&slowest), Target::AtMost(1.0), duration);
    let title = format!("Masatsu's slowest pile, {}", slowest.title);
    report.panels.push(Panel { title, ..slowest });
}
