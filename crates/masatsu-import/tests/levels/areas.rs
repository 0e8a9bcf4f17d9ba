//! Fill rules, gaps and islands.

use kurbo::{BezPath, ParamCurveNearest, Point, Shape};

use crate::{assert_near, drawing, scene, shoot};

#[test]
fn the_inside_of_a_path_follows_its_fill_rule() {
    let paths = [
        "M 50 5 L 78 90 L 5 37 H 95 L 22 90 Z",
        "M 5 5 H 95 V 95 H 5 Z M 20 20 H 60 V 60 H 20 Z",
        "M 5 5 H 95 V 95 H 5 Z M 20 20 V 80 H 80 V 20 Z M 40 40 H 60 V 60 H 40 Z",
        "M 5 5 H 55 V 55 H 5 Z M 30 30 H 90 V 90 H 30 Z",
        "M 50 0 L 100 50 L 50 100 L 0 50 Z M 20 45 v 10 h 10 v -10 z M 40 45 v 10 h 10 v -10 z M 60 50 l 9 9 v -18 z",
        "M 5 50 C 5 -10 95 -10 95 50 S 5 110 5 50 Z M 30 50 Q 50 90 70 50 Q 50 10 30 50 Z",
    ];
    for (data, rule) in paths.iter().flat_map(|data| [(data, "nonzero"), (data, "evenodd")]) {
        let scene = scene(&drawing(&format!("<path class='hole' fill-rule='{rule}' d='{data}'/>")));
        let path = BezPath::from_svg(data).unwrap();
        for step in 0..900 {
            let (x, y) = (f64::from(step % 30) * 3.31 + 0.77, f64::from(step / 30) * 3.37 + 0.13);
            let is_near =
                |it: kurbo::PathSeg| it.nearest((x, y).into(), 1e-6).distance_sq < 0.02 * 0.02;
            if path.segments().any(is_near) {
                continue;
            }
            let winding = path.winding(Point::new(x, y));
            let is_inside = if rule == "nonzero" { winding != 0 } else { winding % 2 != 0 };
            assert_eq!(
                scene.world.hole_at([x, y]).is_some(),
                is_inside,
                "{data} {rule} at {x}, {y}"
            );
        }
    }
}

#[test]
fn a_body_crosses_an_island_without_sinking_in_a_seam() {
    let scene = scene(&drawing(
        "<path class='hole' fill-rule='evenodd' d='M 0 0 H 200 V 100 H 0 Z M 10 10 H 90 V 90 H 10 Z
           M 110 10 H 190 V 90 H 110 Z M 45 45 h 10 v 10 h -10 z'/>
         <circle class='body' id='puck' cx='20' cy='20' r='1'/>",
    ));
    for x in [20.0, 80.0, 120.0] {
        assert_near(shoot(&scene, [x, 12.0], [0.0, 12.0]).0, [x, 84.0], 1e-9);
        assert_near(shoot(&scene, [x, 20.0], [0.0, 12.0]).0, [x, 90.0], 1e-9);
    }
}

#[test]
fn a_round_zones_outline_is_within_the_tolerance() {
    let scene = scene(&drawing("<ellipse class='zone' cx='100' cy='50' rx='90' ry='30'/>"));
    for step in 0..1000 {
        let (sin, cos) = f64::from(step).sin_cos();
        let normal = kurbo::Vec2::new(cos / 90.0, sin / 30.0).normalize() * (180.0 / 5000.0);
        let zones = |side: f64| {
            let point = Point::new(100.0 + 90.0 * cos, 50.0 + 30.0 * sin) + normal * side;
            scene.world.zones_at([point.x, point.y]).count()
        };
        assert_eq!([zones(-1.0), zones(1.0)], [1, 0]);
    }
}
