//! Pictures of real runs, read back from the files.

use masatsu::{Recording, Vec2};
use masatsu_render::{Options, Picture};
use masatsu_scene::{BUILT_INS, Scene};

fn picture(mut scene: Scene, options: &Options) -> Picture {
    let mut recording = Recording::paths_only();
    scene.world.record(scene.limit(None), &mut recording).unwrap();
    Picture::of_run(&scene, &recording, options)
}

fn svg_and_notes(scene: &str) -> (String, Vec<String>) {
    let mut bytes = Vec::new();
    let picture = picture(Scene::parse(scene, 1).unwrap(), &Options::default());
    let notes = picture.write_svg(&mut bytes).unwrap().notes;
    (String::from_utf8(bytes).unwrap(), notes)
}

fn attribute<'a>(markup: &'a str, name: &str) -> &'a str {
    let (_, rest) = markup.split_once(&format!(" {name}=\"")).expect(name);
    rest.split('"').next().unwrap()
}

fn number(text: &str) -> f64 {
    text.trim_end_matches('s').parse().unwrap()
}

/// Where the body called `name` starts and ends, and its radius, in pixels.
fn journey(svg: &str, name: &str) -> (Vec2, Vec2, f64) {
    let line = svg.lines().find(|line| line.contains(&format!("><title>{name}<"))).unwrap();
    let start = ["cx", "cy"].map(|axis| number(attribute(line, axis)));
    let end = ["cx", "cy"].map(|axis| match line.split_once(&format!("Name=\"{axis}\"")) {
        Some((_, rest)) => number(attribute(rest, "values").rsplit(';').next().unwrap()),
        None => number(attribute(line, axis)),
    });
    (start.into(), end.into(), number(attribute(line, "r")))
}

/// Every animation is one that a browser accepts; it would ignore any other in silence.
fn assert_plays(svg: &str) {
    assert!(!svg.contains("NaN") && !svg.contains("inf\"") && !svg.contains("<script"));
    for animation in svg.split("<animate").skip(1) {
        let list = |name| attribute(animation, name).split(';').collect::<Vec<_>>();
        let times: Vec<_> = list("keyTimes").into_iter().map(number).collect();
        assert!(times.is_sorted() && times[0] == 0.0 && times[times.len() - 1] == 1.0);
        let values = list("values").into_iter().flat_map(|value| value.split(' '));
        assert!(values.map(number).all(f64::is_finite));
        assert_eq!(list("values").len(), times.len());
        // A wall moves evenly between its keys.
        if animation.starts_with("Transform") {
            continue;
        }
        assert_eq!(list("keySplines").len(), times.len() - 1);
        let controls = list("keySplines").into_iter().flat_map(|spline| spline.split(' '));
        assert!(controls.map(number).all(|control| (0.0..=1.0).contains(&control)));
    }
}

const PUCK: &str =
    r#"bodies = [{ name = "puck", position = [0, 0], radius = 0.1, velocity = [2, 1] }]"#;

const RALLY: &str = "until = 20000
floor.friction = 0
bodies = [{ position = [0.5, 0.5], radius = 0.05, velocity = [1, 0.618], restitution = 1 }]
walls = [{ points = [[0, 0], [1, 0], [1, 1], [0, 1]], closed = true }]";

#[test]
fn every_built_in_scene_plays_whole() {
    for built_in in BUILT_INS {
        let (svg, notes) = svg_and_notes(built_in.source());
        assert_plays(&svg);
        assert!(svg.contains("<animate") && svg.len() < 5_000_000, "{}", built_in.name());
        assert_eq!(notes, [""; 0], "{}", built_in.name());
    }
}

#[test]
fn the_view_holds_the_whole_path_at_any_scale() {
    for (size, offset) in [(1e-6, 0.0), (1.0, 1e5), (1e8, -1e9)] {
        let (svg, _) = svg_and_notes(&format!(
            "gravity = {size:e}\nbodies = [{{ name = 'puck', position = [{offset:e}, 0], \
             radius = {:e}, velocity = [{size:e}, {:e}] }}]",
            0.1 * size,
            -2.0 * size
        ));
        assert_plays(&svg);
        let (start, end, radius) = journey(&svg, "puck");
        let height = number(attribute(&svg, "height"));
        for place in [start, end] {
            assert!(place.x > radius && place.x < 800.0 - radius);
            assert!(place.y > radius && place.y < height - radius);
        }
        assert!(start.distance(end) > height / 2.0);
    }
}

#[test]
fn scenes_choose_direction_speed_and_colours() {
    let (up, _) = svg_and_notes(PUCK);
    let (down, _) = svg_and_notes(&format!(
        "{PUCK}\nview = {{ y = \"down\", speed = 0.5 }}\nfloor.color = '#102030'"
    ));
    let rise = |svg| journey(svg, "puck").0.y - journey(svg, "puck").1.y;
    assert!(rise(&up) > 100.0 && rise(&down) < -100.0);
    let seconds = 5_f64.sqrt() / (0.2 * 9.81);
    let longer = number(attribute(&down, "dur")) - number(attribute(&up, "dur"));
    assert!((longer - seconds).abs() < 2e-3);
    assert!(down.contains("fill=\"#102030\""));
}

#[test]
fn names_stay_text() {
    let (svg, _) = svg_and_notes(&PUCK.replace("puck", "<script>&</script>"));
    assert!(svg.contains("&lt;script&gt;&amp;&lt;/script&gt;"));
    assert_plays(&svg);
}

#[test]
fn scenes_where_nothing_happens_are_stills() {
    for scene in ["gravity = 1", "bodies = [{ position = [3, 4], radius = 1 }]"] {
        let (svg, notes) = svg_and_notes(scene);
        assert_plays(&svg);
        assert!(!svg.contains("<animate") && notes.is_empty());
    }
}

#[test]
fn an_endless_rally_is_cut_short_and_says_so() {
    let (svg, notes) = svg_and_notes(RALLY);
    assert_plays(&svg);
    assert!(svg.len() < 100_000);
    assert!(notes[0].contains("of the run's 20000"), "{notes:?}");
}

#[test]
fn a_wall_that_shakes_cuts_the_animation_short_unless_it_cannot_be_seen_to() {
    for (speed, is_seen) in [(1e4, true), (1e-3, false)] {
        let motion = format!("motion = {{ velocity = [{speed:e}, 0], reverse_every = 1e-6 }}");
        let wall = format!("walls = [{{ points = [[0, 2], [1, 2]], layers = [], {motion} }}]");
        let (svg, notes) = svg_and_notes(&format!("{PUCK}\n{wall}"));
        assert_plays(&svg);
        assert!(svg.len() < 2_000_000);
        assert_eq!((svg.contains("<animateTransform"), notes.len()), (is_seen, is_seen.into()));
    }
}

#[test]
fn comparisons_hold_for_any_launch() {
    for (velocity, friction) in
        [([5.0, 3.0], 0.1), ([0.0, 0.0], 1.0), ([-1e6, 0.0], 1e-5), ([0.0, 0.1], 5.0)]
    {
        let svg = Picture::of_comparison(velocity, friction, &Options::default()).unwrap().to_svg();
        assert_plays(&svg);
        assert!(svg.len() < 100_000);
    }
    let svg = Picture::of_comparison([5.0, 3.0], 0.1, &Options::default()).unwrap().to_svg();
    let slope = |law| {
        let (start, end, _) = journey(&svg, law);
        (start.y - end.y) / (end.x - start.x)
    };
    assert!((slope("per-frame") - 0.6).abs() < 0.01);
    assert!((slope("per-axis") - 43.5 / 122.5).abs() < 0.01);
}

#[test]
fn an_arc_whose_ends_meet_but_for_rounding_is_drawn_whole() {
    let arc = |degrees| {
        let view = "view = { min = [-2, -2], max = [2, 2] }";
        let wall = format!("walls = [{{ center = [0, 0], radius = 1, degrees = {degrees} }}]");
        svg_and_notes(&format!("{view}\n{wall}")).0
    };
    for (from, to) in [(152.2, 512.2), (30.1, 390.1), (152.2, -207.8)] {
        assert_eq!(arc(format!("[{from}, {to}]")), arc(format!("[{from}, {from}]")));
    }
}

#[test]
fn an_option_out_of_range_is_refused_by_name() {
    let options = Options::default;
    for (refused, name) in [
        (options().width(199), "width"),
        (options().width(4001), "width"),
        (options().speed(0.0), "speed"),
        (options().speed(f64::NAN), "speed"),
        (options().fps(f64::INFINITY), "fps"),
    ] {
        assert!(refused.unwrap_err().to_string().starts_with(name));
    }
}

#[cfg(feature = "raster")]
mod raster {
    use masatsu_render::OutcomeMap;

    use super::*;

    fn options(width: u32, fps: f64) -> Options {
        Options::default().width(width).unwrap().fps(fps).unwrap()
    }

    fn ball() -> Picture {
        picture(Scene::built_in("ball", 1).unwrap(), &options(240, 10.0))
    }

    /// The middle of the pixels that are pure red.
    fn red_center(rgba: &[u8], width: usize) -> Vec2 {
        let red = rgba.chunks(4).enumerate().filter(|(_, pixel)| *pixel == [255, 0, 0, 255]);
        let places: Vec<_> = red
            .map(|(at, _)| Vec2::new((at % width) as f64 + 0.5, (at / width) as f64 + 0.5))
            .collect();
        places.iter().fold(Vec2::ZERO, |sum, &place| sum + place) / places.len() as f64
    }

    #[test]
    fn a_png_shows_the_ball_where_it_rests() {
        let (picture, mut png) = (ball(), Vec::new());
        picture.write_png(&mut png).unwrap();
        let pixmap = tiny_skia::Pixmap::decode_png(&png).unwrap();
        assert!(
            red_center(pixmap.data(), 240).distance(journey(&picture.to_svg(), "ball").1) < 0.5
        );
    }

    #[test]
    fn a_png_of_an_endless_rally_is_not_a_blot() {
        let mut png = Vec::new();
        let picture = picture(Scene::parse(RALLY, 1).unwrap(), &options(200, 10.0));
        assert_eq!(picture.write_png(&mut png).unwrap().notes.len(), 1);
        let pixmap = tiny_skia::Pixmap::decode_png(&png).unwrap();
        let pale = pixmap.pixels().iter().filter(|pixel| pixel.green() > 150).count();
        assert!(pale > pixmap.pixels().len() * 3 / 4);
    }

    #[test]
    fn a_close_view_of_a_large_scene_is_drawn_true() {
        for reach in [1e1, 1e-2, 1e-5, 1e-8, 1e-12] {
            // The two zones meet along y = 0, and the trail crosses the view.
            let text = format!(
                "view = {{ min = [{0:e}, {0:e}], max = [{reach:e}, {reach:e}] }}
                zones = [
                  {{ center = [0, 1e3], radius = 1e3, color = '#0000ff' }},
                  {{ points = [[-1e3, 0], [1e3, 0], [3, -1e3]], color = '#00ff00' }},
                ]
                bodies = [{{ position = [-30, -30], radius = 1, velocity = [20, 20] }}]",
                -reach
            );
            let picture = picture(Scene::parse(&text, 1).unwrap(), &options(200, 0.5));
            picture.write_gif(std::io::sink()).unwrap();
            let mut png = Vec::new();
            picture.write_png(&mut png).unwrap();
            let pixmap = tiny_skia::Pixmap::decode_png(&png).unwrap();
            let [above, below] = [10, 120].map(|y| pixmap.pixel(100, y).unwrap());
            assert_eq!(
                [above.blue(), above.green(), below.blue(), below.green()],
                [255, 0, 0, 255],
                "{reach}"
            );
        }
    }

    #[test]
    fn a_map_puts_each_outcome_at_its_angle_and_speed() {
        let text = format!("{PUCK}\nholes = [{{ center = [0, 1], radius = 0.1 }}]");
        let scene = Scene::parse(&text, 1).unwrap();
        let puck = scene.find_body("puck").unwrap();
        // A range may run either way; the map's axes always rise.
        let mut map = OutcomeMap::new(&scene, puck, &Options::default())
            .speeds(3.0..=1.0, 2)
            .degrees(0.0..=90.0, 2);
        for (speed, degrees) in [(3.0, 0.0), (3.0, 90.0), (1.0, 0.0), (1.0, 90.0)] {
            let launch = Vec2::from_angle(f64::to_radians(degrees)) * speed;
            map.add(speed, degrees, &scene.world.play(puck, launch));
        }
        assert!(map.picture().to_svg().contains(">sinks, 25%<"));
        let mut png = Vec::new();
        map.picture().write_png(&mut png).unwrap();
        let pixmap = tiny_skia::Pixmap::decode_png(&png).unwrap();
        let is_green = |(x, y)| pixmap.pixel(x, y).is_some_and(|p| p.green() / 2 > p.red());
        let corners = [(200, 150), (600, 150), (200, 350), (600, 350)];
        assert_eq!(corners.map(is_green), [false, true, false, false]);
    }

    #[test]
    fn a_gif_follows_the_closed_form_in_exact_colours() {
        let (picture, mut bytes) = (ball(), Vec::new());
        assert!(picture.write_gif(&mut bytes).unwrap().notes.is_empty());
        let (start, end, _) = journey(&picture.to_svg(), "ball");
        let launch = Scene::built_in("ball", 1).unwrap().world.bodies().next().unwrap().velocity();
        let seconds = launch.length() / 0.1 / 24.0;

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&bytes[..]).unwrap();
        let mut screen = vec![0; 4 * 240 * usize::from(decoder.height())];
        let mut now = 0.0;
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
            for (k, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                screen[4 * (240 * (top + k / width) + left + k % width)..][..4]
                    .copy_from_slice(pixel);
            }
            let expected = end + (start - end) * (1.0 - now / seconds).max(0.0).powi(2);
            assert!(red_center(&screen, 240).distance(expected) < 0.5, "at {now} s");
            now += f64::from(frame.delay) / 100.0;
        }
        assert!(now > seconds + 1.0, "it rests on the end");
    }
}

#[test]
fn a_wall_that_is_off_is_not_drawn() {
    for enabled in [true, false] {
        let wall = format!("points = [[0, 1], [1, 2]], color = '#123456', enabled = {enabled}");
        let (svg, _) = svg_and_notes(&format!("{PUCK}\nwalls = [{{ {wall} }}]"));
        assert_eq!(svg.contains("#123456"), enabled);
    }
}
