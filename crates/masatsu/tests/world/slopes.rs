//! One free body under a steady pull, against closed forms.

use masatsu::{BodyId, Limit, State, Surface, Vec2, Wall, World, Zone};
use masatsu_soak::Random;

use crate::support::*;

/// A slide under a pull f along +x and a friction a above it. With dτ = dt/V, each of V − X, V + X
/// and Y falls exponentially, and time and position are sums of their products.
struct Slide {
    f: f64,
    a: f64,
    velocity: Vec2,
}

impl Slide {
    /// The time, position and velocity at `tau`.
    fn at(&self, tau: f64) -> (f64, Vec2, Vec2) {
        let Self { f, a, velocity: Vec2 { x, y } } = *self;
        let (q, r) = (0.5 * (x.hypot(y) - x), 0.5 * (x.hypot(y) + x));
        let (left, sum) =
            (|rate: f64| (-rate * tau).exp(), |rate: f64| -(-rate * tau).exp_m1() / rate);
        let position = Vec2::new(
            r * r * sum(2.0 * (a - f)) - q * q * sum(2.0 * (a + f)),
            y * (q * sum(2.0 * a + f) + r * sum(2.0 * a - f)),
        );
        let velocity = Vec2::new(r * left(a - f) - q * left(a + f), y * left(a));
        (q * sum(a + f) + r * sum(a - f), position, velocity)
    }
}

#[test]
fn a_curved_slide_follows_the_closed_form_all_along() {
    for number in 0..200 {
        let random = &mut Random::new(60, number);
        let (a, downhill) = (random.scale(0.05, 2.0), random.direction());
        let slide = Slide {
            f: a * random.pick(&[1e-4, 0.1, 0.5, 0.9, 0.99]),
            a,
            velocity: random.direction() * random.scale(0.1, 5.0),
        };
        let turned = |it: Vec2| downhill * it.x + downhill.perp() * it.y;
        let mut world = floor(a);
        let body = disc(0.0, 0.0).velocity(turned(slide.velocity)).force(downhill * slide.f);
        let body = world.add_body(body).unwrap();
        let run = world.predict(Limit::REST).unwrap();

        let (end, place, _) = slide.at(f64::INFINITY);
        assert_near(position(&run.world, body), turned(place), 1e-6 * place.length());
        assert_close(run.world.time(), end, 1e-5 * end);
        for step in 1..400 {
            let (time, place, _) = slide.at(0.001 * 1.03f64.powi(step) / a);
            let drawn = run.recording.position_at(body, time.min(run.world.time())).unwrap();
            assert_near(drawn, turned(place), 1e-4 * RADIUS);
        }
    }
}

#[test]
fn an_impact_on_a_curve_takes_its_velocity_from_the_law() {
    let slide = Slide { f: 0.3, a: 0.5, velocity: Vec2::new(-0.5, 2.0) };
    for tau in [0.1, 0.37, 0.9, 2.0] {
        let (_, place, arriving) = slide.at(tau);
        let mut world = floor(slide.a);
        let line = place.y + RADIUS;
        world.add_wall(Wall::segment([-50.0, line], [50.0, line])).unwrap();
        let body = disc(0.0, 0.0).velocity(slide.velocity).force([slide.f, 0.0]);
        let body = world.add_body(body).unwrap();
        run_to_impact(&mut world);
        let leaving = velocity(&world, body);
        assert_close(leaving.y, -arriving.y, 2e-7);
        assert_close(leaving.x, arriving.x, 2e-6);
    }
}

#[test]
fn low_bounces_along_a_wall_die_away_however_lively() {
    let mut world = on(Surface::new(0.5).slope([0.0, 0.3]));
    world.add_wall(Wall::segment([-1.0, 0.0], [50.0, 0.0])).unwrap();
    let body = disc(0.0, RADIUS + 1e-5).velocity([3.0, 0.0]).restitution(0.99);
    let body = world.add_body(body).unwrap();
    world.step_to(4.0).unwrap();
    assert!(world.body(body).unwrap().is_in_contact());
    assert_close(position(&world, body).x, 3.0 * 4.0 - 0.5 * 0.5 * upright(0.3) * 16.0, 1e-5);
}

#[test]
fn static_friction_catches_a_body_that_goes_straight_up_at_any_angle() {
    for number in 0..100 {
        let uphill = Random::new(61, number).direction();
        let mut world = on(Surface::new(0.3).static_friction(0.5).slope(uphill * 0.4));
        let body = world.add_body(disc(0.0, 0.0).velocity(uphill * 2.0)).unwrap();
        let run = world.predict(Limit::REST).unwrap();
        assert_near(position(&run.world, body), uphill * (2.0 / (0.4 + 0.3 * upright(0.4))), 1e-12);
        assert_eq!(run.recording.path(body).len(), 1);
    }
}

#[test]
fn a_body_that_only_nearly_stops_turns_and_slides_back() {
    let mut world = on(Surface::new(0.3).static_friction(0.5).slope([0.4, 0.0]));
    let body = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.01])).unwrap();
    world.step_to(10.0).unwrap();
    let (friction, sine) = (0.3 * upright(0.4), 0.4);
    let back = (sine - friction) * (10.0 - 2.0 / (sine + friction));
    assert_close(velocity(&world, body).x, -back, 1e-3);
}

#[test]
fn at_the_angle_of_friction_a_body_holds_or_glides() {
    let sine = 0.3 / 1.09f64.sqrt();
    let mut world = on(Surface::new(0.3).slope([sine, 0.0]));
    let still = world.add_body(disc(0.0, 1.0)).unwrap();
    let gliding = world.add_body(disc(0.0, 0.0).velocity([-1.0, 0.0])).unwrap();
    world.step_to(1e6).unwrap();
    assert_eq!(world.body(still).unwrap().state(), State::Resting);
    assert_eq!(position(&world, gliding), Vec2::new(-1e6, 0.0));
}

#[test]
fn a_ball_stays_rolls_or_slips_as_the_slope_steepens() {
    let gone = |sine: f64| {
        let mut world =
            on(Surface::new(0.1).static_friction(0.15).rolling_friction(0.05).slope([-sine, 0.0]));
        let body = world.add_body(ball(0.0, 0.0)).unwrap();
        world.step_to(2.0).unwrap();
        (world.body(body).unwrap().state(), position(&world, body).x / 2.0)
    };
    assert_eq!(gone(0.069), (State::Resting, 0.0));
    for (sine, state, acceleration) in [
        (0.071, State::Rolling, 0.071 / 1.4 - 0.05 * upright(0.071)),
        (0.46, State::Rolling, 0.46 / 1.4 - 0.05 * upright(0.46)),
        (0.47, State::Sliding, 0.47 - 0.1 * upright(0.47)),
    ] {
        assert_eq!(gone(sine).0, state);
        assert_close(gone(sine).1, acceleration, 1e-14);
    }
}

#[test]
fn a_force_set_every_frame_keeps_to_the_path() {
    let slide = Slide { f: 0.3, a: 0.5, velocity: Vec2::new(0.0, 1.0) };
    let mut world = floor(slide.a);
    let body = world.add_body(disc(0.0, 0.0).mass(2.0).velocity(slide.velocity)).unwrap();
    for frame in 0..300 {
        // Its last bit changes, so each frame starts a new step.
        world.set_force(body, [0.6 + 1e-16 * f64::from(frame % 2), 0.0]).unwrap();
        world.step(1.0 / 60.0).unwrap();
    }
    assert!(world.is_at_rest());
    assert_near(position(&world, body), slide.at(f64::INFINITY).1, 1e-3 * RADIUS);
}

#[test]
fn an_edit_mid_curve_starts_from_the_old_law() {
    let slide = Slide { f: 0.3, a: 0.5, velocity: Vec2::new(0.0, 2.0) };
    let (time, _, expected) = slide.at(0.7);
    let edits: [fn(&mut World, BodyId); 3] = [
        |world, _| world.set_floor(Surface::new(3.0)).unwrap(),
        |world, body| world.set_force(body, [0.0, 9.0]).unwrap(),
        |world, _| world.add_zone(Zone::circle([0.0, 0.0], 99.0).drag(5.0)).map(drop).unwrap(),
    ];
    for edit in edits {
        let mut world = floor(slide.a);
        let body =
            world.add_body(disc(0.0, 0.0).velocity(slide.velocity).force([0.3, 0.0])).unwrap();
        world.step_to(time).unwrap();
        edit(&mut world, body);
        assert_near(velocity(&world, body), expected, 2e-7);
    }
}
