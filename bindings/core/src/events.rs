//! Events as records, with names in place of handles.

use masatsu::{Event, EventKind, Obstacle};

use crate::value::record;
use crate::{Table, Value};

impl Table {
    /// The name of what was touched, as a body and as a wall.
    pub(crate) fn obstacle(&self, obstacle: Option<Obstacle>) -> (Value, Value) {
        match obstacle {
            Some(Obstacle::Body(body)) => (self.scene.body_name(body).into(), Value::None),
            Some(Obstacle::Wall(wall)) => (Value::None, self.scene.wall_name(wall).into()),
            _ => (Value::None, Value::None),
        }
    }

    pub(crate) fn events(&self, events: &[Event]) -> Value {
        Value::list(events.iter().map(|event| self.event(event)))
    }

    fn event(&self, event: &Event) -> Value {
        let (mut touched, mut zone_name, mut hole_name, mut blow) = (None, None, None, None);
        match event.kind {
            EventKind::Impact { other, impulse, point, normal, .. } => {
                (touched, blow) = (Some(other), Some((impulse, point, normal)));
            }
            EventKind::ContactBegin { other, .. } | EventKind::ContactEnd { other, .. } => {
                touched = Some(other);
            }
            EventKind::Enter { zone, .. } | EventKind::Leave { zone, .. } => {
                zone_name = Some(self.scene.zone_name(zone));
            }
            EventKind::Sink { hole, .. } => hole_name = Some(self.scene.hole_name(hole)),
            EventKind::Crush { wall, .. } => touched = Some(Obstacle::Wall(wall)),
            _ => {}
        }
        let (other, wall) = self.obstacle(touched);
        record!(Event {
            time: event.time,
            kind: event.kind.name(),
            body: self.scene.body_name(event.body),
            position: event.position,
            other: other,
            wall: wall,
            zone: zone_name,
            hole: hole_name,
            impulse: blow.map(|(impulse, ..)| impulse),
            point: blow.map(|(_, point, _)| point),
            normal: blow.map(|(.., normal)| normal),
        })
    }
}
