//! Curves as arcs.

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, BezPath, Ellipse, ParamCurve, ParamCurveNearest, Point, Shape as _};
use masatsu::{Shape, Vec2};
use masatsu_import::Importer;
use masatsu_scene::Scene;

use crate::{arc, assert_near, circle, drawing, scene, shoot, wall};

/// Points along a wall, each with the direction in which the wall runs there.
fn samples(shape: &Shape) -> Vec<(Point, kurbo::Vec2)> {
    let steps = || (0..=8).map(|step| f64::from(step) / 8.0);
    let point = |at: &Vec2| Point::new(at.x, at.y);
    match shape {
        Shape::Arc { center, radius, degrees, .. } => steps()
            .map(|t| (degrees[0] + t * shape.sweep_degrees().unwrap()).to_radians())
            .map(kurbo::Vec2::from_angle)
            .map(|spoke| (point(center) + spoke * *radius, spoke.turn_90()))
            .collect(),
        Shape::Polyline { points, .. } => (points.windows(2))
            .map(|pair| (point(&pair[0]), point(&pair[1])))
            .flat_map(|(a, b)| steps().map(move |t| (a.lerp(b, t), (b - a).normalize())))
            .collect(),
        other => panic!("{other:?} is no part of a curve"),
    }
}

/// Checks that the walls lie along the whole curve, and gives how many of their ends are not
/// smooth joints.
#[track_caller]
fn loose_ends(scene: &Scene, curve: &BezPath, tolerance: f64) -> usize {
    let walls: Vec<_> = scene.world.walls().map(|(_, wall)| samples(wall.shape())).collect();
    let mut length = 0.0;
    for wall in &walls {
        for (point, _) in wall {
            let nearest = curve.segments().map(|it| it.nearest(*point, 1e-9).distance_sq);
            let off = nearest.fold(f64::MAX, f64::min).sqrt();
            assert!(off <= tolerance, "{point} is {off} from the curve");
        }
        length += wall.windows(2).map(|pair| pair[0].0.distance(pair[1].0)).sum::<f64>();
    }
    assert!((length / curve.perimeter(1e-9) - 1.0).abs() < 2e-3, "the walls are {length} long");
    let ends: Vec<_> = walls.iter().flat_map(|wall| [wall[0], wall[wall.len() - 1]]).collect();
    let meets = |a: &(Point, kurbo::Vec2), b: &(Point, kurbo::Vec2)| {
        a.0.distance(b.0) < 1e-6 && a.1.cross(b.1).abs() < 1e-4
    };
    ends.iter().filter(|a| ends.iter().filter(|b| meets(a, b)).count() != 2).count()
}

#[test]
fn beziers_become_arcs_that_meet_smoothly_within_the_tolerance() {
    let paths = [
        "M 0 0 C 60 0 100 40 100 100",
        "M 0 0 C 80 0 20 90 100 90 S 150 20 190 0",
        "m 0 50 q 30 -60 60 0 t 60 0 t 60 0",
        "M 0 0 C 0 0 100 0 100 80",
        "M 0 0 C 160 90 -60 90 100 0",
        "M 0 0 C 30 0.1 60 -0.1 190 0.3",
    ];
    for data in paths {
        let curve = BezPath::from_svg(data).unwrap();
        let level = drawing(&format!("<path class='wall' d='{data}'/>"));
        let tolerance = curve.bounding_box().size().max_side() / 5000.0;
        assert_eq!(loose_ends(&scene(&level), &curve, tolerance), 2, "{data}");

        let finer = Importer::new().tolerance(1e-3).read("level", level.as_bytes()).unwrap();
        assert_eq!(loose_ends(&Scene::parse(&finer.toml, 0).unwrap(), &curve, 1e-3), 2, "{data}");
    }
}

#[test]
fn a_cusp_is_followed_too() {
    let data = "M 0 0 C 100 100 0 100 100 0";
    let scene = scene(&drawing(&format!("<path class='wall' d='{data}'/>")));
    loose_ends(&scene, &BezPath::from_svg(data).unwrap(), 100.0 / 5000.0);
    assert!(scene.world.walls().count() < 60);
}

#[test]
fn skewed_circles_and_turned_arcs_are_ellipses() {
    let skew = Affine::scale_non_uniform(-2.0, 1.0) * Affine::skew(30_f64.to_radians().tan(), 0.0);
    let curve = skew * kurbo::Circle::new((5.0, 6.0), 20.0).to_path(1e-9);
    let level = "<g transform='scale(-2 1)'><circle class='wall' transform='skewX(30)' cx='5' cy='6' r='20'/></g>";
    assert_eq!(
        loose_ends(&scene(&drawing(level)), &curve, curve.bounding_box().width() / 5000.0),
        0
    );

    for flags in ["0 0", "0 1", "1 0", "1 1"] {
        let data = format!("M 10 20 A 50 25 30 {flags} 60 35");
        let arc = kurbo::SvgArc {
            from: (10.0, 20.0).into(),
            to: (60.0, 35.0).into(),
            radii: (50.0, 25.0).into(),
            x_rotation: PI / 6.0,
            large_arc: flags.starts_with('1'),
            sweep: flags.ends_with('1'),
        };
        let curve = kurbo::Arc::from_svg_arc(&arc).unwrap().to_path(1e-9);
        let scene = scene(&drawing(&format!("<path class='wall' d='{data}'/>")));
        assert_eq!(loose_ends(&scene, &curve, curve.bounding_box().size().max_side() / 5000.0), 2);
    }
}

#[test]
fn true_arcs_and_circles_stay_exact() {
    let cases = [
        ("<path d='M 60 50 A 10 10 0 0 1 50 60'/>", arc([50.0, 50.0], 10.0, 0.0, 90.0)),
        ("<path d='M 60 50 A 10 10 0 1 0 50 60'/>", arc([50.0, 50.0], 10.0, 90.0, 360.0)),
        ("<path d='M 60 50 A 1 1 0 0 0 40 50'/>", arc([50.0, 50.0], 10.0, 180.0, 360.0)),
        (
            "<path d='M 60 50 a 10.000001 10.000001 0 0 1 -20 0'/>",
            arc([50.0, 50.0], 10.0, 0.0, 180.0),
        ),
        (
            "<path transform='matrix(-2 0 0 2 0 0)' d='M 60 50 A 10 10 0 0 1 50 60'/>",
            arc([-100.0, 100.0], 20.0, 90.0, 180.0),
        ),
        ("<circle cx='5' r='3' data-degrees='[10, 20]'/>", arc([5.0, 0.0], 3.0, 10.0, 20.0)),
        ("<ellipse transform='scale(1 2)' cx='7' rx='4' ry='2'/>", circle([7.0, 0.0], 4.0)),
        ("<rect width='8' height='8' rx='50'/>", circle([4.0, 4.0], 4.0)),
        ("<path d='M 0 5 a 5 5 0 1 0 10 0 a 5 5 0 1 0 -10 0'/>", circle([5.0, 5.0], 5.0)),
        (
            "<path d='M20 10C20 15.5228 15.5228 20 10 20C4.47715 20 0 15.5228 0 10C0 4.47715 4.47715 0 \
             10 0C15.5228 0 20 4.47715 20 10Z'/>",
            circle([10.0, 10.0], 10.0),
        ),
    ];
    for (element, expected) in cases {
        let scene = scene(&drawing(&format!("<g class='wall' id='it'>{element}</g>")));
        assert_eq!((wall(&scene, "it"), scene.world.walls().count()), (expected, 1), "{element}");
    }
}

/// The walls are dead, so a bounce at any joint would cost speed.
#[test]
fn a_disc_goes_round_an_ellipse_as_round_a_true_curve() {
    let perimeter = Ellipse::new((0.0, 0.0), (90.0, 45.0), 0.0).to_path(1e-9).perimeter(1e-9);
    for radius in [4.0, 0.5] {
        let scene = scene(&drawing(&format!(
            "<ellipse class='wall' cx='100' cy='50' rx='90' ry='45' data-restitution='0'/>
             <circle class='body' id='puck' cx='100' cy='50' r='{radius}'/>"
        )));
        // A lap and a half of the curve that its centre follows.
        let speed = (2.0 * 1.5 * (perimeter - TAU * radius)).sqrt();
        let (end, after) = shoot(&scene, [100.0, 5.0 + radius], [speed, 0.0]);
        assert_near(end, [100.0, 95.0 - radius], 180.0 / 5000.0);
        assert!((after.world.time() / speed - 1.0).abs() < 1e-5, "{}", after.world.time());
        assert_eq!(after.world.impacts(), 0);
    }
}

#[test]
fn a_ball_rolls_round_a_turned_track_as_far_as_on_an_open_floor() {
    // It slides until 2/7 of its speed is gone, and then rolls against 0.01 × 20.
    let rolling = 30.0 * 5.0 / 7.0;
    let way = (30.0 * 30.0 - rolling * rolling) / 40.0 + rolling * rolling / 0.4;
    for (radius, degrees) in [(1.0, 0.0), (1.0, 23.0), (0.1, 71.0)] {
        let scene = scene(&drawing(&format!(
            "<g transform='rotate({degrees})'>
               <rect class='wall' width='160' height='80' rx='25' data-restitution='0'/>
               <circle class='body' id='puck' cx='40' cy='{radius}' r='{radius}' data-kind='ball'
                       data-friction-scale='20'/>
             </g>"
        )));
        // After two and a half laps it is on the far side, going back.
        let beyond = way - 2.5 * (280.0 + TAU * (25.0 - radius));
        let [from, velocity, end] = [(40.0, radius), (30.0, 0.0), (120.0 - beyond, 80.0 - radius)]
            .map(|it| Affine::rotate(f64::to_radians(degrees)) * Point::from(it))
            .map(|it| [it.x, it.y]);
        assert_near(shoot(&scene, from, velocity).0, end, 1e-3);
    }
}

#[test]
fn a_curved_one_way_wall_stops_bodies_from_one_side_all_along() {
    let data = "M 0 50 C 60 0 140 100 200 50";
    let scene = scene(&drawing(&format!(
        "<path class='wall' data-one-way='true' d='{data}'/><circle class='body' id='puck' r='1'/>"
    )));
    let curve = BezPath::from_svg(data).unwrap().segments().next().unwrap();
    for step in 1..20 {
        let Point { x, y } = curve.eval(f64::from(step) / 20.0);
        assert_near(shoot(&scene, [x, y - 9.0], [0.0, 6.0]).0, [x, y + 9.0], 1e-9);
        assert_eq!(shoot(&scene, [x, y + 9.0], [0.0, -6.0]).1.world.impacts(), 1);
    }
}
