//! Scenes built to break an event-driven engine.

mod driven;
mod edits;
mod families;
mod laws;
mod machines;
mod moving;
mod spin;
mod stage;

use masatsu::Vec2;

use crate::{Random, Trial};
use spin::Dress;
use stage::Stage;

/// A scene from one of the hostile families, with random materials, extras and edits.
pub fn hostile_scene(random: &mut Random) -> Trial {
    hostile_trial(random, spin::PLAIN)
}

/// The same, from the families with slopes, belts, drag, tables and forces.
pub fn driven_scene(random: &mut Random) -> Trial {
    driven_trial(random, spin::PLAIN)
}

/// One from either kind of family, with drives, bumpers, one-way walls or holes of any outline.
pub fn machine_scene(random: &mut Random) -> Trial {
    machine_trial(random, spin::PLAIN)
}

/// One from the families with walls that slide and turn.
pub fn moving_scene(random: &mut Random) -> Trial {
    moving_trial(random, spin::PLAIN)
}

/// One of any of those, with pucks, curl, noses, tables of restitution and grip, or lips.
pub fn spin_scene(random: &mut Random) -> Trial {
    let (family, dress) = random.pick(spin::ALL);
    let kinds =
        [hostile_trial, hostile_trial, driven_trial, driven_trial, machine_trial, moving_trial];
    Trial { family, ..random.pick(&kinds)(random, dress) }
}

/// One of any of those with enough bodies to make a crowd.
pub fn crowd_scene(random: &mut Random) -> Trial {
    let dress = if random.chance(0.7) { spin::PLAIN } else { random.pick(spin::ALL).1 };
    let kind =
        random.pick(&[driven_trial, driven_trial, driven_trial, machine_trial, moving_trial]);
    loop {
        let trial = kind(random, dress.crowded());
        if trial.world.body_count() >= 32 {
            return trial;
        }
    }
}

fn hostile_trial(random: &mut Random, dress: Dress) -> Trial {
    let (family, lay_out) = random.pick(families::ALL);
    let mut stage = Stage::new(random, dress);
    stage.lay_out(lay_out);
    stage.add_extras();
    let until = stage.may_never_stop.then(|| stage.random.between(1.0, 5.0));
    let edits = edits::draw(&mut stage, until.unwrap_or(5.0), edits::any_edit);
    Trial { family, world: stage.world, edits, until, may_pile: true }
}

fn driven_trial(random: &mut Random, dress: Dress) -> Trial {
    let (family, lay_out) = random.pick(driven::ALL);
    let mut stage = Stage::new(random, dress);
    if !stage.may_never_stop && stage.random.chance(0.6) {
        let floor = stage.refinished(stage.world.terrain().clone());
        stage.change_terrain(|_| floor);
    }
    stage.lay_out(lay_out);
    // A belt can keep up a motion that extras or edits have made possible.
    let must_be_left = !stage.may_never_stop && stage.world.floor().get_velocity() != Vec2::ZERO;
    if must_be_left {
        return Trial { may_pile: true, ..Trial::unedited(family, stage.world) };
    }
    stage.add_extras();
    stage.may_never_stop |= stage.random.chance(0.2);
    let until = stage.may_never_stop.then(|| stage.random.between(1.0, 5.0));
    let edit = if stage.may_never_stop { edits::wild_edit } else { edits::tame_edit };
    let edits = edits::draw(&mut stage, until.unwrap_or(10.0), edit);
    Trial { family, world: stage.world, edits, until, may_pile: true }
}

fn machine_trial(random: &mut Random, dress: Dress) -> Trial {
    let (family, add_machines) = random.pick(machines::ALL);
    let (_, lay_out) = random.pick(&[families::ALL, driven::ALL].concat());
    let mut stage = Stage::new(random, dress);
    stage.lay_out(lay_out);
    stage.add_extras();
    add_machines(&mut stage);
    let until = stage.random.between(0.5, 3.0);
    let edits = edits::draw(&mut stage, until, machines::any_edit);
    Trial { family, world: stage.world, edits, until: Some(until), may_pile: true }
}

fn moving_trial(random: &mut Random, dress: Dress) -> Trial {
    let (family, lay_out) = random.pick(moving::ALL);
    let mut stage = Stage::new(random, dress);
    moving::add_floor(&mut stage);
    stage.lay_out(lay_out);
    if stage.random.chance(0.1) {
        machines::paddles(&mut stage);
    }
    if stage.random.chance(0.3) {
        stage.add_extras();
    }
    let until = stage.random.between(0.5, 3.0).min(moving::time_to_cross(&stage));
    let edits = edits::draw(&mut stage, until, moving::any_edit);
    Trial { family, world: stage.world, edits, until: Some(until), may_pile: true }
}
