//! The shape keys that walls, zones, holes and paint share.

use masatsu::{Vec2, Wall};

use crate::error::Fault;
use crate::schema::Path;
use crate::syntax::Node;

/// Reads `points` or `center` and `radius`. Points make a polygon if `closed`.
///
/// It comes as a plain wall, since a wall can have every shape.
pub(super) fn outline(table: &Node, closed: bool, path: &Path) -> Result<Wall, Fault> {
    let refuse =
        |key, reason: &str| Err(Fault::new(table.span_of(key), format!("{path} {reason}")));
    if table.get("points").is_some() {
        if let Some(key) = ["center", "radius", "degrees"].iter().find(|k| table.get(k).is_some()) {
            return refuse(key, &format!("has `points`, so it cannot have `{key}` too"));
        }
        let points = table.list("points").iter().filter_map(Node::as_array::<2>);
        let points: Vec<Vec2> = points.map(Vec2::from).collect();
        return match (closed, points.len()) {
            (false, 0..2) => refuse("points", "needs at least 2 `points`"),
            (true, 0..3) => refuse("points", "is a polygon, and needs at least 3 `points`"),
            (false, _) => Ok(Wall::polyline(points)),
            (true, _) => Ok(Wall::polygon(points)),
        };
    }
    let (Some(center), Some(radius)) = (table.array::<2>("center"), table.number("radius")) else {
        return refuse("points", "needs either `points`, or `center` and `radius`");
    };
    match table.array("degrees") {
        Some(_) if table.flag("closed") => refuse("closed", "is an arc, so it cannot be `closed`"),
        Some([from, to]) => Ok(Wall::arc(center, radius, from, to)),
        None => Ok(Wall::circle(center, radius)),
    }
}
