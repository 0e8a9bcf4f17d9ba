//! Reading slopes, height maps, belts, tables and forces, and what a bad one is told.

use std::collections::HashSet;

use masatsu::{EventKind, Heights, Obstacle, SpeedTable, Surface, Terrain, Vec2, Zone};
use masatsu_scene::Scene;
use serde_json::json;

use crate::errors::assert_refused;
use crate::{parse, play, test_file};

const ZONE: &str = "[[zones]]\ncenter = [0, 0]\nradius = 1\n";

fn table<const N: usize>(rows: [[f64; 2]; N]) -> SpeedTable {
    SpeedTable::new(rows).unwrap()
}

#[test]
fn the_fixtures_give_every_value() {
    let world = Scene::open(test_file("fixtures/scene-v1-forces.toml"), 0).unwrap().world;
    let surface = Surface::default().static_friction(0.5).slope([0.125, -0.25]);
    let surface = surface.velocity([1.0, 2.0]).drag(0.75).rolling_friction_while_sliding(true);
    let floor = Terrain::new(surface)
        .friction_table(table([[0.0, 0.25], [2.0, 0.125]]))
        .rolling_friction_table(table([[0.5, 0.02], [1.0, 0.03]]));
    assert_eq!(world.terrain(), &floor);
    assert!(world.bodies().map(|body| body.force()).eq([Vec2::new(3.0, -4.0); 2]));

    let belt = Zone::circle([2.0, 0.0], 0.5)
        .static_friction(0.75)
        .friction_table(table([[1.0, 0.625]]))
        .rolling_friction_table(table([[0.0, 0.04], [3.0, 0.05]]))
        .slope([0.0, 0.5])
        .velocity([-1.0, 0.0])
        .drag(2.0);
    let heights = Heights::new([4.0, -1.0], [6.0, 1.0], [[0.0, 0.25, 0.5], [1.0, 1.25, 1.5]]);
    let bank = Zone::circle([5.0, 0.0], 0.5).heights(heights.unwrap());
    assert!(world.zones().map(|(_, zone)| zone).eq([&belt, &bank]));

    let world = Scene::open(test_file("fixtures/scene-v1-heights.json"), 0).unwrap().world;
    assert_eq!(world.surface_at([1.0, 1.0]).get_slope(), Vec2::new(0.25, 0.25));
}

#[test]
fn static_friction_is_held_to_the_friction_given_in_either_order() {
    for keys in ["friction = 0.05\nstatic_friction = 0.1", "static_friction = 0.1\nfriction = 0.05"]
    {
        for header in ["[floor]\n", ZONE] {
            let surface = parse(&format!("{header}{keys}")).world.surface_at([0.0, 0.0]);
            assert_eq!((surface.get_friction(), surface.get_static_friction()), (0.05, Some(0.1)));
        }
    }
}

#[test]
fn a_grid_of_500_by_500_reads_in_both_syntaxes() {
    let row = |y| Vec::from_iter((0..500).map(|x| f64::from(x) / 8.0 - f64::from(y) / 4.0));
    let rows = json!(Vec::from_iter((0..500).map(row)));
    let heights = json!({"min": [0, 0], "max": [499, 499], "rows": rows});
    for text in [
        json!({"floor": {"heights": heights}}).to_string(),
        format!("[floor.heights]\nmin = [0, 0]\nmax = [499, 499]\nrows = {rows}"),
    ] {
        let slope = parse(&text).world.surface_at([400.5, 77.25]).get_slope();
        assert_eq!(slope, Vec2::new(0.125, -0.25));
    }
}

#[test]
fn a_bad_surface_is_refused_at_the_line_at_fault() {
    let grid = |rows: &str| format!("heights = {{ min = [0, 0], max = [1, 9], rows = [{rows}] }}");
    for (keys, line, words) in [
        (
            "drag = 1\nslope = [0.8, 0.6]",
            2,
            ": slope must be below 1 in size, since it is the sine",
        ),
        ("slope = [30, 0]", 1, "sine of the angle, not 30"),
        ("slope = 0.5", 1, ".slope must be two numbers, [x, y], whose size is the sine"),
        (&format!("{}\nslope = [0, 0]", grid("[0, 0], [0, 0]")), 2, "cannot have `slope` too"),
        (&grid("\n[0, 0],\n[0, 0],\n[0],\n[0, 0]"), 4, ".heights.rows[2]: the grid is ragged"),
        (&grid("\n[0, 0],\n[0, 0],\n[0, 0],\n[0, 2]"), 4, "rows[2]: from here to the next row"),
        (&grid("\n[0, 0],\n[0, 'a']"), 3, ".heights.rows[1][1] must be a finite number"),
        (&grid("[0, 0]"), 1, ".heights: it needs at least two rows"),
        ("heights = { min = [0, 0], max = [1, 0], rows = [] }", 1, "`max` must be above `min`"),
        ("heights = { min = [0, 0], max = [1, 1] }", 1, ".heights is missing `rows`"),
        ("heights = [[0, 0], [0, 0]]", 1, "must be a table of `min`, `max`, `rows`"),
        ("friction = [\n[0, 1],\n[2, 1],\n[1, 1]]", 4, ".friction[2]: the rows must be sorted"),
        ("rolling_friction = [\n[1, 1],\n[1, 2]]", 3, ".rolling_friction[1]: the rows must be"),
        ("friction = [0.3, 0.2]", 1, ".friction[0] must be two numbers, [speed, value]"),
        ("friction = [[0, -1]]", 1, ".friction[0][1] must be a number from 0"),
        ("friction = []", 1, ".friction: it needs at least one row"),
        ("friction = '0.2'", 1, "or rows of [speed, value], not the text `0.2`; write it without"),
        ("friction = 0.5\nstatic_friction = 0.4", 2, "at least the friction at no speed, not 0.4"),
        ("friction = [[1, 0.5], [2, 0.1]]\nstatic_friction = 0.4", 2, "at least the friction"),
        ("static_friction = 0.1", 1, "at least the friction"),
        ("damping = 1", 1, "did you mean `drag`?"),
    ] {
        assert_refused(&format!("until = 1\n\n[floor]\n{keys}"), 3 + line, words);
        assert_refused(&format!("{ZONE}{keys}"), 3 + line, words);
    }
}

#[test]
fn a_key_of_the_floor_alone_is_sent_there() {
    let words = "it belongs under `floor`";
    assert_refused(&format!("{ZONE}rolling_friction_while_sliding = true"), 4, words);
    assert_refused("slope = [0.1, 0]", 1, words);
}

#[test]
fn a_body_that_runs_away_is_named_and_told_to_have_an_until() {
    let body = "[[bodies]]\nname = 'sled'\nposition = [0, 0]\nradius = 1\n";
    for cause in ["force = [3, 0]", "[floor]\nslope = [0.5, 0]", "[floor]\nvelocity = [0, 1]"] {
        let message = play(&mut parse(&format!("{body}{cause}"))).unwrap_err();
        assert!(message.contains("body `sled` never stops"), "{message}");
        assert!(message.contains("set `until`"), "{message}");
        let report = play(&mut parse(&format!("until = 2\n{body}{cause}"))).unwrap();
        assert_eq!((&report["time"], &report["at_rest"]), (&json!(2.0), &json!(false)));
    }
}

#[test]
fn only_bodies_that_touch_stay_in_contact_when_a_pile_falls_asleep() {
    let mut world = Scene::open(test_file("cases/pile-falls-asleep.json"), 0).unwrap().world;
    let mut lasting = HashSet::new();
    for event in world.step_to(9.0).unwrap() {
        match event.kind {
            EventKind::ContactBegin { other: Obstacle::Body(other), .. } => {
                lasting.insert((event.body, other))
            }
            EventKind::ContactEnd { other: Obstacle::Body(other), .. } => {
                lasting.remove(&(event.body, other))
            }
            _ => continue,
        };
    }
    assert!(world.is_at_rest() && !lasting.is_empty());
    for (first, second) in lasting {
        let [first, second] = [first, second].map(|body| world.body(body).unwrap());
        let gap = first.position().distance(second.position()) - first.radius() - second.radius();
        assert!(gap < 1e-4 * first.radius(), "{} and {} are {gap} apart", first.id(), second.id());
    }
}
