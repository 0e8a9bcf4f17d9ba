//! What the player is told that the table will do.

use masatsu::BodyKind;

use super::Stage;
use crate::model::{Session, Table};

impl Stage {
    /// A sentence on what can be done next. One that is not `is_roomy` is short, and for a finger.
    pub fn hint(&self, session: &Session, is_roomy: bool) -> String {
        let (table, world) = (session.table(), session.world());
        let has_holes = world.holes().next().is_some();
        if self.preview().is_some() {
            return "Let go to shoot, or go back to cancel".into();
        }
        if let Some(body) = self.chosen {
            let hole = if has_holes { ", or a hole to sink it" } else { "" };
            return format!("Pick a spot for {} to stop on{hole}", table.scene.body_name(body));
        }
        let body = match (world.body_count(), table.has(BodyKind::Puck)) {
            (1, true) => "the puck",
            (1, false) => "the ball",
            _ => "any body",
        };
        let target = if has_holes { "a hole or a spot" } else { "a spot" };
        match (!table.paddles().is_empty(), table.can_aim(), is_roomy) {
            (true, _, true) => {
                "The paddle follows the pointer. Click near another to take it".into()
            }
            (true, _, false) => "Drag a paddle to play".into(),
            (_, false, _) => format!("Drag back from {body} to flick it"),
            (_, true, true) => {
                format!("Drag back from {body} to flick it, or click {target} to have it aimed")
            }
            (_, true, false) => format!("Drag back to flick, or tap {target} to aim"),
        }
    }

    /// The spin of the shot being lined up, or else that which the next flick will be given.
    pub fn spin(&self, table: &Table) -> Option<String> {
        if let Some(plan) = self.plan.as_ref().filter(|_| self.pull().is_none()) {
            return plan.spin();
        }
        let kinds = [BodyKind::Ball, BodyKind::Puck].into_iter();
        let held = self.preview().map(|preview| preview.kind);
        let mut kinds = kinds.filter(|&kind| held.map_or_else(|| table.has(kind), |it| it == kind));
        kinds.find_map(|kind| self.cue.describe(kind))
    }
}

/// The gestures that work on a table, each after what it does.
pub fn gestures(table: &Table) -> Vec<(&'static str, &'static str)> {
    let mut gestures = vec![("Flick", "Drag back from a body")];
    if table.can_aim() {
        gestures.push(("Aim", "Click a spot or a hole"));
        gestures.push(("Choose what to aim", "Click a body"));
    }
    if !table.paddles().is_empty() {
        gestures.push(("Take a paddle", "Click near it"));
        gestures.push(("Pan and zoom", "Right-drag, scroll"));
    } else {
        gestures.push(("Pan and zoom", "Drag the floor, scroll"));
    }
    gestures
}
