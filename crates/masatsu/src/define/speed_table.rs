use alloc::sync::Arc;

use crate::error::{Error, LARGEST};

/// A coefficient that depends on speed: straight between its rows, and level beyond them.
///
/// ```
/// # use masatsu::SpeedTable;
/// let friction = SpeedTable::new([[0.0, 0.5], [2.0, 0.25]])?;
/// assert_eq!(friction.at(1.0), 0.375);
/// assert_eq!(friction.at(9.0), 0.25);
/// # Ok::<(), masatsu::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SpeedTable {
    rows: Arc<[[f64; 2]]>,
}

/// The part of a table between two rows, or beyond the first or last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    /// What its line would give at no speed.
    pub base: f64,
    pub slope: f64,
}

impl SpeedTable {
    /// From rows of `[speed, value]`, with the speeds rising.
    ///
    /// # Errors
    ///
    /// If there is no row, a number is not from 0 to 1e12, or a speed is not above the one before.
    pub fn new(rows: impl IntoIterator<Item = [f64; 2]>) -> Result<Self, Error> {
        let rows: Arc<[[f64; 2]]> = rows.into_iter().collect();
        if rows.is_empty() {
            let reason = "it needs at least one row of [speed, value]";
            return Err(Error::Invalid { quantity: "table", reason });
        }
        let mut before = f64::NEG_INFINITY;
        for (row, numbers @ [speed, _]) in rows.iter().enumerate() {
            let refuse = |reason| Err(Error::BadRow { quantity: "table", row, reason });
            if !numbers.iter().all(|number| (0.0..=LARGEST).contains(number)) {
                return refuse("its speed and value must be from 0 to 1e12");
            } else if speed - before < 1e-12 {
                return refuse("the rows must be sorted by speed, each above the one before");
            }
            before = *speed;
        }
        Ok(Self { rows })
    }

    /// Its rows of `[speed, value]`.
    pub fn rows(&self) -> &[[f64; 2]] {
        &self.rows
    }

    /// Its value at `speed`.
    pub fn at(&self, speed: f64) -> f64 {
        let ([low, first], [high, last]) = self.around(speed);
        if high > low { first + (last - first) * ((speed - low) / (high - low)) } else { first }
    }

    pub(crate) fn stretch(&self, speed: f64) -> Stretch {
        let ([low, first], [high, last]) = self.around(speed);
        let slope = if high > low { (last - first) / (high - low) } else { 0.0 };
        Stretch { base: first - slope * low, slope }
    }

    fn around(&self, speed: f64) -> ([f64; 2], [f64; 2]) {
        let next = self.rows.partition_point(|row| row[0] <= speed);
        (self.rows[next.saturating_sub(1)], self.rows[next.min(self.rows.len() - 1)])
    }
}
