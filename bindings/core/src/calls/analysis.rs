//! A recording as samples and as a report.

use crate::call::Action::Read;
use crate::call::{Call, Reply, call};
use crate::failure::room_for;
use crate::{Arguments, Elements, Failure, Table, Value};

pub(super) const CALLS: &[Call] =
    &[call("sample", "times of", Read(sample)), call("report", "paths events", Read(report))];

fn sample(Table { scene, recording }: &Table, arguments: &Arguments) -> Reply {
    let times: Vec<f64> = arguments.get("times")?;
    let shape = vec![times.len(), scene.world.body_count(), 2];
    let mut positions = room_for(&shape)?;
    for time in times {
        if time.is_nan() {
            return Err(Failure::input("times must be numbers, not NaN"));
        }
        for body in scene.world.bodies() {
            // Outside the run, a body waits at that end of its path.
            let first = recording.path(body.id()).first();
            let time = first.map_or(time, |first| time.max(first.start));
            let position =
                recording.position_at(body.id(), time).filter(|_| time < scene.world.time());
            positions.extend(<[f64; 2]>::from(position.unwrap_or_else(|| body.position())));
        }
    }
    Ok(Value::Array(shape, Elements::Floats(positions)))
}

fn report(Table { scene, recording }: &Table, arguments: &Arguments) -> Reply {
    let mut report = scene.report();
    if arguments.optional("paths")? == Some(true) {
        report = report.paths(recording);
    }
    if arguments.optional("events")? == Some(true) {
        report = report.events(recording);
    }
    Ok(report.to_json().into())
}
