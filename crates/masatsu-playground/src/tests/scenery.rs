//! What is painted for slopes, belts, machines and forces.

use egui::epaint::{PathShape, Shape};

use super::*;

const VIEW: &str = "view = { min = [-1, -1], max = [1, 1] }\n";

impl Player {
    /// The lines and polygons of the last frame that start on the table.
    fn paths(&self) -> Vec<&PathShape> {
        let table = self.app().stage.camera().rect;
        let paths = self.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Path(path) if path.points.first().is_some_and(|&at| table.contains(at)) => {
                Some(path)
            }
            _ => None,
        });
        paths.collect()
    }

    /// The tip of each open arrowhead or chevron, and the way that it points.
    fn signs(&self) -> Vec<(Pos2, egui::Vec2)> {
        let sign = |path: &PathShape| match path.points[..] {
            [a, tip, b] if !path.closed && a.distance(b) < 20.0 => {
                Some((tip, (tip - a.lerp(b, 0.5)).normalized()))
            }
            _ => None,
        };
        self.paths().into_iter().filter_map(sign).collect()
    }
}

#[test]
fn signs_point_downhill_and_along_a_belt_however_the_table_is_shown() {
    let heights = "heights = { min = [0, -1], max = [4, 1], rows = [[0, 0.1], [0, 0.1]] }";
    for (law, key, way) in [
        ("slope = [0, 0.1]", "downhill", [0.0, -1.0]),
        (heights, "downhill", [-1.0, 0.0]),
        ("velocity = [3, 4]", "belt", [0.6, 0.8]),
    ] {
        for (size, y) in [(DESKTOP, "up"), (DESKTOP, "down"), (PHONE, "up")] {
            let zone = "[[zones]]\npoints = [[1, -0.5], [3, -0.5], [3, 0.5], [1, 0.5]]";
            let text = format!("view.y = '{y}'\n{PUCK}{zone}\n{law}");
            let player = Player::new(Source::file("zone.toml".into(), text.into()), size);
            let (camera, signs) = (player.app().stage.camera(), player.signs());
            assert!(player.sees(key) && signs.len() > 4, "{law}");
            for (tip, points) in signs {
                assert_eq!(player.world().zones_at(camera.to_scene(tip)).count(), 1, "{law}");
                assert!((points - camera.heading(way.into())).length() < 1e-2, "{law}, y {y}");
            }
        }
    }
}

#[test]
fn the_windmills_blade_is_drawn_where_it_stands_and_its_parts_are_in_the_key() {
    let mut player = Player::built_in("windmill");
    let blade = player.app().session.table().scene.find_wall("blade").unwrap();
    for _ in 0..3 {
        player.0.run_steps(5);
        let pose = player.world().wall_pose(blade, player.world().time()).unwrap();
        let tip = player.on_screen(pose.place(Vec2::new(2.07, 0.37)));
        assert!(player.paths().iter().any(|path| path.closed && path.points.contains(&tip)));
    }
    assert!(player.sees("downhill; belt; bumper; hole"));
}

#[test]
fn a_blocks_arrows_are_the_pull_of_the_slope_and_the_friction_that_it_meets() {
    // Gravity pulls with 6, and sliding friction is 0.5 of the 8 that presses on the board.
    let floor = "gravity = 10\n[floor]\nslope = [0, 0.6]\nfriction = 0.5\nstatic_friction = 0.9";
    for (speed, friction) in [(0.0, 6.0), (-0.1, 4.0), (5.0, -4.0)] {
        let block = format!(
            "[[bodies]]\nradius = 0.05\nmass = 7\nposition = [0, 0]\nvelocity = [0, {speed}]"
        );
        let mut player = Player::scene(&format!("until = 0.1\n{VIEW}{floor}\n{block}"));
        player.rewind();
        let center = player.on_screen(Vec2::ZERO);
        let heads = player.paths().into_iter().filter(|it| it.closed && it.points.len() == 3);
        let radius = player.app().stage.camera().length(0.05);
        let rises = heads.map(|head| center.y - head.points[0].y);
        let uphill: Vec<_> = rises.map(|rise| rise - radius.copysign(rise)).collect();
        assert!(uphill.len() == 2 && uphill[0] < -30.0, "{uphill:?}");
        assert!((uphill[1] / uphill[0] + friction / 6.0).abs() < 1e-4, "{uphill:?}");
    }
    assert!(!Player::built_in("windmill").sees("pull"));
}

#[test]
fn the_slope_is_redrawn_as_its_slider_moves() {
    let mut player = Player::built_in("incline");
    player.rewind();
    assert!(!player.signs().is_empty());
    player.set("Slope, in degrees", "0");
    assert!(player.signs().is_empty());
}
