//! A recording as samples and as a report.

use crate::call::Action::Read;
use crate::call::{Call, Reply, call};
use crate::failure::room_for;
use crate::{Arguments, Elements, Failure, Table, Value};

pub(super) const CALLS: &[Call] =
    &[call("sample", "times of", Read(sample)), call("report", "paths events", Read(report))];

/// What `sample` can give, and how many numbers each is.
const QUANTITIES: [(&str, usize); 4] =
    [("position", 2), ("velocity", 2), ("spin", 3), ("energy", 1)];

fn sample(Table { scene, recording }: &Table, arguments: &Arguments) -> Reply {
    let times: Vec<f64> = arguments.get("times")?;
    let of = arguments.optional("of")?.unwrap_or("position");
    let Some(quantity) = QUANTITIES.iter().position(|(name, _)| *name == of) else {
        let words = QUANTITIES.map(|(name, _)| name).join("`, `");
        return Err(Failure::input(format!("of must be one of `{words}`, not `{of}`")));
    };
    let (_, width) = QUANTITIES[quantity];
    let mut shape = vec![times.len(), scene.world.body_count()];
    shape.extend((width > 1).then_some(width));
    let mut numbers = room_for(&shape)?;
    for time in times {
        if time.is_nan() {
            return Err(Failure::input("times must be numbers, not NaN"));
        }
        for body in scene.world.bodies() {
            // Outside the run, a body is as it was at that end of its path.
            let first = recording.path(body.id()).first();
            let time = first.map_or(time, |first| time.max(first.start));
            let sample = recording.sample(body.id(), time).filter(|_| time < scene.world.time());
            let (position, velocity, spin, energy) = match sample {
                Some(it) => (it.position, it.velocity, it.spin, it.kinetic_energy),
                None => (body.position(), body.velocity(), body.spin(), body.kinetic_energy()),
            };
            let all: [&[f64]; QUANTITIES.len()] =
                [&[position.x, position.y], &[velocity.x, velocity.y], &spin, &[energy]];
            numbers.extend_from_slice(all[quantity]);
        }
    }
    Ok(Value::Array(shape, Elements::Floats(numbers)))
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
