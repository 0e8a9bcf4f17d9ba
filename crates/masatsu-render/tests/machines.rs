//! Bumpers, one-way walls, moving walls and outlined holes can be told in a picture.

use masatsu::{Cast, Recording, Vec2};
use masatsu_render::{Options, Picture, arrowheads, wall_extent};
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

#[test]
fn a_wall_s_extent_is_all_that_it_sweeps_unless_it_never_comes_back() {
    for (motion, corners) in [
        ("spin = -3", [[-2.0, -2.0], [2.0, 2.0]]),
        ("velocity = [0, 2], reverse_every = 1.5", [[1.0, 0.0], [2.0, 3.0]]),
        ("velocity = [0, 2]", [[1.0, 4.0], [2.0, 4.0]]),
    ] {
        let text = format!("walls = [{{ points = [[1, 0], [2, 0]], motion = {{ {motion} }} }}]");
        let world = Scene::parse(&text, 1).unwrap().world;
        let found = wall_extent(&world, world.walls().next().unwrap().0, 2.0).unwrap();
        let is_near = |(found, corner): (Vec2, [f64; 2])| found.distance(corner.into()) < 0.01;
        assert!(found.into_iter().zip(corners).all(is_near), "{motion}: {found:?}");
    }
}

/// The wall goes from a quarter of the way across to three quarters, at 200 px a unit.
#[cfg(feature = "raster")]
#[test]
fn a_png_has_a_wall_where_it_ends_with_a_guide_and_a_gif_moves_it() {
    let text = "until = 1\nview = { min = [0, 0], max = [4, 2] }\nfloor.color = 'white'
        bodies = [{ position = [0.1, 1.9], radius = 0.01, velocity = [3, 0] }]
        walls = [{ points = [[1, 0.5], [1, 1.5]], color = 'blue', motion.velocity = [2, 0] }]";
    let (mut scene, mut recording) = (Scene::parse(text, 1).unwrap(), Recording::paths_only());
    scene.world.record(scene.limit(None), &mut recording).unwrap();
    let picture = Picture::of_run(&scene, &recording, &Options::default().fps(2.0).unwrap());
    let (mut png, mut gif) = (Vec::new(), Vec::new());
    picture.write_png(&mut png).unwrap();
    picture.write_gif(&mut gif).unwrap();

    let png = tiny_skia::Pixmap::decode_png(&png).unwrap();
    let red = |x, y| png.pixel(x, y).unwrap().red();
    assert_eq!([200, 400, 600].map(|x| red(x, 150)), [255, 255, 0]);
    assert!((1..255).contains(&red(400, 200)));

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&gif[..]).unwrap();
    for x in [200, 400, 600] {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        assert_eq!(frame.buffer[4 * ((150 - top) * width + x - left)..][..4], [0, 0, 255, 255]);
    }
}
