//! The vector types that the friction law accepts.

use super::bulk::Bulk;
use super::real::Coordinates;
use crate::vec2::Vec2;

/// A two-dimensional vector that [`Friction`](crate::Friction) takes and returns.
///
/// It is implemented for `[f32; 2]`, `[f64; 2]` and [`Vec2`]; with the `glam` feature for glam's
/// `Vec2` and `DVec2`; and with the `mint` feature for mint's `Vector2` and `Point2`. It is sealed.
pub trait Vector: Copy + Coordinates<<Self as Vector>::Scalar> {
    /// `f32` or `f64`: the type of its coordinates, of times, and of the arithmetic.
    type Scalar: Bulk;
}

macro_rules! vectors {
    ($scalar:ty: $($type:ty),+) => {$(
        impl Vector for $type {
            type Scalar = $scalar;
        }

        impl Coordinates<$scalar> for $type {
            #[inline]
            fn to_xy(self) -> [$scalar; 2] {
                self.into()
            }

            #[inline]
            fn from_xy(xy: [$scalar; 2]) -> Self {
                xy.into()
            }
        }
    )+};
}

vectors!(f32: [f32; 2]);
vectors!(f64: [f64; 2], Vec2);
#[cfg(feature = "glam")]
vectors!(f32: glam::Vec2);
#[cfg(feature = "glam")]
vectors!(f64: glam::DVec2);
#[cfg(feature = "mint")]
vectors!(f32: mint::Vector2<f32>, mint::Point2<f32>);
#[cfg(feature = "mint")]
vectors!(f64: mint::Vector2<f64>, mint::Point2<f64>);

/// Lets a world take and give another crate's vectors too.
#[cfg(any(feature = "glam", feature = "mint"))]
macro_rules! conversions {
    ($scalar:ty: $($type:ty),+) => {$(
        impl From<$type> for Vec2 {
            #[inline]
            fn from(vector: $type) -> Self {
                Self::new(vector.x.into(), vector.y.into())
            }
        }

        impl From<Vec2> for $type {
            #[inline]
            fn from(vector: Vec2) -> Self {
                [vector.x as $scalar, vector.y as $scalar].into()
            }
        }
    )+};
}

#[cfg(feature = "glam")]
conversions!(f32: glam::Vec2);
#[cfg(feature = "glam")]
conversions!(f64: glam::DVec2);
#[cfg(feature = "mint")]
conversions!(f32: mint::Vector2<f32>, mint::Point2<f32>);
#[cfg(feature = "mint")]
conversions!(f64: mint::Vector2<f64>, mint::Point2<f64>);
