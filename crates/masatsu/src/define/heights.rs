use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::{Error, LARGEST, bounded_vector};
use crate::math::tolerance::GRID_RIM;
use crate::math::{larger, smaller};
use crate::vec2::Vec2;

/// A smooth surface through a grid of heights, such as a putting green. Outside it the floor is level.
///
/// It is a Catmull-Rom spline, so its slope is continuous, and exact for a quadratic. That slope
/// fades to level over the outermost hundredth of each border cell.
///
/// ```
/// # use masatsu::Heights;
/// let ramp = Heights::new([0.0, 0.0], [4.0, 1.0], [[0.0, 0.5], [0.0, 0.5]])?;
/// assert_eq!(ramp.height_at([2.0, 0.5]), Some(0.25));
/// # Ok::<(), masatsu::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heights {
    min: Vec2,
    max: Vec2,
    /// Along x and y.
    cells: [usize; 2],
    /// In cells to a unit of length.
    density: Vec2,
    /// Row by row, with one more node all round, which carries on the curve of those inside it.
    nodes: Arc<[f64]>,
}

/// How many parts each side of a cell is cut into, to look for a slope that is too steep.
const SAMPLES: usize = 8;

impl Heights {
    /// A grid from corner `min` to corner `max`. Each row runs along +x, and the first is at the least y.
    ///
    /// # Errors
    ///
    /// If the grid is ragged, has under two rows or columns, or has a slope of 1 or more.
    pub fn new(
        min: impl Into<Vec2>,
        max: impl Into<Vec2>,
        rows: impl IntoIterator<Item: AsRef<[f64]>>,
    ) -> Result<Self, Error> {
        let (min, max) = (bounded_vector("min", min.into())?, bounded_vector("max", max.into())?);
        let invalid = |reason| Err(Error::Invalid { quantity: "heights", reason });
        if smaller(max.x - min.x, max.y - min.y) < 1e-12 {
            return invalid("`max` must be above `min` in both x and y");
        }
        let rows: Vec<_> = rows.into_iter().collect();
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        for (row, heights) in rows.iter().map(AsRef::as_ref).enumerate() {
            let refuse = |reason| Err(Error::BadRow { quantity: "heights", row, reason });
            if heights.len() != columns {
                return refuse("the grid is ragged: every row must be as long as the first");
            } else if !heights.iter().all(|height| height.abs() <= LARGEST) {
                return refuse("each height must be from -1e12 to 1e12");
            }
        }
        if rows.len().min(columns) < 2 {
            return invalid("it needs at least two rows of at least two heights");
        }
        let cells = [columns - 1, rows.len() - 1];
        let density =
            Vec2::new(cells[0] as f64 / (max.x - min.x), cells[1] as f64 / (max.y - min.y));
        let heights = Self { min, max, cells, density, nodes: padded(&rows).into() };
        match (0..cells[1]).find(|&row| (0..cells[0]).any(|x| heights.is_too_steep([x, row]))) {
            None => Ok(heights),
            Some(row) => Err(Error::BadRow {
                quantity: "heights",
                row,
                reason: "from here to the next row the slope reaches 1; \
                         a slope is the sine of its angle, so it must stay below 1",
            }),
        }
    }

    /// The corner with the least x and y.
    pub fn min(&self) -> Vec2 {
        self.min
    }

    /// The corner with the greatest x and y.
    pub fn max(&self) -> Vec2 {
        self.max
    }

    /// The rows that it was made from.
    pub fn rows(&self) -> impl Iterator<Item = &[f64]> + Clone {
        let width = self.cells[0] + 3;
        self.nodes.chunks(width).skip(1).take(self.cells[1] + 1).map(move |row| &row[1..width - 1])
    }

    /// The height at a point, if that is on the grid.
    pub fn height_at(&self, point: impl Into<Vec2>) -> Option<f64> {
        let (cell, [x, y]) = self.locate(point.into())?;
        Some(spline(self.patch(cell).map(|row| spline(row, x).0), y).0)
    }

    /// The rise for each unit of length.
    #[inline]
    pub(crate) fn slope_at(&self, point: Vec2) -> Vec2 {
        let Some((cell, within)) = self.locate(point) else { return Vec2::ZERO };
        let fade = |axis: usize| {
            let along = cell[axis] as f64 + within[axis];
            smaller(smaller(along, self.cells[axis] as f64 - along) * (1.0 / GRID_RIM), 1.0)
        };
        self.slope_in(&self.patch(cell), within) * (fade(0) * fade(1))
    }

    pub(crate) fn covers(&self, point: Vec2) -> bool {
        self.locate(point).is_some()
    }

    /// Along x and y.
    pub(crate) fn cells(&self) -> [usize; 2] {
        self.cells
    }

    /// A vector, in cells.
    #[inline]
    pub(crate) fn in_cells(&self, vector: Vec2) -> [f64; 2] {
        [vector.x * self.density.x, vector.y * self.density.y]
    }

    /// The cell that holds a point, and how far across it the point is.
    #[inline]
    fn locate(&self, point: Vec2) -> Option<([usize; 2], [f64; 2])> {
        let along = self.in_cells(point - self.min);
        let is_inside = |axis: usize| (0.0..=self.cells[axis] as f64).contains(&along[axis]);
        (is_inside(0) && is_inside(1)).then(|| {
            let cell = [0, 1].map(|axis| (along[axis] as u32 as usize).min(self.cells[axis] - 1));
            (cell, [0, 1].map(|axis| along[axis] - cell[axis] as f64))
        })
    }

    /// The sixteen nodes that shape a cell.
    #[inline]
    fn patch(&self, [x, y]: [usize; 2]) -> [[f64; 4]; 4] {
        core::array::from_fn(|row| {
            let nodes = &self.nodes[(y + row) * (self.cells[0] + 3) + x..][..4];
            [nodes[0], nodes[1], nodes[2], nodes[3]]
        })
    }

    #[inline]
    fn slope_in(&self, patch: &[[f64; 4]; 4], [x, y]: [f64; 2]) -> Vec2 {
        let columns: [_; 4] = core::array::from_fn(|at| spline(patch.map(|row| row[at]), y));
        let rise = [spline(columns.map(|it| it.0), x).1, spline(columns.map(|it| it.1), x).0];
        self.in_cells(rise.into()).into()
    }

    fn is_too_steep(&self, cell: [usize; 2]) -> bool {
        let patch = self.patch(cell);
        let relief = patch.as_flattened().iter().fold(0.0, |most, node| {
            larger(most, (node - patch[1][1]).abs() * self.density.magnitude())
        });
        // The spline's weights on its nodes add up to less than this, so most cells need no search.
        let may_be = 6.0 * relief >= 1.0;
        let shares = (0..=SAMPLES).map(|part| part as f64 / SAMPLES as f64);
        let is_steep = |x, y| self.slope_in(&patch, [x, y]).length_squared() >= 1.0;
        may_be && shares.clone().any(|x| shares.clone().any(|y| is_steep(x, y)))
    }
}

/// The value and slope at `t`, from 0 to 1 between the middle two of four nodes.
#[inline(always)]
fn spline([before, first, last, after]: [f64; 4], t: f64) -> (f64, f64) {
    let (leaving, arriving, rise) = (0.5 * (last - before), 0.5 * (after - first), last - first);
    let cubic = leaving + arriving - 2.0 * rise;
    let square = rise - leaving - cubic;
    (
        first + t * (leaving + t * (square + t * cubic)),
        leaving + t * (2.0 * square + 3.0 * t * cubic),
    )
}

/// The node that comes before `nodes`, on the parabola through the first three or the line through two.
fn carried_on(mut nodes: impl Iterator<Item = f64>) -> f64 {
    let [first, second] = [(); 2].map(|()| nodes.next().unwrap_or_default());
    nodes.next().map_or(2.0 * first - second, |third| 3.0 * (first - second) + third)
}

fn padded(rows: &[impl AsRef<[f64]>]) -> Vec<f64> {
    let mut inner = Vec::new();
    for row in rows.iter().map(|row| row.as_ref().iter().copied()) {
        inner.push(carried_on(row.clone()));
        inner.extend(row.clone());
        inner.push(carried_on(row.rev()));
    }
    let width = inner.len() / rows.len();
    let columns = || (0..width).map(|at| inner[at..].iter().step_by(width).copied());
    let above = columns().map(|column| carried_on(column.rev()));
    columns().map(carried_on).chain(inner.iter().copied()).chain(above).collect()
}
