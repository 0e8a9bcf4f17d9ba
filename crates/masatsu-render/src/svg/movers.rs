//! A moving wall as a group whose transform changes evenly from one reversal to the next.

use std::fmt::{self, Formatter};

use masatsu::Vec2;

use super::{
    keyframes::Clock,
    markup::{self, Decimal, Point},
};
use crate::drawing::Mover;

/// It moves until the scene time `end`, and then waits with the bodies.
pub(super) fn write(f: &mut Formatter, mover: &Mover, end: f64, clock: Clock) -> fmt::Result {
    let course = mover.course;
    let times = Vec::from_iter([0.0].into_iter().chain(course.reversals(end)).chain([end]));
    let mut animate = |kind: &str, value: &dyn Fn(f64) -> String| {
        write!(f, r#"<animateTransform attributeName="transform" type="{kind}" additive="sum""#)?;
        write!(f, r#" dur="{}s" repeatCount="indefinite" values=""#, clock.seconds)?;
        times.iter().try_for_each(|&time| write!(f, "{};", value(course.progress(time))))?;
        write!(f, r#"{}" keyTimes=""#, value(course.progress(end)))?;
        times.iter().try_for_each(|time| write!(f, "{};", Decimal(time / clock.scene_time, 7)))?;
        writeln!(f, r#"1"/>"#)
    };
    if end > 0.0 && course.velocity != Vec2::ZERO {
        animate("translate", &|progress| Point(course.velocity * progress).to_string())?;
    }
    if end > 0.0 && course.spin != 0.0 {
        let degrees = |progress: f64| Decimal((course.spin * progress).to_degrees(), 4);
        animate("rotate", &|progress| format!("{} {}", degrees(progress), Point(course.pivot)))?;
    }
    mover.marks.iter().try_for_each(|mark| markup::mark(f, mark))
}

/// When the movers will have turned back `count` times between them.
pub(super) fn time_of_reversal(movers: &[Mover], count: usize) -> f64 {
    let swings = movers.iter().filter_map(|mover| mover.course.swing);
    count as f64 / swings.fold(0.0, |rate, swing| rate + 1.0 / swing.stroke)
}
