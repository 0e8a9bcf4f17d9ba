//! What the `glam` feature adds to `masatsu`.

use masatsu::{Vec2, Vector};

mod vec2 {
    use super::*;

    implements!(Vec2: From<glam::Vec2> + From<glam::DVec2>);
    implements!(glam::Vec2: From<Vec2>);
    implements!(glam::DVec2: From<Vec2>);
}

mod vector {
    use super::*;

    implements!(glam::Vec2: Vector<Scalar = f32>);
    implements!(glam::DVec2: Vector<Scalar = f64>);
}
