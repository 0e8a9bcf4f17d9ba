//! The edges of zones: running along them, crossing two at once, and outlines that touch themselves.

use masatsu::{Event, EventKind, Vec2, Zone};

use crate::support::*;

/// Plays a disc from `x` at `speed` along the line y = 0, in frames that are turned and moved. It
/// hands over the events, and where the disc stopped along that line.
fn along_the_axis(
    zones: &[(&[[f64; 2]], f64)],
    [x, speed]: [f64; 2],
    check: impl Fn(&[Event], f64),
) {
    for k in (0..24).map(f64::from) {
        let (origin, axis) = (Vec2::new(0.37, -0.21) * k, Vec2::from_angle(0.7 * k));
        let place = |&[x, y]: &[f64; 2]| origin + axis * x + axis.perp() * y;
        let mut world = floor(1.0);
        for (outline, friction) in zones {
            world.add_zone(Zone::polygon(outline.iter().map(place)).friction(*friction)).unwrap();
        }
        let puck =
            world.add_body(disc(0.0, 0.0).at(place(&[x, 0.0])).velocity(axis * speed)).unwrap();
        let events = play(&mut world);
        check(&events, (position(&world, puck) - origin).dot(axis));
    }
}

#[test]
fn along_a_seam_a_disc_feels_the_upper_zone_and_then_the_floor_again() {
    let (below, above) = (rectangle([1.0, -1.0], [2.0, 0.0]), rectangle([1.0, 0.0], [2.0, 1.0]));
    along_the_axis(&[(&below, 3.0), (&above, 2.0)], [0.0, 3.0], |events, end| {
        assert_eq!(names(events), ["enter", "enter", "leave", "leave", "stop"]);
        assert_close(end, 3.5, 1e-9);
    });
}

#[test]
fn it_leaves_one_zone_before_it_enters_the_next_whichever_way_it_goes() {
    let (left, right) = (rectangle([0.0, -1.0], [1.0, 1.0]), rectangle([1.0, -1.0], [2.0, 1.0]));
    for (launch, from) in [([0.5, 1.4], 0), ([1.5, -1.4], 1)] {
        along_the_axis(&[(&left, 1.0), (&right, 1.0)], launch, |events, _| {
            assert_eq!(names(events), ["leave", "enter", "stop"]);
            assert!(
                matches!(events[0].kind, EventKind::Leave { zone, .. } if zone.index() == from)
            );
            assert_eq!(events[0].time, events[1].time);
        });
    }
}

#[test]
fn it_leaves_a_spike_of_no_width_at_its_tip() {
    let spiked =
        [[-8.0, -8.0], [2.0, -8.0], [2.0, 0.0], [8.0, 0.0], [2.0, 0.0], [2.0, 8.0], [-8.0, 8.0]];
    along_the_axis(&[(&spiked, 2.0)], [1.0, 32f64.sqrt()], |_, end| assert_close(end, 10.0, 1e-9));
}

#[test]
fn an_outline_that_winds_twice_has_a_hole_there() {
    let twice = [rectangle([1.0, -2.0], [4.0, 2.0]), rectangle([2.0, -1.0], [3.0, 1.0])];
    let outline: Vec<_> =
        twice.iter().flat_map(|ring| ring.iter().chain(&ring[..1])).copied().collect();
    along_the_axis(&[(&outline, 2.0)], [0.0, 4.0], |events, end| {
        assert_eq!(names(events), ["enter", "leave", "enter", "leave", "stop"]);
        assert_close(end, 6.0, 1e-9);
    });
}
