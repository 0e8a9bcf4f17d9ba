//! The friction law alone.

use masatsu::{Friction, Law};

use crate::call::Action::Free;
use crate::call::{Call, Reply, call};
use crate::value::record;
use crate::{Arguments, Failure, Value};

/// A slide can last 1e12 frames, and each is listed.
const MOST_FRAMES: u64 = 1_000_000;

pub(super) const CALLS: &[Call] = &[
    call("check_friction", "friction dt", Free(check)),
    call("slow", "friction velocity dt", Free(slow)),
    call("advance", "friction position velocity dt", Free(advance)),
    call("advance_frame", "friction position velocity", Free(advance_frame)),
    call("stopping_time", "friction velocity", Free(stopping_time)),
    call("stopping_place", "friction position velocity", Free(stopping_place)),
    call("launch_to", "friction start target", Free(launch_to)),
    call("compare", "velocity friction", Free(compare)),
];

fn friction(arguments: &Arguments) -> Result<Friction, Failure> {
    Ok(Friction::new(arguments.get("friction")?)?)
}

/// The law itself counts a negative or NaN step as zero, but it is surely a mistake.
fn dt(arguments: &Arguments) -> Result<f64, Failure> {
    let dt: f64 = arguments.get("dt")?;
    if dt >= 0.0 {
        Ok(dt)
    } else {
        Err(Failure::input(format!("dt must be 0 or more, not {dt:?}")))
    }
}

/// For the bulk form, which each bridge calls itself so as to work on the caller's memory.
fn check(arguments: &Arguments) -> Reply {
    dt(arguments)?;
    Ok(friction(arguments)?.deceleration().into())
}

fn slow(arguments: &Arguments) -> Reply {
    Ok(friction(arguments)?.slow(arguments.finite_vector("velocity")?, dt(arguments)?).into())
}

fn advance(arguments: &Arguments) -> Reply {
    let (position, velocity) = friction(arguments)?.advance(
        arguments.finite_vector("position")?,
        arguments.finite_vector("velocity")?,
        dt(arguments)?,
    );
    Ok(record!(Motion { position: position, velocity: velocity }))
}

fn advance_frame(arguments: &Arguments) -> Reply {
    let (position, velocity) = friction(arguments)?
        .advance_frame(arguments.finite_vector("position")?, arguments.finite_vector("velocity")?);
    Ok(record!(Motion { position: position, velocity: velocity }))
}

fn stopping_time(arguments: &Arguments) -> Reply {
    Ok(friction(arguments)?.stopping_time(arguments.finite_vector("velocity")?).into())
}

fn stopping_place(arguments: &Arguments) -> Reply {
    let position = arguments.finite_vector("position")?;
    Ok(friction(arguments)?.stopping_place(position, arguments.finite_vector("velocity")?).into())
}

fn launch_to(arguments: &Arguments) -> Reply {
    let start = arguments.finite_vector("start")?;
    Ok(friction(arguments)?.launch_to(start, arguments.finite_vector("target")?).into())
}

fn compare(arguments: &Arguments) -> Reply {
    let velocity = arguments.finite_vector("velocity")?;
    let friction: f64 = arguments.get("friction")?;
    let slides = Law::ALL.iter().map(|law| {
        let slide = law.launch(velocity, friction)?;
        if slide.frames() > MOST_FRAMES {
            return Err(Failure::input(format!(
                "this slide lasts {} frames, and at most {MOST_FRAMES} are listed: \
                 use more friction or less speed",
                slide.frames()
            )));
        }
        Ok(record!(Slide {
            law: law.name(),
            stopping_time: slide.stopping_time(),
            stopping_place: slide.stopping_place(),
            stray: slide.stray(),
            positions: Value::rows::<2>(slide.frames() as usize, slide.positions()),
        }))
    });
    slides.collect::<Result<_, _>>().map(Value::List)
}
