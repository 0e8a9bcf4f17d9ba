//! Changing what is already in a world.

use masatsu::{BodyId, Launch, Strike, Vec2, World, ZoneId};

use super::build::{layers, surface};
use crate::call::Action::{Edit, Read};
use crate::call::{Call, Reply, call};
use crate::value::record;
use crate::{Arguments, Failure, Table, Value};

const STRIKE: &str = "body direction speed speed_of side height elevation mass_ratio restitution";

pub(super) const CALLS: &[Call] = &[
    call("launch", "body velocity spin", Edit(launch)),
    call("strike", STRIKE, Edit(strike)),
    call("strike_launch", STRIKE, Read(strike_launch)),
    call("apply_impulse", "body impulse", Edit(apply_impulse)),
    call("place", "body position", Edit(place)),
    call("halt", "", Edit(halt)),
    call("set_floor", "friction rolling_friction spin_friction", Edit(set_floor)),
    call("set_zone", "zone friction rolling_friction spin_friction", Edit(set_zone)),
    call("set_body", "body restitution friction_scale tag layers collides_with", Edit(set_body)),
    call("set_wall", "wall restitution", Edit(set_wall)),
    call("set_until", "until", Edit(set_until)),
    call("set_event_budget", "budget", Edit(set_event_budget)),
    call("track_orientation", "enabled", Edit(track_orientation)),
];

fn launch(Table { scene, .. }: &mut Table, arguments: &Arguments) -> Reply {
    let (body, velocity): (_, Vec2) = (arguments.thing(scene)?, arguments.get("velocity")?);
    let launch = arguments.apply(Launch::new(velocity), "spin", Launch::with_spin)?;
    Ok(scene.world.launch(body, launch)?.into())
}

fn blow(arguments: &Arguments) -> Result<Strike, Failure> {
    let (direction, speed): (Vec2, _) = (arguments.get("direction")?, arguments.get("speed")?);
    let strike = match arguments.optional("speed_of")?.unwrap_or("cue") {
        "cue" => Strike::new(direction, speed),
        "ball" => Strike::with_ball_speed(direction, speed),
        other => {
            return Err(Failure::input(format!("speed_of must be `cue` or `ball`, not `{other}`")));
        }
    };
    let side = arguments.optional("side")?.unwrap_or(0.0);
    let height = arguments.optional("height")?.unwrap_or(0.0);
    let strike = arguments.apply(strike.offset(side, height), "elevation", Strike::elevation)?;
    let strike = arguments.apply(strike, "mass_ratio", Strike::mass_ratio)?;
    arguments.apply(strike, "restitution", Strike::restitution)
}

fn strike(Table { scene, .. }: &mut Table, arguments: &Arguments) -> Reply {
    Ok(scene.world.strike(arguments.thing(scene)?, blow(arguments)?)?.into())
}

fn strike_launch(Table { scene, .. }: &Table, arguments: &Arguments) -> Reply {
    let radius = scene.world.body(arguments.thing(scene)?)?.radius();
    let launch = blow(arguments)?.launch(radius)?;
    Ok(record!(Launch { velocity: launch.velocity, spin: launch.spin }))
}

fn apply_impulse(Table { scene, .. }: &mut Table, arguments: &Arguments) -> Reply {
    let impulse: Vec2 = arguments.get("impulse")?;
    Ok(scene.world.apply_impulse(arguments.thing(scene)?, impulse)?.into())
}

fn place(Table { scene, .. }: &mut Table, arguments: &Arguments) -> Reply {
    Ok(scene.world.place(arguments.thing(scene)?, arguments.get::<Vec2>("position")?)?.into())
}

fn halt(Table { scene, .. }: &mut Table, _: &Arguments) -> Reply {
    use masatsu::State::{Resting, Sunk};
    let moving = scene.world.bodies().filter(|body| !matches!(body.state(), Resting | Sunk));
    for body in moving.map(|body| body.id()).collect::<Vec<_>>() {
        scene.world.launch(body, [0.0, 0.0])?;
    }
    Ok(Value::None)
}

fn set_floor(Table { scene, .. }: &mut Table, arguments: &Arguments) -> Reply {
    Ok(scene.world.set_floor(surface(arguments, scene.world.floor())?)?.into())
}

/// Each of the engine's edits is all or nothing by itself; only several together need a way back.
fn all_or_nothing(
    world: &mut World,
    edits: usize,
    edit: &dyn Fn(&mut World) -> Result<(), masatsu::Error>,
) -> Reply {
    let before = (edits > 1).then(|| world.clone());
    let edited = edit(world);
    if let (Err(_), Some(before)) = (edited, before) {
        *world = before;
    }
    Ok(edited?.into())
}

fn set_zone(Table { scene, .. }: &mut Table, arguments: &Arguments) -> Reply {
    let zone: ZoneId = arguments.thing(scene)?;
    let change = |name| match arguments.raw(name) {
        Value::Text(text) if text == "floor" => Ok(Some(None)),
        Value::Text(text) => {
            Err(Failure::input(format!("{name} must be a number or `floor`, not `{text}`")))
        }
        _ => Ok(arguments.optional::<f64>(name)?.map(Some)),
    };
    let changes = [change("friction")?, change("rolling_friction")?, change("spin_friction")?];
    let [sliding, rolling, spin] = changes;
    all_or_nothing(&mut scene.world, changes.iter().flatten().count(), &|world| {
        sliding.map_or(Ok(()), |value| world.set_zone_friction(zone, value))?;
        rolling.map_or(Ok(()), |value| world.set_zone_rolling_friction(zone, value))?;
        spin.map_or(Ok(()), |value| world.set_zone_spin_friction(zone, value))
    })
}

fn set_body(Table { scene, .. }: &mut Table, arguments: &Arguments) -> Reply {
    let body: BodyId = arguments.thing(scene)?;
    let present = scene.world.body(body)?.layers();
    let layers = Some(layers(arguments, present)?).filter(|layers| *layers != present);
    let restitution = arguments.optional("restitution")?;
    let friction_scale = arguments.optional("friction_scale")?;
    let tag = arguments.optional("tag")?;
    let edits = [layers.is_some(), restitution.is_some(), friction_scale.is_some()];
    all_or_nothing(&mut scene.world, edits.iter().filter(|edit| **edit).count(), &|world| {
        layers.map_or(Ok(()), |layers| world.set_layers(body, layers))?;
        restitution.map_or(Ok(()), |value| world.set_restitution(body, value))?;
        friction_scale.map_or(Ok(()), |value| world.set_friction_scale(body, value))?;
        tag.map_or(Ok(()), |tag| world.set_tag(body, tag))
    })
}

fn set_wall(Table { scene, .. }: &mut Table, arguments: &Arguments) -> Reply {
    let restitution = arguments.get("restitution")?;
    Ok(scene.world.set_wall_restitution(arguments.thing(scene)?, restitution)?.into())
}

fn set_until(table: &mut Table, arguments: &Arguments) -> Reply {
    let set = table.scene.set_until(arguments.optional("until")?);
    Ok(set.map_err(|error| Failure::input(error.to_string()))?.into())
}

fn set_event_budget(table: &mut Table, arguments: &Arguments) -> Reply {
    table.scene.world.set_event_budget(arguments.optional::<u64>("budget")?);
    Ok(Value::None)
}

fn track_orientation(table: &mut Table, arguments: &Arguments) -> Reply {
    table.scene.world.track_orientation(arguments.get("enabled")?);
    Ok(Value::None)
}
