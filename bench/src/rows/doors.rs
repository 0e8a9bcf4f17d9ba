//! What an edit to the scenery costs in a large level.

use anyhow::Result;
use masatsu::{Body, Error, Wall, WallId, World};

use crate::report::{Report, Table, Target, duration, times};
use crate::scenes;
use crate::timing::least_seconds;

const FRAMES: u32 = 2_000;

/// What a game does to its door in one frame, given whether it is to be shut. It returns the door.
type Change = fn(&mut World, WallId, bool) -> Result<WallId, Error>;

fn door() -> Wall {
    Wall::segment([0.0, -1.0], [0.0, 1.0])
}

fn swap(world: &mut World, old: WallId, shut: bool) -> Result<WallId, Error> {
    world.remove_wall(old)?;
    world.add_wall(door().enabled(shut))
}

fn switch(world: &mut World, door: WallId, shut: bool) -> Result<WallId, Error> {
    world.set_wall_enabled(door, shut).map(|()| door)
}

pub fn measure(report: &mut Report, _: &str) -> Result<Table> {
    let mut table = Table::new(["in each frame, besides a step", "100 walls", "10,000 walls"]);
    let lines: [(&str, Change, bool); 3] = [
        ("remove a door and add it", swap, false),
        ("switch it", switch, false),
        ("keep a clone, then remove and add it", swap, true),
    ];
    for (line, (name, change, keeps_clones)) in lines.into_iter().enumerate() {
        let few = frame_time(100, change, keeps_clones)?;
        let many = frame_time(10_000, change, keeps_clones)?;
        table.add([name.into(), duration(few), duration(many)]);
        if line == 0 {
            let what = "Swapping a door among 10,000 walls, over among 100";
            report.judge(what, many / few, Target::AtMost(2.0), times);
        }
    }
    Ok(table)
}

fn frame_time(walls: usize, change: Change, keeps_clones: bool) -> Result<f64> {
    let (level, first_door) = level(walls)?;
    let play = |world: &mut World| -> Result<(), Error> {
        let (mut door, mut saved) = (first_door, Vec::from_iter((0..8).map(|_| world.clone())));
        for frame in 0..FRAMES {
            if keeps_clones {
                saved[frame as usize % 8].clone_from(world);
            }
            let is_clear = world.positions().all(|at| at.x.abs() > 0.2);
            door = change(world, door, is_clear && frame % 2 == 0)?;
            world.step(1.0 / 60.0)?;
        }
        Ok(())
    };
    let mut outcome = Ok(());
    let seconds = least_seconds(|| level.clone(), |world| outcome = play(world));
    Ok(outcome.map(|()| seconds / f64::from(FRAMES))?)
}

/// A disc that bounces for ever in a room with a door across it, in a field of short walls.
fn level(walls: usize) -> Result<(World, WallId)> {
    let mut world = scenes::floor(0.0)?;
    world.add_wall(Wall::polygon(scenes::square(1.0)))?;
    let door = world.add_wall(door())?;
    let half = walls.isqrt() as i32 / 2 + 1;
    let field =
        (-half..half).flat_map(|y| (-half..half).map(move |x| [x, y].map(|n| f64::from(3 * n))));
    for [x, y] in field.filter(|at| *at != [0.0; 2]).take(walls - 2) {
        world.add_wall(Wall::segment([x - 1.0, y], [x + 1.0, y + 0.5]))?;
    }
    world.add_body(Body::disc(0.1).at([-0.5, 0.0]).velocity([3.0, 1.1]).restitution(1.0))?;
    world.step(0.0)?;
    Ok((world, door))
}
