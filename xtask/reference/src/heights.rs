//! The slope of a height map.

use crate::{Heights, Vector, vector};

/// The share of a border cell over which the slope fades to level.
const RIM: f64 = 0.01;

impl Heights {
    /// A grid with this many nodes along x and y, which takes its heights from a function.
    pub fn sampled(
        [min, max]: [Vector; 2],
        [columns, rows]: [usize; 2],
        mut height: impl FnMut(Vector) -> f64,
    ) -> Self {
        let share = |index: usize, count: usize| index as f64 / (count - 1) as f64;
        let span = max - min;
        let node = |x, y| min + vector(span.x * share(x, columns), span.y * share(y, rows));
        let rows = (0..rows).map(|y| (0..columns).map(|x| height(node(x, y))).collect());
        Self { min, max, rows: rows.collect() }
    }

    pub(crate) fn slope_at(&self, point: Vector) -> Vector {
        let (Some(x), Some(y)) = (
            Weights::at(point.x, self.min.x, self.max.x, self.rows[0].len()),
            Weights::at(point.y, self.min.y, self.max.y, self.rows.len()),
        ) else {
            return Vector::ZERO;
        };
        let mut slope = Vector::ZERO;
        for (j, row) in (y.first..).take(4).enumerate() {
            for (i, column) in (x.first..).take(4).enumerate() {
                let height = extended(row, self.rows.len(), |row| {
                    extended(column, self.rows[row].len(), |column| self.rows[row][column])
                });
                slope += vector(x.rate[i] * y.value[j], x.value[i] * y.rate[j]) * height;
            }
        }
        slope * (x.fade * y.fade)
    }

    /// Turned about the origin from +x to +y.
    pub(crate) fn quarter_turned(&self) -> Self {
        let column = |x: usize| self.rows.iter().rev().map(|row| row[x]).collect();
        Self {
            min: vector(-self.max.y, self.min.x),
            max: vector(-self.min.y, self.max.x),
            rows: (0..self.rows[0].len()).map(column).collect(),
        }
    }
}

/// The Catmull-Rom weights of four nodes along one axis, and their rates of change with length.
struct Weights {
    first: isize,
    value: [f64; 4],
    rate: [f64; 4],
    fade: f64,
}

impl Weights {
    fn at(place: f64, min: f64, max: f64, nodes: usize) -> Option<Self> {
        let cells = (nodes - 1) as f64;
        let along = (place - min) / (max - min) * cells;
        let cell = along.floor().min(cells - 1.0);
        let t = along - cell;
        let cubics = [[0., -1., 2., -1.], [2., 0., -5., 3.], [0., 1., 4., -3.], [0., 0., -1., 1.]];
        (0.0..=cells).contains(&along).then(|| Self {
            first: cell as isize - 1,
            value: cubics.map(|[a, b, c, d]| 0.5 * (a + t * (b + t * (c + t * d)))),
            rate: cubics
                .map(|[_, b, c, d]| 0.5 * (b + t * (2.0 * c + 3.0 * t * d)) * cells / (max - min)),
            fade: (along.min(cells - along) / RIM).min(1.0),
        })
    }
}

/// One of `count` nodes, or the one beyond either end, on the parabola or line through the last ones.
fn extended(index: isize, count: usize, node: impl Fn(usize) -> f64) -> f64 {
    if (0..count as isize).contains(&index) {
        return node(index as usize);
    }
    let inward = |steps: usize| node(if index < 0 { steps } else { count - 1 - steps });
    if count == 2 { 2.0 * inward(0) - inward(1) } else { 3.0 * (inward(0) - inward(1)) + inward(2) }
}
