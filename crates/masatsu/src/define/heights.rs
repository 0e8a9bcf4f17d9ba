use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::{Error, LARGEST, bounded_vector};
use crate::math::tolerance::GRID_RIM;
use crate::math::{Patch, larger, smaller};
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

/// A cell, or the part of it that is on one rim or off them all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    patch: Patch,
    min: Vec2,
    density: Vec2,
    cell: Vec2,
    /// Along x and y: the share of the slope that is felt at the cell's start, and its change across it.
    fades: [[f64; 2]; 2],
}

impl Facet {
    /// The rise for each unit of length. It carries on smoothly beyond the facet.
    #[inline(always)]
    pub fn slope_at(&self, point: Vec2) -> Vec2 {
        let (within, [x, y]) = (self.within(point), self.fades);
        let (rise, fade) =
            (self.patch.gradient(within), (x[0] + x[1] * within.x) * (y[0] + y[1] * within.y));
        Vec2::new(rise.x * self.density.x, rise.y * self.density.y) * fade
    }

    #[inline(always)]
    fn within(&self, point: Vec2) -> Vec2 {
        let offset = point - self.min;
        Vec2::new(offset.x * self.density.x, offset.y * self.density.y) - self.cell
    }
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
        let point = point.into();
        self.facet_at(point).map(|facet| facet.patch.value(facet.within(point)))
    }

    /// The smooth part of it that holds a point, if that is on the grid.
    #[inline]
    pub(crate) fn facet_at(&self, point: Vec2) -> Option<Facet> {
        let along = self.in_cells(point - self.min);
        let cells = self.cells.map(|cells| cells as f64);
        if !(0..2).all(|axis| (0.0..=cells[axis]).contains(&along[axis])) {
            return None;
        }
        let cell = [0, 1].map(|axis| (along[axis] as u32 as usize).min(self.cells[axis] - 1));
        let [x, y] = [0, 1].map(|axis| match along[axis] {
            along if along < GRID_RIM => [0.0, 1.0 / GRID_RIM],
            along if along >= cells[axis] - GRID_RIM => [1.0 / GRID_RIM, -1.0 / GRID_RIM],
            _ => [1.0, 0.0],
        });
        Some(Facet {
            patch: Patch::through(self.nodes_around(cell)),
            min: self.min,
            density: self.density,
            cell: Vec2::new(cell[0] as f64, cell[1] as f64),
            fades: [x, y],
        })
    }

    /// Along x and y.
    pub(crate) fn cells(&self) -> [usize; 2] {
        self.cells
    }

    pub(crate) fn least_cell_side(&self) -> f64 {
        1.0 / self.density.magnitude()
    }

    /// A vector, in cells.
    #[inline]
    pub(crate) fn in_cells(&self, vector: Vec2) -> [f64; 2] {
        [vector.x * self.density.x, vector.y * self.density.y]
    }

    /// The sixteen nodes that shape a cell.
    #[inline]
    fn nodes_around(&self, [x, y]: [usize; 2]) -> [[f64; 4]; 4] {
        core::array::from_fn(|row| {
            let nodes = &self.nodes[(y + row) * (self.cells[0] + 3) + x..][..4];
            [nodes[0], nodes[1], nodes[2], nodes[3]]
        })
    }

    fn is_too_steep(&self, cell: [usize; 2]) -> bool {
        let nodes = self.nodes_around(cell);
        let relief = nodes.as_flattened().iter().fold(0.0, |most, node| {
            larger(most, (node - nodes[1][1]).abs() * self.density.magnitude())
        });
        // The spline's weights on its nodes add up to less than this, so most cells need no search.
        let may_be = 6.0 * relief >= 1.0;
        let shares = (0..=SAMPLES).map(|part| part as f64 / SAMPLES as f64);
        let patch = Patch::through(nodes);
        let slope = |x, y| Vec2::from(self.in_cells(patch.gradient(Vec2::new(x, y))));
        let is_steep = |x, y| slope(x, y).length_squared() >= 1.0;
        may_be && shares.clone().any(|x| shares.clone().any(|y| is_steep(x, y)))
    }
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
