//! Bumpers, one-way walls and outlined holes can be told in a picture.

use masatsu::{Cast, Recording, Vec2};
use masatsu_render::{Options, Picture, arrowheads};
use masatsu_scene::Scene;

fn svg(text: &str) -> String {
    let scene = Scene::parse(text, 1).unwrap();
    Picture::of_run(&scene, &Recording::paths_only(), &Options::default()).to_svg()
}

#[test]
fn arrowheads_point_the_way_that_bodies_pass() {
    for shape in [
        "points = [[0, 0], [3, 1]]",
        "points = [[3, 1], [0, 0], [0, 0]]",
        "points = [[0, 0], [0, 3], [3, 3], [3, 0]], closed = true",
        "center = [1, 2], radius = 3",
        "center = [1, 2], radius = 3, degrees = [270, 90]",
    ] {
        let text = format!("walls = [{{ {shape}, one_way = true }}]");
        let world = Scene::parse(&text, 1).unwrap().world;
        let heads = arrowheads(world.walls().next().unwrap().1.shape(), 0.1);
        assert!(heads.len() > 3, "{shape}");
        let is_stopped = |from: Vec2, to: Vec2| {
            let cast = Cast::new(from, to - from).radius(0.01).max_distance(from.distance(to));
            world.cast(cast).unwrap().is_some()
        };
        for [left, tip, right] in heads {
            let behind = left + right - tip;
            assert!(!is_stopped(behind, tip) && is_stopped(tip, behind), "{shape} at {tip:?}");
        }
    }
}

#[test]
fn a_bumper_and_a_one_way_wall_are_marked_whatever_their_colour() {
    let strokes = |keys: &str| {
        let wall = format!("walls = [{{ points = [[0, 0], [3, 1]], color = 'blue', {keys} }}]");
        svg(&wall).matches("<poly").count()
    };
    assert_eq!(strokes("kick = 1"), strokes("kick = 0") + 1);
    assert!(strokes("one_way = true") > strokes("one_way = false") + 3);
}

#[test]
fn the_view_holds_all_of_an_outlined_hole() {
    let header = |list: &str| {
        let svg = svg(&format!("{list} = [{{ points = [[0, 0], [9, 0], [0, 2]] }}]"));
        svg[svg.find("viewBox").unwrap()..].split('"').nth(1).unwrap().to_owned()
    };
    assert_eq!(header("holes"), header("zones"));
}
