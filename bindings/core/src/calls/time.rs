//! Moving a world through time.

use masatsu::{Ending, Error, Event, Limit, Recording, World};

use crate::call::Action::Advance;
use crate::call::{Call, Host, Reply, call};
use crate::value::record;
use crate::{Arguments, Failure, Table};

/// Events between checkpoints: a few hundredths of a second's work.
const EVENTS_A_LEG: u64 = 10_000;

pub(super) const CALLS: &[Call] = &[
    call("step", "dt", Advance(step)),
    call("step_to", "time", Advance(step_to)),
    call("step_to_next_event", "latest", Advance(step_to_next_event)),
    call("run", "until impacts", Advance(run)),
    call("record", "until impacts", Advance(record)),
];

/// Makes a step, and names what is in its events, even if it fails on the way.
fn stepped(
    table: &mut Table,
    parameter: &str,
    step: impl FnOnce(&mut World) -> Result<&[Event], Error>,
) -> Reply {
    let stepped = step(&mut table.scene.world).map(drop);
    let events = table.events(table.scene.world.last_events());
    match stepped {
        Ok(()) => Ok(events),
        Err(error) => Err(Failure::of_time_in(parameter, error).after(events)),
    }
}

fn step(table: &mut Table, arguments: &Arguments, _: &mut dyn Host) -> Reply {
    let dt = arguments.get("dt")?;
    stepped(table, "the time after dt", |world| world.step(dt))
}

fn step_to(table: &mut Table, arguments: &Arguments, _: &mut dyn Host) -> Reply {
    let time = arguments.get("time")?;
    stepped(table, "time", |world| world.step_to(time))
}

fn step_to_next_event(table: &mut Table, arguments: &Arguments, _: &mut dyn Host) -> Reply {
    let latest = arguments.get("latest")?;
    stepped(table, "latest", |world| world.step_to_next_event(latest))
}

fn run(table: &mut Table, arguments: &Arguments, host: &mut dyn Host) -> Reply {
    advance(table, arguments, host, |world, limit, _| world.run_until(limit))
}

fn record(table: &mut Table, arguments: &Arguments, host: &mut dyn Host) -> Reply {
    advance(table, arguments, host, World::record)
}

/// Runs in legs with a checkpoint between. The engine counts them against one budget.
fn advance(
    Table { scene, recording }: &mut Table,
    arguments: &Arguments,
    host: &mut dyn Host,
    leg: fn(&mut World, Limit, &mut Recording) -> Result<Ending, Error>,
) -> Reply {
    let limit = scene.limit(arguments.optional("until")?);
    let most_impacts: Option<u64> = arguments.optional("impacts")?;
    let world = &mut scene.world;
    let first_impact = world.impacts();
    loop {
        let impacts_left =
            most_impacts.map(|most| most.saturating_sub(world.impacts() - first_impact));
        let limit = impacts_left.map_or(limit, |left| limit.impacts(left));
        let ending = leg(world, limit.events(EVENTS_A_LEG), recording);
        let ending = match ending.map_err(|error| Failure::of_time_in("until", error))? {
            Ending::Events => None,
            Ending::Impacts => Some("impacts"),
            Ending::Time => Some("time"),
            _ => Some("rest"),
        };
        if let Some(ending) = ending {
            let impacts = world.impacts() - first_impact;
            return Ok(record!(Summary { ending: ending, time: world.time(), impacts: impacts }));
        }
        host.checkpoint()?;
    }
}
