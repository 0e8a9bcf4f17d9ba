//! What the `mint` feature adds to `masatsu`.

use masatsu::{Vec2, Vector};

mod vec2 {
    use super::*;

    implements!(Vec2: From<mint::Vector2<f32>> + From<mint::Point2<f32>>);
    implements!(Vec2: From<mint::Vector2<f64>> + From<mint::Point2<f64>>);
    implements!(mint::Vector2<f32>: From<Vec2>);
    implements!(mint::Point2<f32>: From<Vec2>);
    implements!(mint::Vector2<f64>: From<Vec2>);
    implements!(mint::Point2<f64>: From<Vec2>);
}

mod vector {
    use super::*;

    implements!(mint::Vector2<f32>: Vector<Scalar = f32>);
    implements!(mint::Point2<f32>: Vector<Scalar = f32>);
    implements!(mint::Vector2<f64>: Vector<Scalar = f64>);
    implements!(mint::Point2<f64>: Vector<Scalar = f64>);
}
