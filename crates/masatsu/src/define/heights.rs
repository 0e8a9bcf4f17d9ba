use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::{Error, LARGEST, bounded_vector};
use crate::math::tolerance::GRID_RIM;
use crate::math::{Bounds, Gradient, Patch, larger, smaller};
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
    gradient: Gradient,
    min: Vec2,
    density: Vec2,
    cell: Vec2,
    /// On a rim, along x and y: the share of the slope that is felt at the cell's start, and its change
    /// across it.
    fades: Option<[[f64; 2]; 2]>,
}

impl Facet {
    /// True only if `area` is inside the cell, and no nearer to its sides than a rim could reach.
    #[inline(always)]
    pub fn surely_holds(&self, area: &Bounds) -> bool {
        let (low, high) = (self.within(area.min), self.within(area.max));
        smaller(low.x, low.y) > GRID_RIM && larger(high.x, high.y) < 1.0 - GRID_RIM
    }

    #[inline(always)]
    fn within(&self, point: Vec2) -> Vec2 {
        (point - self.min).times(self.density) - self.cell
    }

    /// The rise for each unit of length. It carries on smoothly beyond the facet.
    #[inline(always)]
    pub fn slope_at(&self, point: Vec2) -> Vec2 {
        let within = self.within(point);
        let slope = self.gradient.at(within);
        match self.fades {
            Some([x, y]) => slope * ((x[0] + x[1] * within.x) * (y[0] + y[1] * within.y)),
            None => slope,
        }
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
        let is_steep = |y: usize| (0..cells[0] as u32).any(|x| heights.is_too_steep([x, y as u32]));
        match (0..cells[1]).find(|&row| is_steep(row)) {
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
        let along = self.in_cells(point.into() - self.min);
        let cell = self.cell_at(along)?;
        Some(Patch::through(self.nodes_around(cell)).value(Vec2::from(along) - corner(cell)))
    }

    /// The smooth part of it that holds a point, if that is on the grid.
    #[inline(always)]
    pub(crate) fn facet_at(&self, point: Vec2) -> Option<Facet> {
        let along = self.in_cells(point - self.min);
        let cell = self.cell_at(along)?;
        let fade = |axis: usize| match along[axis] {
            along if along < GRID_RIM => Some([0.0, 1.0 / GRID_RIM]),
            along if along >= self.span(axis) - GRID_RIM => Some([1.0 / GRID_RIM, -1.0 / GRID_RIM]),
            _ => None,
        };
        let (x, y, whole) = (fade(0), fade(1), [1.0, 0.0]);
        Some(Facet {
            gradient: Patch::through(self.nodes_around(cell)).gradient(self.density),
            min: self.min,
            density: self.density,
            cell: corner(cell),
            fades: x.or(y).map(|_| [x.unwrap_or(whole), y.unwrap_or(whole)]),
        })
    }

    /// The cell that holds a place, which is given in cells.
    #[inline]
    fn cell_at(&self, along: [f64; 2]) -> Option<[u32; 2]> {
        let holds = |axis: usize| (0.0..=self.span(axis)).contains(&along[axis]);
        let cell = |axis: usize| (along[axis] as u32).min(self.cells[axis] as u32 - 1);
        (holds(0) && holds(1)).then(|| [cell(0), cell(1)])
    }

    /// Along x and y.
    pub(crate) fn cells(&self) -> [usize; 2] {
        self.cells
    }

    /// Its length along an axis, in cells.
    #[inline]
    pub(crate) fn span(&self, axis: usize) -> f64 {
        f64::from(self.cells[axis] as u32)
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
    fn nodes_around(&self, [x, y]: [u32; 2]) -> [[f64; 4]; 4] {
        let (x, y) = (x as usize, y as usize);
        let mut rows = [[0.0; 4]; 4];
        for (at, row) in rows.iter_mut().enumerate() {
            row.copy_from_slice(&self.nodes[(y + at) * (self.cells[0] + 3) + x..][..4]);
        }
        rows
    }

    fn is_too_steep(&self, cell: [u32; 2]) -> bool {
        let nodes = self.nodes_around(cell);
        let relief = nodes.as_flattened().iter().fold(0.0, |most, node| {
            larger(most, (node - nodes[1][1]).abs() * self.density.magnitude())
        });
        // The spline's weights on its nodes add up to less than this, so most cells need no search.
        let may_be = 6.0 * relief >= 1.0;
        let shares = (0..=SAMPLES).map(|part| part as f64 / SAMPLES as f64);
        let gradient = Patch::through(nodes).gradient(self.density);
        let is_steep = |x, y| gradient.at(Vec2::new(x, y)).length_squared() >= 1.0;
        may_be && shares.clone().any(|x| shares.clone().any(|y| is_steep(x, y)))
    }
}

/// In cells.
#[inline]
fn corner([x, y]: [u32; 2]) -> Vec2 {
    Vec2::new(x.into(), y.into())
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
