//! An outline as walls: each arc is one, and so is each run of straight lines.

use kurbo::Point;
use toml::{Table, Value};

use super::shape::{Shape, circle, polyline};
use super::{Converter, number, pair};
use crate::geometry::{Arc, Contour, Rounding, arcs, bounds};
use crate::message::Error;

impl Converter<'_> {
    pub(super) fn walls(&mut self, shape: &Shape, keys: &mut Table) -> Result<Vec<Table>, Error> {
        self.place_pivot(shape, keys);
        if shape.as_circle(shape.tolerance).is_none() && keys.remove("degrees").is_some() {
            self.notes.warn(&shape.item.place, "`degrees` is ignored, since this is not a circle");
        }
        let is_one_way = keys.get("one_way") == Some(&true.into());
        let mut walls = Vec::new();
        for contour in &shape.contours {
            if let Some(whole) = contour.as_circle(shape.tolerance) {
                walls.extend(circle(whole, self.measure.contact));
            } else if contour.is_straight() {
                walls.extend(polyline(
                    &self.corners(contour, shape, self.measure.contact)?,
                    contour.closed,
                ));
            } else {
                walls.extend(self.curved(contour, shape, is_one_way)?);
            }
        }
        Ok(walls)
    }

    fn curved(
        &mut self,
        contour: &Contour,
        shape: &Shape,
        is_one_way: bool,
    ) -> Result<Vec<Table>, Error> {
        // Chords may take up the other half.
        let tolerance = if is_one_way { shape.tolerance / 2.0 } else { shape.tolerance };
        let arcs = arcs(contour, tolerance, self.points_left);
        let mut arcs = self.spend(arcs, &shape.item.place)?;
        // A one-way arc stops bodies from inside. One that bends away from the side that its
        // neighbours stop must be chords, which no ball could roll round from that side anyway.
        let needs_chords = is_one_way && arcs.len() > 1;
        let is_arc = |arc: &Arc| arc.sweep > 0.0 || (arc.sweep < 0.0 && !needs_chords);
        if let (true, Some(last)) = (contour.closed, arcs.iter().rposition(is_arc)) {
            arcs.rotate_left(last + 1);
        }
        let is_one_run = contour.closed && !arcs.iter().any(is_arc);

        let rounding = self.measure.joint;
        let mut walls = Vec::new();
        for run in arcs.chunk_by(|a, b| !is_arc(a) && !is_arc(b)) {
            if is_arc(&run[0]) {
                walls.extend(arc(&run[0], rounding));
                continue;
            }
            let mut points = vec![run[0].from];
            for part in run {
                if part.is_line() {
                    points.push(part.to);
                } else {
                    part.as_segment().flatten(tolerance, &mut points);
                }
            }
            let mut points: Vec<_> = points.into_iter().map(|it| rounding.point(it)).collect();
            points.dedup();
            points.truncate(points.len() - usize::from(is_one_run));
            walls.extend(polyline(&points, is_one_run));
        }
        Ok(walls)
    }

    /// A shape that spins turns about its own middle, unless it says otherwise.
    fn place_pivot(&mut self, shape: &Shape, keys: &mut Table) {
        let Some(Value::Table(motion)) = keys.get_mut("motion") else { return };
        let Some(own) = bounds(&shape.contours) else { return };
        let given = motion.get("pivot").and_then(Value::as_array);
        if let Some([Some(x), Some(y)]) =
            given.map(|it| Vec::from_iter(it.iter().map(number))).as_deref()
        {
            let away = |scale: f64| Point::new(x * scale, y * scale).distance(own.center());
            let reach = own.size().max_side();
            if away(1.0) > 2.0 * reach && away(self.scale) <= reach {
                let meant = [x, y].map(|it| self.measure.plain.number(it * self.scale));
                let message =
                    format!("keys are not scaled, so `pivot` is far away; did you mean {meant:?}?");
                self.notes.warn(&shape.item.place, message);
            }
        } else if motion.contains_key("spin") {
            motion.entry("pivot").or_insert(pair(self.measure.contact.point(own.center())));
        }
    }
}

fn arc(arc: &Arc, rounding: Rounding) -> Option<Table> {
    let whole = arc.circle();
    let mut keys = circle(whole, rounding)?;
    let angles = Rounding::within((rounding.step() / whole.radius).to_degrees().min(1e-3));
    let angle = |end: Point| {
        let degrees = angles.number((end - whole.center).atan2().to_degrees());
        angles.number(degrees.rem_euclid(360.0))
    };
    let (from, to) = if arc.sweep > 0.0 { (arc.from, arc.to) } else { (arc.to, arc.from) };
    let [from, to] = [from, to].map(angle);
    keys.insert("degrees".into(), vec![from, if to == 0.0 { 360.0 } else { to }].into());
    // Equal ends would mean a whole circle, which only a great sweep should.
    (from != to || arc.sweep.abs() > 1.0).then_some(keys)
}
