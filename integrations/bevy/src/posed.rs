//! Walls, zones and holes, turned and moved. The engine's builders cannot change a shape, so each
//! is built again.

use masatsu::{Heights, Hole, Pose, Shape, ShapedHole, Vec2, Wall, WallMotion, Zone};

/// `first`, and then `second`.
pub(crate) fn then(first: Pose, second: Pose) -> Pose {
    let mut pose = Pose::default();
    (pose.angle, pose.shift) = (first.angle + second.angle, second.place(first.shift));
    pose
}

fn turned(vector: Vec2, mut pose: Pose) -> Vec2 {
    pose.shift = Vec2::ZERO;
    pose.place(vector)
}

/// Passes each value that is set to its builder.
macro_rules! carry_over {
    ($new:ident, $($builder:ident = $value:expr),* $(,)?) => {$(
        let $new = match $value {
            Some(value) => $new.$builder(value),
            None => $new,
        };
    )*};
}

pub(crate) fn motion(motion: WallMotion, pose: Pose) -> WallMotion {
    motion.pivot(pose.place(motion.get_pivot())).velocity(turned(motion.get_velocity(), pose))
}

pub(crate) fn wall(old: &Wall, pose: Pose) -> Wall {
    let new = match old.shape().posed(pose) {
        Shape::Polyline { points, .. } => Wall::polyline(points),
        Shape::Polygon { points, .. } => Wall::polygon(points),
        Shape::Circle { center, radius, .. } => Wall::circle(center, radius),
        Shape::Arc { center, radius, degrees: [from, to], .. } => {
            Wall::arc(center, radius, from, to)
        }
        _ => return old.clone(),
    };
    let new = new
        .restitution(old.get_restitution())
        .grip(old.get_grip())
        .nose_height(old.get_nose_height())
        .kick(old.get_kick())
        .one_way(old.is_one_way())
        .motion(old.get_motion().map(|it| motion(it, pose)))
        .tag(old.get_tag())
        .layers(old.get_layers())
        .enabled(old.is_enabled());
    carry_over!(
        new,
        restitution_table = old.get_restitution_table().cloned(),
        grip_table = old.get_grip_table().cloned(),
    );
    new
}

pub(crate) fn zone(old: &Zone, pose: Pose) -> Result<Zone, Unposable> {
    let new = match old.shape().posed(pose) {
        Shape::Polygon { points, .. } => Zone::polygon(points),
        Shape::Circle { center, radius, .. } => Zone::circle(center, radius),
        _ => return Ok(old.clone()),
    };
    carry_over!(
        new,
        friction = old.get_friction(),
        rolling_friction = old.get_rolling_friction(),
        spin_friction = old.get_spin_friction(),
        static_friction = old.get_static_friction(),
        drag = old.get_drag(),
        curl = old.get_curl(),
        slope = old.get_slope().map(|it| turned(it, pose)),
        velocity = old.get_velocity().map(|it| turned(it, pose)),
        friction_table = old.get_friction_table().cloned(),
        rolling_friction_table = old.get_rolling_friction_table().cloned(),
        curl_table = old.get_curl_table().cloned(),
        heights = old.get_heights().map(|it| heights(it, pose)).transpose()?,
    );
    Ok(new.tag(old.get_tag()))
}

fn heights(old: &Heights, pose: Pose) -> Result<Heights, Unposable> {
    if pose.angle != 0.0 {
        return Err(Unposable::TurnedHeights);
    }
    Ok(Heights::new(pose.place(old.min()), pose.place(old.max()), old.rows())?)
}

pub(crate) fn hole(old: &ShapedHole, pose: Pose) -> ShapedHole {
    let new = match old.shape().posed(pose) {
        Shape::Polygon { points, .. } => ShapedHole::polygon(points),
        Shape::Circle { center, radius, .. } => Hole::new(center, radius).into(),
        _ => return old.clone(),
    };
    carry_over!(new, max_speed = old.get_max_speed());
    new.lip(old.has_lip()).tag(old.get_tag())
}

/// Why something cannot stand where its `Transform` says.
#[derive(Debug)]
pub(crate) enum Unposable {
    Engine(masatsu::Error),
    TurnedHeights,
}

impl From<masatsu::Error> for Unposable {
    fn from(error: masatsu::Error) -> Self {
        Self::Engine(error)
    }
}
