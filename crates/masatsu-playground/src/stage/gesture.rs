//! What presses, drags and taps on the table do.

use egui::{Event, PointerButton, Pos2, Response, TouchPhase, Ui};
use masatsu::{BodyId, Vec2};

use super::flick::Pull;
use super::pick::{self, Reach};
use super::{Camera, Stage};
use crate::command::Command;
use crate::model::Session;

/// What the press under way has taken hold of.
pub enum Hold {
    Floor,
    Body(Box<Pull>),
    Paddle,
}

/// A paddle on its way to where the pointer last was.
#[derive(Clone, Copy)]
pub struct Rally {
    pub paddle: BodyId,
    pub target: Vec2,
    /// Whether the paddle has moved. All its later moves share that step of undo.
    pub has_begun: bool,
}

enum Step {
    Press(Pos2),
    Release(Pos2),
    /// The system has taken the pointer away, and no release will come.
    Interruption,
}

/// In their order. A quick flick has both a press and a release in one frame.
fn steps(input: &egui::InputState) -> Vec<Step> {
    let step = |event: &Event| match *event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
            Some(if pressed { Step::Press(pos) } else { Step::Release(pos) })
        }
        Event::Touch { phase: TouchPhase::Cancel, .. } | Event::WindowFocused(false) => {
            Some(Step::Interruption)
        }
        _ => None,
    };
    input.events.iter().filter_map(step).collect()
}

fn is_touched(input: &egui::InputState) -> bool {
    input.any_touches() || input.events.iter().any(|event| matches!(event, Event::Touch { .. }))
}

impl Stage {
    pub(super) fn take_gestures(
        &mut self,
        ui: &Ui,
        response: &Response,
        camera: &Camera,
        session: &Session,
        commands: &mut Vec<Command>,
    ) {
        let reach = if ui.input(is_touched) { Reach::FINGER } else { Reach::MOUSE };
        let is_on_table = |at: Pos2| {
            response.rect.contains(at) && ui.layer_id_at(at).is_none_or(|top| top == ui.layer_id())
        };
        for step in ui.input(steps) {
            match step {
                Step::Press(at) => {
                    self.rally = None;
                    self.hold = is_on_table(at).then(|| self.take_hold(at, reach, camera, session));
                }
                Step::Release(at) => {
                    self.drag_to(ui, at, camera, session);
                    commands.extend(self.let_go(at, reach, response.clicked(), camera, session));
                }
                Step::Interruption => (self.hold, self.rally) = (None, None),
            }
        }
        let pointer = ui.input(|input| input.pointer.clone());
        if ui.multi_touch().is_some() || !pointer.primary_down() {
            self.hold = None;
        }
        let Some(at) = pointer.latest_pos() else { return };
        self.drag_to(ui, at, camera, session);
        // A mouse needs no button to lead a paddle, unless the player has paused the game.
        let is_live = session.playing || session.world().is_at_rest();
        let is_led = response.hovered() && !pointer.any_down() && pointer.delta().length() > 0.0;
        if is_live && is_led && session.table().home.holds(camera.to_scene(at)) {
            self.lead_paddle(ui, camera.to_scene(at), session);
        }
    }

    fn take_hold(&mut self, at: Pos2, reach: Reach, camera: &Camera, session: &Session) -> Hold {
        let is_paddle = |body| session.table().paddles().contains(&body);
        let body = pick::body(session.world(), camera, at, reach.body, |_| true);
        if let Some((body, _)) = body.filter(|&(body, _)| !is_paddle(body)) {
            return Hold::Body(Box::new(Pull::new(body, at)));
        }
        let nearest = pick::body(session.world(), camera, at, f32::INFINITY, is_paddle);
        let Some((paddle, _)) = nearest else { return Hold::Floor };
        self.paddle = Some(paddle);
        Hold::Paddle
    }

    fn drag_to(&mut self, ui: &Ui, at: Pos2, camera: &Camera, session: &Session) {
        match &mut self.hold {
            Some(Hold::Body(pull)) => {
                pull.move_to(at, ui.content_rect(), camera, session, self.cue);
            }
            Some(Hold::Paddle) => self.lead_paddle(ui, camera.to_scene(at), session),
            Some(Hold::Floor) | None => {}
        }
    }

    fn lead_paddle(&mut self, ui: &Ui, target: Vec2, session: &Session) {
        let Some(paddle) = self.paddle.or(session.table().paddles().first().copied()) else {
            return;
        };
        if self.rally.is_none_or(|rally| rally.target != target) {
            let has_begun = self.rally.is_some_and(|rally| rally.has_begun);
            self.rally = Some(Rally { paddle, target, has_begun });
            ui.request_repaint();
        }
    }

    fn let_go(
        &mut self,
        at: Pos2,
        reach: Reach,
        is_click: bool,
        camera: &Camera,
        session: &Session,
    ) -> Option<Command> {
        let world = session.world();
        let tapped = match self.hold.take()? {
            Hold::Body(pull) if pull.dragged => {
                return pull.preview.map(|shot| Command::Flick(shot.body, shot.launch));
            }
            Hold::Body(pull) => pick::body(world, camera, at, f32::INFINITY, |id| id == pull.body),
            Hold::Floor if is_click => None,
            Hold::Floor | Hold::Paddle => return None,
        };
        if !session.table().can_aim() {
            return None;
        }
        let hole = pick::hole(world, camera, at, reach.hole);
        if let Some((body, _)) = tapped.filter(|body| hole.is_none_or(|hole| body.1 < hole.1)) {
            return Some(Command::Choose(body));
        }
        let target = hole.map_or(camera.to_scene(at), |(center, _)| center);
        let is_again = self.plan.as_ref().is_some_and(|plan| {
            world.hole_at(plan.target) == world.hole_at(target)
                && camera.length(plan.target.distance(target)) < Reach::FINGER.body
        });
        Some(if is_again { Command::Shoot } else { Command::AimAt(target) })
    }
}
