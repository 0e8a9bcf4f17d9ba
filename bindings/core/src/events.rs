//! Events as records, with names in place of handles, and as arrays, with rows.

use masatsu::{Event, EventKind, HoleId, Obstacle, Vec2, ZoneId};

use crate::failure::make_room;
use crate::rows::Rows;
use crate::value::record;
use crate::{Elements, Failure, Table, Value};

/// What only some kinds of event have.
#[derive(Default)]
struct Details {
    touched: Option<Obstacle>,
    zone: Option<ZoneId>,
    hole: Option<HoleId>,
    /// An impact's impulse, point and normal.
    blow: Option<(f64, Vec2, Vec2)>,
}

impl Details {
    fn of(event: &Event) -> Self {
        let mut details = Self::default();
        match event.kind {
            EventKind::Impact { other, impulse, point, normal, .. } => {
                (details.touched, details.blow) = (Some(other), Some((impulse, point, normal)));
            }
            EventKind::ContactBegin { other, .. } | EventKind::ContactEnd { other, .. } => {
                details.touched = Some(other);
            }
            EventKind::Enter { zone, .. } | EventKind::Leave { zone, .. } => {
                details.zone = Some(zone);
            }
            EventKind::Sink { hole, .. } => details.hole = Some(hole),
            EventKind::Crush { wall, .. } => details.touched = Some(Obstacle::Wall(wall)),
            _ => {}
        }
        details
    }
}

/// An event, with names in place of handles. A game gets many in every frame, so a package may
/// do better with this than with the [`Value::Record`] that it converts to.
#[derive(Debug)]
pub struct NamedEvent {
    /// When it happened.
    pub time: f64,
    /// What happened.
    pub kind: &'static str,
    /// Where the body was.
    pub position: Vec2,
    /// The body, and any other body, wall, zone and hole.
    pub names: [Option<String>; 5],
    /// An impact's impulse, point and normal.
    pub blow: Option<(f64, Vec2, Vec2)>,
}

impl From<NamedEvent> for Value {
    fn from(NamedEvent { time, kind, position, names, blow }: NamedEvent) -> Self {
        let [body, other, wall, zone, hole] = names;
        record!(Event {
            time: time,
            kind: kind,
            body: body,
            position: position,
            other: other,
            wall: wall,
            zone: zone,
            hole: hole,
            impulse: blow.map(|(impulse, ..)| impulse),
            point: blow.map(|(_, point, _)| point),
            normal: blow.map(|(.., normal)| normal),
        })
    }
}

impl Table {
    /// The name of what was touched, as a body and as a wall.
    pub(crate) fn obstacle(&self, obstacle: Option<Obstacle>) -> (Option<String>, Option<String>) {
        match obstacle {
            Some(Obstacle::Body(body)) => (Some(self.scene.body_name(body).into()), None),
            Some(Obstacle::Wall(wall)) => (None, Some(self.scene.wall_name(wall).into())),
            _ => (None, None),
        }
    }

    pub(crate) fn events(&self, events: &[Event]) -> Value {
        Value::Events(events.iter().map(|event| self.event(event)).collect())
    }

    fn event(&self, event: &Event) -> NamedEvent {
        let Details { touched, zone, hole, blow } = Details::of(event);
        let body = Some(self.scene.body_name(event.body).into());
        let (other, wall) = self.obstacle(touched);
        let zone = zone.map(|zone| self.scene.zone_name(zone).into());
        let hole = hole.map(|hole| self.scene.hole_name(hole).into());
        let (time, kind, position) = (event.time, event.kind.name(), event.position);
        NamedEvent { time, kind, position, names: [body, other, wall, zone, hole], blow }
    }
}

/// A kind's place here is its number in the arrays, so a new one goes last.
const KINDS: [&str; 9] =
    ["impact", "contact-begin", "contact-end", "enter", "leave", "roll", "stop", "sink", "crush"];

/// The columns of whole numbers, then those of floats, and then the names of the kinds.
const FIELDS: &[&str] = &[
    "shot",
    "kind_index",
    "body",
    "other",
    "wall",
    "zone",
    "hole",
    "time",
    "impulse",
    "position",
    "normal",
    "kinds",
];

/// The events of any number of shots, a column to a field.
#[derive(Default)]
pub(crate) struct EventArrays {
    integers: [Vec<i32>; 7],
    floats: [Vec<f64>; 4],
}

impl EventArrays {
    pub(crate) fn extend(
        &mut self,
        shot: usize,
        events: &[Event],
        rows: &Rows,
    ) -> Result<(), Failure> {
        for column in &mut self.integers {
            make_room(column, events.len())?;
        }
        for (column, width) in self.floats.iter_mut().zip([1, 1, 2, 2]) {
            make_room(column, events.len() * width)?;
        }
        for event in events {
            let Details { touched, zone, hole, blow } = Details::of(event);
            let kind = KINDS.iter().take_while(|&&kind| kind != event.kind.name()).count();
            let [other, wall] = rows.obstacle(touched);
            let body = rows.bodies.row(Some(event.body.to_bits()));
            let zone = rows.zones.row(zone.map(ZoneId::to_bits));
            let hole = rows.holes.row(hole.map(HoleId::to_bits));
            let integers = [shot as i32, kind as i32, body, other, wall, zone, hole];
            self.integers.iter_mut().zip(integers).for_each(|(column, it)| column.push(it));
            let (impulse, _, normal) = blow.unwrap_or_default();
            let floats: [&[f64]; 4] =
                [&[event.time], &[impulse], &event.position.to_array(), &normal.to_array()];
            self.floats.iter_mut().zip(floats).for_each(|(all, it)| all.extend_from_slice(it));
        }
        Ok(())
    }
}

impl From<EventArrays> for Value {
    fn from(EventArrays { integers, floats }: EventArrays) -> Self {
        let (shape, mut values) = ([integers[0].len(), 2], Vec::new());
        for column in integers {
            values.push(Self::array(&shape[..1], Elements::Integers(column)));
        }
        for (place, column) in floats.into_iter().enumerate() {
            values.push(Self::array(&shape[..=place / 2], Elements::Floats(column)));
        }
        values.push(Self::list(KINDS));
        Self::Record("EventArrays", FIELDS, values)
    }
}
