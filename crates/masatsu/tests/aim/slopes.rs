//! Aiming where a path depends on its speed.

use masatsu::{Aim, Body, BodyId, Heights, Hole, Surface, Vec2, Wall, World, Zone};

use crate::courses::{Course, Planted, Wish};

/// Set `MASATSU_PUZZLES` for more, and add `--nocapture` to see the counts.
fn planted_shots_are_found(course: Course) {
    let count = std::env::var("MASATSU_PUZZLES").map_or(12, |count| count.parse().unwrap());
    for wish in [Wish::Stop, Wish::Putt, Wish::Cut] {
        let mut simulations = Vec::new();
        let mut is_lost = |&seed: &u64| {
            let planted = Planted::new(course, wish, seed);
            let aimed = planted.world.aim(&planted.aim).unwrap();
            assert!(aimed.shots.iter().all(|shot| planted.is_solved_by(shot.velocity)), "{seed}");
            simulations.push(aimed.simulations);
            aimed.shots.is_empty()
        };
        let lost: Vec<_> = (0..count).filter(&mut is_lost).collect();
        simulations.sort();
        let [median, slow] = [50, 95].map(|percent| simulations[simulations.len() * percent / 100]);
        println!("{course:?} {wish:?}: lost {lost:?} of {count}; simulations {median}, {slow}");
        assert!(lost.len() as u64 * 12 <= count, "{course:?} {wish:?}: lost {lost:?}");
    }
}

macro_rules! courses {
    ($($name:ident: $course:ident),*) => {$(
        #[test]
        fn $name() {
            planted_shots_are_found(Course::$course);
        }
    )*};
}

courses!(
    planted_on_greens: Green, planted_on_planes: Tilt, planted_over_ramps: Ramp,
    planted_over_belts: Belt, planted_with_drag: Drag, planted_with_tables: Table,
    planted_with_forces: Force, planted_beside_a_heap: Heap
);

/// A disc at the origin, under a gravity of 1.
fn puck_on(floor: Surface) -> (World, BodyId) {
    let mut world = World::with_gravity(floor, 1.0).unwrap();
    let puck = world.add_body(Body::disc(0.02)).unwrap();
    (world, puck)
}

fn band(from: f64, to: f64) -> Zone {
    Zone::polygon([[from, -50.0], [to, -50.0], [to, 50.0], [from, 50.0]])
}

fn launch_to(world: &World, body: BodyId, place: [f64; 2]) -> Vec2 {
    world.aim(&Aim::stop_at(body, place)).unwrap().shots[0].velocity
}

#[test]
fn shots_up_down_and_across_a_plane_match_the_closed_form() {
    let (world, puck) = puck_on(Surface::new(1.0).slope([-0.6, 0.0]));
    let (friction, pull) = (0.8, 0.6);
    for velocity in [[-2.0, 0.0], [1.0, 0.0], [0.0, 1.5], [-1.0, -2.0]].map(Vec2::from) {
        let (speed, Vec2 { x, y }) = (velocity.length(), velocity);
        let down = (2.0 * friction * speed * x + pull * (x * x + speed * speed))
            / (4.0 * (friction * friction - pull * pull));
        let across =
            y * (2.0 * friction * speed + pull * x) / (4.0 * friction * friction - pull * pull);
        assert!(launch_to(&world, puck, [down, across]).distance(velocity) < 1e-5, "{velocity:?}");
    }
}

#[test]
fn with_drag_alone_the_speed_is_in_proportion_to_the_distance() {
    let (world, puck) = puck_on(Surface::new(0.0).drag(40.0));
    assert!(launch_to(&world, puck, [3.0, 4.0]).distance(Vec2::new(120.0, 160.0)) < 1e-4);
}

#[test]
fn a_putt_may_cross_thousands_of_cells() {
    let (mut world, puck) = puck_on(Surface::new(0.5));
    let row: Vec<_> = (0..=4000).map(|x| 1e-4 * f64::from(x) * f64::from(x) / 4000.0).collect();
    let heights = Heights::new([-0.5, -1.0], [3.5, 1.0], [&row, &row]).unwrap();
    world.set_terrain(world.terrain().clone().heights(heights)).unwrap();
    let shots = world.aim(&Aim::stop_at(puck, [3.0, 0.0])).unwrap().shots;
    // It climbs 0.3, and friction takes 1.5 less a little for the slope.
    assert!((shots[0].velocity.length_squared() / 2.0 - 1.79).abs() < 0.005, "{shots:?}");
}

#[test]
fn a_shot_over_a_ridge_is_fast_enough_to_climb_it() {
    let (mut world, puck) = puck_on(Surface::new(0.001));
    world.add_zone(band(1.0, 2.0).slope([0.6, 0.0]).friction(0.0)).unwrap();
    world.add_zone(band(2.0, 3.0).slope([-0.6, 0.0]).friction(0.0)).unwrap();
    world.add_hole(Hole::new([4.0, 0.5], 0.05).max_speed(1.15)).unwrap();
    let velocity = world.aim(&Aim::sink(puck, puck)).unwrap().shots[0].velocity;
    assert!(velocity.x > 1.2_f64.sqrt() && velocity.length() < 1.16, "{velocity:?}");
}

#[test]
fn a_putt_may_roll_up_a_ramp_and_back_to_a_hole_behind_a_wall() {
    let (mut world, puck) = puck_on(Surface::new(0.05));
    world.add_zone(band(1.0, 50.0).slope([0.5, 0.0])).unwrap();
    world.add_wall(Wall::segment([-50.0, 1.0], [1.2, 1.0])).unwrap();
    world.add_hole(Hole::new([0.0, 2.0], 0.05).max_speed(0.9)).unwrap();
    let stop = Aim::stop_at(puck, world.play(puck, [0.9, 0.45]).bodies[0].position);
    for aim in [Aim::sink(puck, puck), stop] {
        let velocity = world.aim(&aim.banks(0)).unwrap().shots[0].velocity;
        assert!(velocity.x > 0.5 && velocity.y > 0.0, "{velocity:?}");
    }
}

#[test]
fn a_belt_that_covers_the_floor_carries_a_putt_to_the_hole() {
    let (mut world, puck) = puck_on(Surface::new(1.0).velocity([1.0, 0.0]));
    world.add_hole(Hole::new([30.0, 2.0], 0.05).max_speed(1.01)).unwrap();
    let velocity = world.aim(&Aim::sink(puck, puck)).unwrap().shots[0].velocity;
    let across = velocity.y * velocity.distance(Vec2::new(1.0, 0.0)) / 2.0;
    assert!((across - 2.0).abs() < 0.05, "{velocity:?}");
}

#[test]
fn shots_that_run_away_or_never_end_leave_effort_for_the_rest() {
    let bowl = [[0.5, 0.25, 0.5], [0.25, 0.0, 0.25], [0.5, 0.25, 0.5]];
    let bowl = Heights::new([-3.0, -2.0], [3.0, 4.0], bowl).unwrap();
    let (mut rocking, puck) = puck_on(Surface::new(0.0));
    rocking.set_terrain(rocking.terrain().clone().heights(bowl)).unwrap();
    let (mut falling, _) = puck_on(Surface::new(0.1).slope([0.0, 0.5]));
    for world in [&mut rocking, &mut falling] {
        let aimed = world.aim(&Aim::stop_at(puck, [1.0, 1.0]).effort(2000)).unwrap();
        assert!(aimed.shots.is_empty() && aimed.simulations > 100, "{aimed:?}");
        world.add_zone(Zone::circle([1.0, 1.0], 0.2).friction(5.0)).unwrap();
        let end = world.play(puck, launch_to(world, puck, [1.0, 1.0])).bodies[0].position;
        assert!(end.distance(Vec2::new(1.0, 1.0)) < 1e-6);
    }
}

#[test]
fn a_putt_that_breaks_is_firm_enough_to_forgive_its_speed() {
    let (mut world, puck) = puck_on(Surface::new(0.5).slope([0.0, 0.2]));
    let dying = launch_to(&world, puck, [3.0, 0.0]);
    world.add_hole(Hole::new([3.0, 0.0], 0.054).max_speed(1.0)).unwrap();
    let [shot] = world.aim(&Aim::sink(puck, puck)).unwrap().shots[..] else { panic!() };
    assert!(shot.velocity.length() > 1.05 * dying.length(), "{shot:?} {dying:?}");
    assert!(shot.speed_tolerance > 0.03, "{shot:?}");
}
