//! The lines along which a field over the picture has one value, by marching squares.

use std::collections::BTreeMap;

use masatsu::Vec2;

/// Points `pitch` apart, from the picture's corner to its far edges or just beyond.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub pitch: f64,
    columns: usize,
    rows: usize,
}

impl Lattice {
    pub fn new(size: Vec2, pitch: f64) -> Self {
        // One more all round, which counts as outside every area, so that each line closes.
        let [columns, rows] = size.to_array().map(|length| (length / pitch).ceil() as usize + 3);
        Self { pitch, columns, rows }
    }

    /// Row by row, with `None` for those of the border.
    pub fn points(self) -> impl Iterator<Item = Option<Vec2>> {
        (0..self.columns * self.rows).map(move |node| {
            let is_inner = (1..self.columns - 1).contains(&(node % self.columns))
                && (1..self.rows - 1).contains(&(node / self.columns));
            is_inner.then(|| self.point(node))
        })
    }

    pub fn point(self, node: usize) -> Vec2 {
        Vec2::new((node % self.columns) as f64 - 1.0, (node / self.columns) as f64 - 1.0)
            * self.pitch
    }

    /// The loops round the nodes that are `inside`. Each is a list of the lattice's edges that it
    /// crosses, as the node inside and the node outside.
    pub fn loops(self, inside: &[bool]) -> Vec<Vec<[usize; 2]>> {
        let mut next = BTreeMap::new();
        for node in 0..self.columns * (self.rows - 1) - 1 {
            let corners = [node, node + 1, node + 1 + self.columns, node + self.columns];
            let [a, b, c, d] = corners;
            if inside[a] == inside[b] && inside[b] == inside[c] && inside[c] == inside[d] {
                continue;
            }
            // Going round the cell, each side that leaves the area joins the next that enters it.
            let side = |k: usize| [corners[k % 4], corners[(k + 1) % 4]];
            for k in (0..4).filter(|&k| inside[side(k)[0]] && !inside[side(k)[1]]) {
                let entry = (k + 1..k + 4).map(side).find(|&[_, to]| inside[to]);
                next.extend(entry.map(|[from, to]| (side(k), [to, from])));
            }
        }
        let mut loops = Vec::new();
        while let Some((first, second)) = next.pop_first() {
            let rest = std::iter::successors(Some(second), |edge| next.remove(edge));
            loops.push([first].into_iter().chain(rest).collect());
        }
        loops
    }
}

/// The line with only the points needed to stay within `tolerance` of it (Douglas and Peucker).
pub(super) fn simplified(line: &[Vec2], tolerance: f64) -> Vec<Vec2> {
    let mut kept = Vec::from_iter(line.first().copied());
    let mut spans = Vec::from_iter((line.len() > 1).then(|| (0, line.len() - 1)));
    while let Some((first, last)) = spans.pop() {
        let chord = line[last] - line[first];
        let stray = |at: usize| {
            let offset = line[at] - line[first];
            let share = offset.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
            offset.distance(chord * share.clamp(0.0, 1.0))
        };
        match (first + 1..last).map(|at| (stray(at), at)).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((stray, at)) if stray > tolerance => spans.extend([(at, last), (first, at)]),
            _ => kept.push(line[last]),
        }
    }
    kept
}
