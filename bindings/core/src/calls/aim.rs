//! Asking for a result, and getting the shot.

use masatsu::{Aim, Shot, Vec2};

use crate::call::Action::Search;
use crate::call::{Call, Host, Reply, call};
use crate::value::record;
use crate::{Arguments, Failure, Table, Value};

pub(super) const CALLS: &[Call] = &[call(
    "aim",
    "body to sink hole keep_striker banks max_speed max_wait effort shots tolerance margin",
    Search(aim),
)];

fn aim(Table { scene, .. }: &Table, arguments: &Arguments, _: &mut dyn Host) -> Reply {
    let body = arguments.thing(scene)?;
    let hole = arguments.optional_thing("hole", scene)?;
    let goal = (arguments.optional::<Vec2>("to")?, arguments.optional_thing("sink", scene)?, hole);
    let aim = match goal {
        (Some(point), None, None) => Aim::stop_at(body, point),
        (None, Some(target), None) => Aim::sink(body, target),
        (None, Some(target), Some(hole)) => Aim::sink(body, target).hole(hole),
        _ => return Err(Failure::input("give either `to`, or `sink` and perhaps `hole`")),
    };
    let aim = arguments.apply(aim, "keep_striker", Aim::keep_striker)?;
    let aim = arguments.apply(aim, "banks", Aim::banks)?;
    let aim = arguments.apply(aim, "max_speed", Aim::max_speed)?;
    let aim = arguments.apply(aim, "max_wait", Aim::max_wait)?;
    let aim = arguments.whole("effort", 1, u32::MAX)?.into_iter().fold(aim, Aim::effort);
    let aim = arguments.whole("shots", 1, u32::MAX)?.into_iter().fold(aim, Aim::shots);
    let aim = arguments.apply(aim, "tolerance", Aim::tolerance)?;
    let aim = arguments.apply(aim, "margin", Aim::margin)?;
    let aimed = scene.world.aim(&aim)?;
    let shot = |shot: &Shot| {
        record!(Shot {
            velocity: shot.velocity,
            miss: shot.miss,
            banks: shot.banks,
            hole: shot.hole.map(|hole| scene.hole_name(hole)),
            angle_tolerance: shot.angle_tolerance,
            speed_tolerance: shot.speed_tolerance,
            wait: shot.wait,
            wait_tolerance: shot.wait_tolerance,
        })
    };
    Ok(record!(Aimed {
        shots: Value::list(aimed.shots.iter().map(shot)),
        nearest_miss: aimed.nearest_miss.as_ref().map(shot),
        simulations: aimed.simulations,
    }))
}
