//! Random courses with slopes, belts and other laws, each with a result that some shot is known
//! to give.

use masatsu::{
    Aim, Body, BodyId, Ending, Heights, Hole, Limit, Prediction, SpeedTable, Surface, Vec2, Wall,
    World, Zone,
};

use super::tables::{Dice, SIZE, replay};

/// How much larger a course is than a table.
const SCALE: f64 = 2.5;
const LENGTH: f64 = SCALE * SIZE;
const WIDTH: f64 = LENGTH / 2.0;
const RADIUS: f64 = 0.021;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// An open height map, with a tilt and mounds.
    Green,
    /// An open plane, with shots up, down and across it.
    Tilt,
    /// Rails, and a ramp across them that is too steep to rest on.
    Ramp,
    Belt,
    Drag,
    /// Friction that depends on speed.
    Table,
    /// A steady force on every body.
    Force,
    /// A bank along one rail, at the foot of which other bodies rest in contact.
    Heap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Stop,
    Putt,
    Cut,
}

/// A question, and what it takes to check an answer.
pub struct Planted {
    pub world: World,
    pub aim: Aim,
    pub striker: BodyId,
    pub subject: BodyId,
    /// Where the subject is to stop or sink.
    pub place: Vec2,
}

impl Planted {
    /// Two seeds in three roll balls, and the rest slide discs. Odd ones ask for more: little more
    /// than the planted speed and, but for a cut, the planted number of banks.
    pub fn new(course: Course, wish: Wish, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let shape = if seed.is_multiple_of(3) { Body::disc } else { Body::ball };
        let mut tries = (0..1000).filter_map(|_| plant(&mut dice, course, wish, shape(RADIUS)));
        let (mut planted, velocity) = tries.next().expect("some shot works");
        if seed % 2 == 1 {
            planted.aim = planted.aim.max_speed(1.2 * velocity.length());
            if wish != Wish::Cut {
                planted.aim =
                    planted.aim.banks(replay(&planted.world, planted.striker, velocity).1);
            }
        }
        planted
    }

    /// Whether a launch gives the result.
    pub fn is_solved_by(&self, velocity: Vec2) -> bool {
        let played = play(&self.world, self.striker, velocity).unwrap();
        let subject = played.world.body(self.subject).unwrap();
        match self.world.holes().next() {
            Some(_) => subject.hole().is_some(),
            None => played.ending == Ending::Rest && subject.position().distance(self.place) < 1e-6,
        }
    }
}

fn play(world: &World, body: BodyId, velocity: Vec2) -> Option<Prediction> {
    let mut world = world.clone();
    world.launch(body, velocity).unwrap();
    world.predict(Limit::REST.time(60.0).events(20_000)).ok()
}

fn plant(dice: &mut Dice, course: Course, wish: Wish, body: Body) -> Option<(Planted, Vec2)> {
    let mut world = lay_out(dice, course, body);
    let force = if course == Course::Force { dice.arrow(0.2, 0.6) } else { Vec2::ZERO };
    let body = body.mass(1.0).force(force);
    let start = dice.point() * SCALE;
    let striker = world.add_body(body.at(start)).ok()?;
    let velocity = dice.arrow(0.8, 4.5);
    let mut subject = striker;
    // Late on its path, where it is slow.
    let mut passed = |world: &World, subject, earliest| {
        let played = play(world, striker, velocity).filter(|it| it.ending == Ending::Rest)?;
        let path = played.recording.path(subject);
        let mut moving = path.iter().filter(|piece| piece.velocity != Vec2::ZERO);
        let (first, last) = (moving.next()?.start, moving.next_back()?.end);
        let share = if wish == Wish::Stop { 1.0 } else { dice.between(earliest, earliest + 0.3) };
        let place = played.recording.position_at(subject, last - (last - first) * (1.0 - share))?;
        let aside = dice.arrow(0.0, 1.5 * RADIUS);
        let is_on_course = (0.0..LENGTH).contains(&place.x) && (0.0..WIDTH).contains(&place.y);
        let is_far = place.distance(world.body(subject).ok()?.position()) > 0.3;
        (played.world.impacts() <= 4 && is_on_course && is_far).then_some((place, aside))
    };
    if wish == Wish::Cut {
        let (place, aside) = passed(&world, striker, 0.1)?;
        subject = world.add_body(body.at(place + aside)).ok()?;
    }
    let (place, _) = passed(&world, subject, 0.65).filter(|_| world.is_at_rest())?;
    let aim = if wish == Wish::Stop {
        Aim::stop_at(striker, place)
    } else {
        world.add_hole(Hole::new(place, 0.054).max_speed(1.0)).ok()?;
        Aim::sink(striker, subject)
    };
    let planted = Planted { world, aim, striker, subject, place };
    planted.is_solved_by(velocity).then_some((planted, velocity))
}

fn lay_out(dice: &mut Dice, course: Course, body: Body) -> World {
    let is_ball = body == Body::ball(RADIUS);
    let floor = Surface::new(if is_ball { 0.3 } else { 0.1 }).rolling_friction(0.065);
    let floor = floor.rolling_friction_while_sliding(true);
    let mut world = World::new(floor).unwrap();
    if !matches!(course, Course::Green | Course::Tilt) {
        world.add_wall(Wall::polygon(band(0.0, LENGTH)).restitution(0.7)).unwrap();
        world.add_wall(Wall::circle(dice.point() * SCALE, dice.between(0.05, 0.2))).unwrap();
    }
    let from = dice.between(1.0, 3.0);
    let zone = Zone::polygon(band(from, from + dice.between(0.5, 1.2)));
    let terrain = world.terrain().clone();
    match course {
        Course::Green => world.set_terrain(terrain.heights(green(dice))).unwrap(),
        Course::Tilt => world.set_floor(floor.slope(dice.arrow(0.01, 0.07))).unwrap(),
        Course::Ramp => {
            let slope = [dice.between(0.12, 0.35), dice.between(-0.05, 0.05)];
            world.add_zone(zone.slope(slope)).unwrap();
        }
        Course::Belt => _ = world.add_zone(zone.velocity(dice.arrow(0.3, 1.5))).unwrap(),
        Course::Drag => {
            world.set_floor(floor.drag(dice.between(0.1, 1.0))).unwrap();
            world.add_zone(zone.drag(dice.between(1.0, 3.0))).unwrap();
        }
        Course::Table => {
            let mut table =
                |most| SpeedTable::new([0.0, 1.0, 3.0].map(|v| [v, dice.between(0.03, most)]));
            let terrain = terrain.friction_table(table(0.4).unwrap());
            world.set_terrain(terrain.rolling_friction_table(table(0.15).unwrap())).unwrap();
        }
        Course::Force => {}
        Course::Heap => {
            world.add_zone(Zone::polygon(band(0.0, 0.8)).slope([0.2, 0.0])).unwrap();
            let y = dice.between(0.3, WIDTH - 0.3);
            for x in [1.0, 3.0, 5.0] {
                // The peg may be in the way.
                _ = world.add_body(body.mass(1.0).at([x * RADIUS, y]));
            }
            _ = world.run_until(Limit::REST.time(10.0));
        }
    }
    world
}

/// The part of the course between two values of x.
fn band(from: f64, to: f64) -> [[f64; 2]; 4] {
    [[from, 0.0], [to, 0.0], [to, WIDTH], [from, WIDTH]]
}

fn green(dice: &mut Dice) -> Heights {
    let tilt = dice.arrow(0.0, 0.03);
    let mounds = [(); 4].map(|()| (dice.point() * SCALE, dice.between(-0.06, 0.06)));
    let height = |at: Vec2| {
        let rises = mounds.iter().map(|&(top, rise)| rise * (-(at - top).length_squared()).exp());
        tilt.dot(at) + rises.sum::<f64>()
    };
    let row = |y| {
        (0..15)
            .map(|x| height(Vec2::new(x.into(), f64::from(y)) * 0.5 - Vec2::new(1.0, 1.0)))
            .collect::<Vec<_>>()
    };
    Heights::new([-1.0, -1.0], [6.0, 3.5], (0..10).map(row)).unwrap()
}
