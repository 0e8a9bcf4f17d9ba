//! Slopes and belts are drawn where the engine feels them, and the right way round.

use masatsu::{Heights, Recording, Surface, Vec2, Zone};
use masatsu_render::{Options, Picture};
use masatsu_scene::Scene;

/// 400 by 200 pixels, with ten to a unit.
fn picture(floor: Surface, zones: impl IntoIterator<Item = Zone>, keys: &str) -> Picture {
    let view = format!("view = {{ min = [-20, -10], max = [20, 10] {keys} }}");
    let mut scene = Scene::parse(&view, 1).unwrap();
    scene.world.set_floor(floor).unwrap();
    zones.into_iter().for_each(|zone| _ = scene.world.add_zone(zone).unwrap());
    Picture::of_run(&scene, &Recording::paths_only(), &Options::default().width(400).unwrap())
}

/// The lines, in the scene with y up, of the paths whose markup holds `mark`.
fn lines(picture: &Picture, mark: &str) -> Vec<Vec<Vec2>> {
    let line = |text: &str| {
        let numbers: Vec<f64> = text.split(' ').map(|it| it.parse().unwrap()).collect();
        numbers.chunks(2).map(|at| Vec2::new(at[0] - 200.0, 100.0 - at[1]) / 10.0).collect()
    };
    let svg = picture.to_svg();
    let paths = svg.lines().filter(|it| it.starts_with("<path") && it.contains(mark));
    paths.flat_map(|path| path.split('"').nth(1).unwrap().split('M').skip(1).map(line)).collect()
}

const CONTOURS: &str = r##"stroke="#000000""##;
const SHADE: &str = r##"fill="#000000""##;

/// The tip and direction of each arrowhead and chevron.
fn signs(picture: &Picture) -> Vec<(Vec2, Vec2)> {
    let heads = lines(picture, r##"stroke="#ffffff""##).into_iter().filter(|it| it.len() == 3);
    heads.map(|it| (it[1], (it[1] * 2.0 - it[0] - it[2]).normalize_or_zero())).collect()
}

fn map(nodes: u32, height: impl Fn(Vec2) -> f64) -> Zone {
    let at = |k| 18.0 * f64::from(k) / f64::from(nodes - 1) - 9.0;
    let row = |y| (0..nodes).map(|x| height(Vec2::new(at(x), at(y)))).collect::<Vec<_>>();
    let heights = Heights::new([-9.0, -9.0], [9.0, 9.0], (0..nodes).map(row)).unwrap();
    Zone::circle([0.0, 0.0], 8.0).heights(heights)
}

#[test]
fn a_level_floor_has_no_shading_and_no_key() {
    let sand = Zone::circle([0.0, 0.0], 5.0).friction(1.0).drag(1.0).slope([0.0, 0.0]);
    let svg = picture(Surface::new(0.2), [sand, map(3, |_| 0.3)], "").to_svg();
    assert!(!svg.contains("<path") && svg.contains(r#"height="224""#), "{svg}");
}

#[test]
fn a_plane_has_even_contours_and_is_darker_where_its_arrows_point() {
    for (keys, uphill) in [("", [0.6, 0.8]), (", y = 'down'", [0.6, -0.8])] {
        let plane = picture(Surface::new(0.2).slope([0.06, 0.08]), [], keys);
        let uphill = Vec2::from(uphill);
        assert!(plane.to_svg().contains("contours every 0.5<"));
        let contours = lines(&plane, CONTOURS);
        assert_eq!(contours.len(), 8);
        for point in contours.iter().flatten() {
            let levels = (*point - contours[0][0]).dot(uphill) * 0.1 / 0.5;
            assert!((levels - levels.round()).abs() < 0.01, "{point:?}");
        }
        let deepest = lines(&plane, SHADE).pop().unwrap();
        assert!(deepest.iter().all(|point| point.dot(uphill) < -15.0));
        let signs = signs(&plane);
        assert!(signs.len() > 10 && signs.iter().all(|(_, way)| way.dot(uphill) < -0.99));
    }
}

#[test]
fn a_bowl_has_round_contours_and_arrows_to_its_middle() {
    let bowl = picture(Surface::new(0.2), [map(7, |at| 0.01 * at.length_squared())], "");
    let contours = lines(&bowl, CONTOURS);
    assert!(contours.len() > 8);
    for ring in contours {
        assert!(ring.iter().all(|point| (point.length() - ring[0].length()).abs() < 0.03));
    }
    assert!(lines(&bowl, "opacity").concat().iter().all(|point| point.length() < 8.02));
    let signs = signs(&bowl);
    let leads_in =
        |&(at, way): &(Vec2, Vec2)| at.length() < 1.0 || way.dot(at) < -0.98 * at.length();
    assert!(signs.len() >= 4 && signs.iter().all(leads_in));
}

#[test]
fn only_a_zone_with_a_slope_of_its_own_hides_the_floors() {
    let (floor, circle) = (Surface::new(0.2).slope([0.1, 0.0]), || Zone::circle([0.0, 0.0], 6.0));
    let bare = lines(&picture(floor, [], ""), CONTOURS);
    let level = || circle().slope([0.0, 0.0]);
    for zones in [vec![circle()], vec![circle().friction(1.0)], vec![level(), circle().drag(1.0)]] {
        assert_eq!(lines(&picture(floor, zones, ""), CONTOURS), bare);
    }
    for zones in [vec![level()], vec![level(), circle()]] {
        let terrace = picture(floor, zones, "");
        assert!(lines(&terrace, "opacity").concat().iter().all(|point| point.length() > 5.98));
        assert!(lines(&terrace, CONTOURS).len() > bare.len());
    }
}

#[test]
fn belts_show_their_direction_however_narrow_they_are() {
    let strip = Zone::polygon([[5.0, -9.0], [6.0, -9.0], [6.0, 9.0], [5.0, 9.0]]);
    let still = Zone::circle([-10.0, 0.0], 6.0).velocity([0.0, 0.0]);
    let belts =
        picture(Surface::new(0.2).velocity([-1.0, 0.0]), [strip.velocity([0.0, 2.0]), still], "");
    let signs = signs(&belts);
    let (on, off): (Vec<_>, Vec<_>) = signs.iter().partition(|it| (5.0..6.0).contains(&it.0.x));
    assert!(on.len() > 4 && on.iter().all(|(_, way): &&(Vec2, Vec2)| way.y > 0.99));
    assert!(off.len() > 4 && off.iter().all(|(_, way)| way.x < -0.99));
    assert!(signs.iter().all(|(at, _)| at.distance(Vec2::new(-10.0, 0.0)) > 5.9));
    assert!(belts.to_svg().contains(">belt<") && !belts.to_svg().contains("downhill"));
}

#[test]
fn a_vast_rough_map_makes_a_small_file() {
    let rough = map(300, |at| 1e-3 * (1e4 * at.x * at.y).sin());
    let size = picture(Surface::new(0.2), [rough], "").to_svg().len();
    assert!((10_000..600_000).contains(&size), "{size}");
}

#[cfg(feature = "raster")]
#[test]
fn a_png_is_darker_downhill() {
    let mut bytes = Vec::new();
    picture(Surface::new(0.2).slope([0.1, 0.0]), [], "").write_png(&mut bytes).unwrap();
    let pixels = tiny_skia::Pixmap::decode_png(&bytes).unwrap();
    let lightest = |x| (0..20).map(|y| pixels.pixel(x, y).unwrap().blue()).max();
    let row = [10, 60, 110, 160, 210, 390].map(lightest);
    assert!(row.is_sorted_by(|a, b| a < b), "{row:?}");
}
