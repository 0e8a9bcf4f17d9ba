//! Walls, zones and holes that are turned and moved before they are added.

use std::f64::consts::FRAC_PI_2;

use masatsu::{Heights, Hole, Pose, ShapedHole, Wall, WallMotion, Zone};

use crate::support::*;

fn pose(angle: f64) -> Pose {
    let mut pose = Pose::default();
    (pose.angle, pose.shift) = (angle, [4.0, 0.0].into());
    pose
}

#[test]
fn motions_slopes_and_belts_turn_with_their_shapes() {
    let motion = WallMotion::new().pivot([1.0, 0.0]).velocity([2.0, 0.0]).spin(3.0);
    let wall = Wall::circle([1.0, 0.0], 1.0).motion(motion).posed(pose(FRAC_PI_2));
    let motion = wall.get_motion().unwrap();
    assert_near(motion.get_pivot(), [4.0, 1.0], 1e-15);
    assert_near(motion.get_velocity(), [0.0, 2.0], 1e-15);
    assert_eq!(motion.get_spin(), 3.0);

    let zone = Zone::circle([0.0, 0.0], 1.0).slope([0.5, 0.0]).velocity([0.0, 1.0]);
    let zone = zone.posed(pose(FRAC_PI_2)).unwrap();
    assert_near(zone.get_slope().unwrap(), [0.0, 0.5], 1e-15);
    assert_near(zone.get_velocity().unwrap(), [-1.0, 0.0], 1e-15);

    let hole = |x| ShapedHole::from(Hole::new([x, 0.0], 1.0).max_speed(2.0));
    assert_eq!(hole(0.0).posed(pose(FRAC_PI_2)), hole(4.0));
}

#[test]
fn a_height_map_is_moved_but_not_turned() {
    let zone = |x| {
        let heights = Heights::new([x, 0.0], [x + 1.0, 1.0], [[0.0, 0.1]; 2]).unwrap();
        Zone::circle([x, 0.0], 1.0).heights(heights)
    };
    assert_eq!(zone(0.0).posed(pose(0.0)), Ok(zone(4.0)));
    assert!(zone(0.0).posed(pose(1.0)).unwrap_err().to_string().contains("cannot be turned"));
}
