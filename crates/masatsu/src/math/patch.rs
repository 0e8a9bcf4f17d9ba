//! One cell of a bicubic Catmull-Rom spline.

use crate::vec2::Vec2;

/// A polynomial over the unit square, by powers of y and then of x.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Patch([[f64; 4]; 4]);

impl Patch {
    /// Between the middle four of sixteen nodes, given row by row.
    #[inline]
    pub fn through(nodes: [[f64; 4]; 4]) -> Self {
        let rows = nodes.map(cubic_through);
        let columns: [_; 4] = core::array::from_fn(|x| cubic_through(rows.map(|row| row[x])));
        Self(core::array::from_fn(|y| columns.map(|column| column[y])))
    }

    pub fn value(&self, at: Vec2) -> f64 {
        value(self.0.map(|row| value(row, at.x)), at.y)
    }

    #[inline(always)]
    pub fn gradient(&self, at: Vec2) -> Vec2 {
        let column = |x: usize| [self.0[0][x], self.0[1][x], self.0[2][x], self.0[3][x]];
        let (mut values, mut slopes) = ([0.0; 4], [0.0; 4]);
        for x in 0..4 {
            (values[x], slopes[x]) = (value(column(x), at.y), slope(column(x), at.y));
        }
        Vec2::new(slope(values, at.x), value(slopes, at.x))
    }
}

#[inline(always)]
fn cubic_through([before, first, last, after]: [f64; 4]) -> [f64; 4] {
    let (leaving, arriving, rise) = (0.5 * (last - before), 0.5 * (after - first), last - first);
    let cubic = leaving + arriving - 2.0 * rise;
    [first, leaving, rise - leaving - cubic, cubic]
}

#[inline(always)]
fn value([a, b, c, d]: [f64; 4], t: f64) -> f64 {
    (a + b * t) + (c + d * t) * (t * t)
}

#[inline(always)]
fn slope([_, b, c, d]: [f64; 4], t: f64) -> f64 {
    b + c * (2.0 * t) + d * (3.0 * t * t)
}
