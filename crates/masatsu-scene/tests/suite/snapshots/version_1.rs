//! Snapshots of version 1, which every later release must open. Between them they use every field.
//!
//! Never write the files again. Outcomes are held to physical tolerances, since last bits may change.

use masatsu::{
    Body, BodyId, BodyKind, BodyView, EventKind, Hole, Layers, Obstacle, Shape, State, Surface,
    Vec2, Wall, WallId, Zone,
};
use masatsu_scene::{Color, Scene};
use serde_json::Value;

use crate::{items, parse, play, test_file};

fn text(name: &str) -> String {
    std::fs::read_to_string(test_file(&format!("fixtures/snapshot-v1-{name}.json"))).unwrap()
}

pub(super) fn body<'s>(scene: &'s Scene, name: &str) -> BodyView<'s> {
    scene.world.body(scene.find_body(name).unwrap()).unwrap()
}

#[track_caller]
pub(super) fn assert_at(scene: &Scene, name: &str, place: impl Into<Vec2>, tolerance: f64) {
    let (position, place) = (body(scene, name).position(), place.into());
    assert!(position.distance(place) <= tolerance, "{name} is at {position:?}, not {place:?}");
}

/// Everything in `old` is in `new`, to rounding.
pub(super) fn assert_kept(old: &Value, new: &Value, path: &str) {
    match old {
        Value::Object(members) => {
            for (key, member) in members {
                assert_kept(member, &new[key], &format!("{path}.{key}"));
            }
        }
        Value::Array(members) => {
            assert_eq!(members.len(), items(new).len(), "{path}");
            for (at, member) in members.iter().enumerate() {
                assert_kept(member, &new[at], &format!("{path}[{at}]"));
            }
        }
        Value::Number(number) if number.is_f64() && new.is_f64() => {
            let error = number.as_f64().unwrap() - new.as_f64().unwrap();
            assert!(error.abs() < 1e-14, "{path} was {old}, and is {new}");
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn every_value_survives() {
    for name in ["edited", "contact", "pile", "impact", "removed"] {
        let mut old: Value = serde_json::from_str(&text(name)).unwrap();
        let mut new: Value = serde_json::from_str(&parse(&text(name)).snapshot_text()).unwrap();
        // A body with an event that is overdue by today's arithmetic has started a new piece.
        for (at, body) in items(&new["world"]["bodies"]).iter().enumerate() {
            let earlier = &mut old["world"]["bodies"][at];
            if body["start"] == new["world"]["time"] && body["start"] != earlier["start"] {
                for key in "start start_remainder position velocity slip twist push".split(' ') {
                    earlier[key] = body[key].clone();
                }
            }
        }
        // Discs that leaned on each other in no group have become one more, with their hop taken out.
        for pair in items(&old["world"]["leaning_pairs"].take()) {
            let groups = new["world"]["contact_groups"].as_array_mut().unwrap();
            let place = groups.iter().position(|group| group["bodies"] == *pair).unwrap();
            assert_eq!(groups.remove(place)["contacts"][0]["is_reported"], true);
            old["world"]["event_count"] =
                (old["world"]["event_count"].as_u64().unwrap() + 2).into();
        }
        old["world"]["leaning_pairs"] = Value::Array(Vec::new());
        (old["snapshot"], old["world"]["version"]) = (2.into(), 2.into());
        assert_kept(&old, &new, name);
    }
}

#[test]
fn the_scenery_and_settings_mean_what_they_did() {
    let scene = parse(&text("edited"));
    let world = &scene.world;
    assert_eq!((world.time(), world.gravity(), world.event_budget()), (0.75, 2.0, 123_456));
    assert_eq!((scene.until(), scene.seed), (Some(30.0), Some((1 << 53) - 1)));
    assert_eq!(world.floor(), Surface::new(0.5).rolling_friction(0.25).spin_friction(0.1));
    assert_eq!(parse(&text("contact")).world.floor(), Surface::new(1.0).rolling_friction(0.1));

    let frame = Wall::polygon([[-10.0, -9.0], [10.0, -9.0], [10.0, 9.0], [-10.0, 9.0]]);
    let bank = Wall::polyline([[2.55, -0.5], [2.55, 0.25], [3.0, 0.25]]);
    for (name, wall) in [
        ("box", frame.restitution(0.7).grip(0.2).tag(9)),
        ("bank", bank.restitution(0.5).layers(Layers::new(2, 5))),
        ("peg", Wall::circle([3.05, 1.0], 0.5).restitution(0.5)),
        ("bowl", Wall::arc([2.05, 3.0], 0.5, 270.0, 90.0).restitution(0.5)),
    ] {
        assert_eq!(world.wall(scene.find_wall(name).unwrap()), Ok(&wall));
    }
    let sand = Zone::polygon([[1.5, 4.0], [9.0, 4.0], [9.0, 6.0], [1.5, 6.0]]);
    for (name, zone) in [
        ("ice", Zone::circle([2.0, 5.0], 0.25).friction(0.25)),
        ("sand", sand.friction(1.0).rolling_friction(0.3).spin_friction(0.4)),
        ("goal", Zone::circle([3.5, 5.0], 0.5)),
    ] {
        assert_eq!(world.zone(scene.find_zone(name).unwrap()), Ok(&zone));
    }
    for (name, hole) in
        [("cup", Hole::new([2.5, -2.0], 0.1).max_speed(1.5)), ("pit", Hole::new([4.0, -2.0], 0.1))]
    {
        assert_eq!(world.hole(scene.find_hole(name).unwrap()), Ok(&hole));
    }
}

#[test]
fn the_looks_mean_what_they_did() {
    let scene = parse(&text("edited"));
    let looks = &scene.looks;
    assert_eq!((looks.title(), looks.y_down(), looks.speed()), (Some("Every key"), true, 2.0));
    assert_eq!(looks.view(), Some([Vec2::new(-10.0, -9.0), Vec2::new(10.0, 9.0)]));
    for (color, expected) in [
        (looks.floor(), "#123"),
        (looks.body(scene.find_body("0").unwrap()), "#010203"),
        (looks.body(scene.find_body("top").unwrap()), "ivory"),
        (looks.wall(scene.find_wall("box").unwrap()), "brown"),
        (looks.zone(scene.find_zone("sand").unwrap()), "tan"),
        (looks.hole(scene.find_hole("cup").unwrap()), "black"),
    ] {
        assert_eq!(color, Some(expected.parse::<Color>().unwrap()));
    }
    let [line, fill, spot, bow] = looks.paint() else { panic!("{:?}", looks.paint()) };
    assert!(matches!(line.shape(), Shape::Polyline { .. }) && line.width() == Some(0.01));
    assert!(matches!(fill.shape(), Shape::Polygon { .. }) && fill.width().is_none());
    assert!(matches!(spot.shape(), Shape::Circle { radius: 3.0, .. }));
    assert!(matches!(bow.shape(), Shape::Arc { degrees: [0.0, 180.0], .. }));
}

#[test]
fn the_bodies_and_handles_mean_what_they_did() {
    let mut scene = parse(&text("edited"));
    let top = body(&scene, "top");
    assert_eq!((top.kind(), top.state()), (BodyKind::Ball, State::Spinning));
    assert_eq!((top.tag(), top.layers()), (u64::MAX - 1, Layers::new(5, 6)));
    assert_eq!(
        [top.radius(), top.mass(), top.restitution(), top.friction_scale(), top.grip()],
        [0.1, 0.2, 0.8, 2.0, 0.06]
    );
    assert!((top.spin()[2] - 32.5).abs() < 1e-9);
    assert_eq!(body(&scene, "potted").hole(), scene.find_hole("pocket").ok());

    // The first slot of bodies and of zones has been used twice, and one of each list is vacant.
    let again = |slot: u64| 1 << 32 | slot;
    assert_eq!(scene.find_body("0").unwrap().to_bits(), again(0));
    assert_eq!(scene.find_zone("ice").unwrap().to_bits(), again(0));
    let world = &mut scene.world;
    assert_eq!(world.add_body(Body::disc(0.1).at([8.0, 8.0])).unwrap().to_bits(), again(11));
    assert_eq!(world.add_wall(Wall::circle([8.0, 8.0], 0.5)).unwrap().to_bits(), again(2));
    assert_eq!(world.add_zone(Zone::circle([8.0, 8.0], 0.5)).unwrap().to_bits(), again(2));
    assert_eq!(world.add_hole(Hole::new([8.0, 8.0], 0.5)).unwrap().to_bits(), again(1));
}

/// Discs left x = 0 at a speed of 3, slowing at 1, each in a lane of its own. Just before the save,
/// a pusher lost its load and a rider its ring.
#[test]
fn an_edited_world_carries_on() {
    let mut scene = parse(&text("edited"));
    let events = scene.world.step(0.0).unwrap().iter();
    let ended = events.filter_map(|event| match event.kind {
        EventKind::ContactEnd { other, .. } => Some((event.body.index(), other)),
        _ => None,
    });
    let [load, ring] =
        [Obstacle::Body(BodyId::from_bits(11)), Obstacle::Wall(WallId::from_bits(2))];
    assert_eq!(ended.collect::<Vec<_>>(), [(10, load), (12, ring)]);

    scene.world.run().unwrap();
    assert_eq!(scene.world.impacts(), 3);
    for (name, place) in [
        ("banker", [2.0, 0.0]),
        ("ghost", [4.5, -0.3]),
        ("pegged", [2.0, 1.0]),
        ("bowled", [2.0, 3.0]),
        ("skater", [3.375, 5.0]),
        ("putt", [3.9, -2.0]),
        ("potted", [0.9, -3.0]),
        ("roller", [9.25, -4.0]),
        ("pusher", [2.78125, -6.0]),
    ] {
        assert_at(&scene, name, place, 1e-6);
    }
    assert_eq!(body(&scene, "putt").hole(), scene.find_hole("pit").ok());
    let spoke = Vec2::from_angle(1.21875);
    assert_at(&scene, "rider", Vec2::new(-5.0, 0.0) + spoke + spoke.perp() * 0.78125, 1e-4);

    // One has turned by 150 radians about y, and the other by 80 about z.
    for (name, axis, angle) in [("roller", 1, 150.0_f64), ("top", 2, 80.0)] {
        let parts = body(&scene, name).orientation().unwrap();
        let (sine, cosine) = (0.5 * angle).sin_cos();
        assert!((parts[axis] * cosine - parts[3] * sine).abs() < 1e-6, "{name}: {parts:?}");
        assert!(parts[axis].hypot(parts[3]) > 1.0 - 1e-9, "{name}: {parts:?}");
    }
}

/// A push, two leaning discs, and balls that press on a rail and round three rings of unit path.
#[test]
fn lasting_contact_carries_on() {
    let mut scene = parse(&text("contact"));
    assert!(scene.world.bodies().all(|body| body.is_in_contact()));
    let report = play(&mut scene).unwrap();
    assert!(report["time"] == 20.0 && report["impacts"] == 0);

    assert_at(&scene, "pusher", [2.0, 0.0], 1e-6);
    assert_at(&scene, "load", [2.1, 0.0], 1e-6);
    assert_at(&scene, "hugger", [1.95, 6.05], 1e-4);
    // Each goes five radians round: one rolls to rest, and one has no friction.
    assert_at(&scene, "rider", Vec2::new(0.0, 3.0) + Vec2::from_angle(5.0), 1e-4);
    assert_at(&scene, "coaster", Vec2::new(8.0, 3.0) + Vec2::from_angle(5.0), 1e-4);
    // These have no closed form, and are where the release that saved them left them.
    assert_at(&scene, "skidder", [4.6251, 3.7806], 2e-3);
    assert_at(&scene, "leaner", [-4.9788, 0.0109], 2e-4);
    assert_at(&scene, "prop", [-3.9789, 0.0], 2e-4);
}

#[test]
fn a_pile_carries_on() {
    let mut scene = parse(&text("pile"));
    assert_eq!((scene.world.impacts(), scene.world.event_count()), (27, 48));
    scene.world.run().unwrap();
    // A pile is chaotic, but not where it stops so heavy a plough.
    assert_at(&scene, "plough", [-0.108, 0.034], 0.02);
    assert!(parse(&scene.snapshot_text()).world.is_at_rest());
}

/// Two cradles were struck at once. It was saved on the impact that the upper passed on first, with
/// the lower's due at the same moment.
#[test]
fn an_impact_carries_on() {
    let mut scene = parse(&text("impact"));
    assert_eq!(scene.world.impacts(), 3);
    scene.world.run().unwrap();
    assert_eq!(scene.world.impacts(), 6);
    for (row, y) in [("upper", 1.0), ("lower", 0.0)] {
        for (suffix, x) in [("", 1.5), ("-row-1", 1.6), ("-row-2", 1.7), ("-row-3", 2.72)] {
            assert_at(&scene, &format!("{row}{suffix}"), [x, y], 1e-6);
        }
    }
}
