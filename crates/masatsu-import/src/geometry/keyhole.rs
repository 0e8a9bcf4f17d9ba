//! An area with gaps as one outline, which goes out to each gap and back by the same cut.
//!
//! An outline counts as inside, so a cut must never cross a gap. Each runs from its gap's leftmost
//! corner toward −x, as far as the first border that it meets.

use std::collections::HashMap;

use kurbo::Point;

/// An edge, by its border and the corner that it starts at.
type Edge = (usize, usize);

struct Cut {
    /// Where it meets the edge.
    landing: Point,
    /// The gap's leftmost corner.
    gap: Edge,
}

/// `borders` are the outer one, and then those of its gaps.
pub(super) fn keyhole(borders: &[Vec<Point>]) -> Vec<Point> {
    enum Step {
        Visit(Point),
        GoRound(Edge),
    }
    let mut cuts = cuts(borders);
    let mut outline = Vec::new();
    // A row of gaps hang from one another, too deeply for recursion.
    let mut steps = vec![Step::GoRound((0, 0))];
    while let Some(step) = steps.pop() {
        match step {
            Step::Visit(point) => outline.push(point),
            Step::GoRound((border, first)) => {
                let corners = &borders[border];
                steps.push(Step::Visit(corners[first]));
                for at in (first..corners.len()).chain(0..first).rev() {
                    let mut here = cuts.remove(&(border, at)).unwrap_or_default();
                    let along = |cut: &Cut| cut.landing.distance(corners[at]);
                    here.sort_by(|a, b| along(b).total_cmp(&along(a)));
                    for Cut { landing, gap } in here {
                        steps.extend([
                            Step::Visit(landing),
                            Step::GoRound(gap),
                            Step::Visit(landing),
                        ]);
                    }
                    steps.push(Step::Visit(corners[at]));
                }
            }
        }
    }
    outline.dedup();
    outline.pop();
    outline
}

fn cuts(borders: &[Vec<Point>]) -> HashMap<Edge, Vec<Cut>> {
    let ends = |(border, at): Edge| {
        let corners: &Vec<Point> = &borders[border];
        (corners[at], corners[(at + 1) % corners.len()])
    };
    let leftmost = |border: usize| {
        let corners = borders[border].iter().enumerate();
        (border, corners.min_by(|a, b| a.1.x.total_cmp(&b.1.x)).map_or(0, |(at, _)| at))
    };
    let mut gaps: Vec<Edge> = (1..borders.len()).map(leftmost).collect();
    gaps.sort_by(|a, b| ends(*a).0.x.total_cmp(&ends(*b).0.x));
    let mut rows: Vec<f64> = gaps.iter().map(|gap| ends(*gap).0.y).collect();
    rows.sort_by(f64::total_cmp);
    rows.dedup();

    // Where the borders so far cross each height at which a cut runs. Gaps are taken from the left,
    // so each is cut to a border that is already part of the outline.
    let mut crossings: Vec<Vec<(f64, Edge)>> = vec![Vec::new(); rows.len()];
    let mut cuts: HashMap<Edge, Vec<Cut>> = HashMap::new();
    for gap in [(0, 0)].into_iter().chain(gaps) {
        if gap.0 > 0 {
            let corner = ends(gap).0;
            let row = &crossings[rows.partition_point(|y| *y < corner.y)];
            // Rounding may put a border that the gap touches just past it.
            let nearness = |x: f64| (x > corner.x, (x - corner.x).abs());
            let nearest =
                row.iter().reduce(|a, b| if nearness(b.0) < nearness(a.0) { b } else { a });
            let (x, edge) = nearest.copied().unwrap_or((corner.x, (0, 0)));
            cuts.entry(edge).or_default().push(Cut { landing: Point::new(x, corner.y), gap });
        }
        for edge in (0..borders[gap.0].len()).map(|at| (gap.0, at)) {
            let (a, b) = ends(edge);
            let first = rows.partition_point(|y| *y < a.y.min(b.y));
            let last = rows.partition_point(|y| *y <= a.y.max(b.y));
            for row in (first..last).filter(|_| a.y != b.y) {
                crossings[row].push((a.lerp(b, (rows[row] - a.y) / (b.y - a.y)).x, edge));
            }
        }
    }
    cuts
}
