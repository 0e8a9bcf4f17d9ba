//! The table as it is seen and touched.

mod area;
mod bodies;
mod camera;
mod canvas;
mod flick;
mod forces;
mod gesture;
mod hint;
mod key;
mod marks;
mod pick;
mod relief;
mod scenery;
mod view;
mod walls;

use egui::{Context, CursorIcon, Painter, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo};
use masatsu::{BodyId, Error, State, Vec2};

use self::bodies::Sprites;
pub use self::camera::Camera;
pub use self::canvas::{Canvas, color, ink_on};
use self::flick::Pull;
use self::gesture::{Hold, Rally};
pub use self::hint::gestures;
use self::key::Key;
use self::pick::Reach;
use self::relief::Relief;
use self::view::Viewpoint;
use crate::command::Command;
use crate::model::{Cue, Plan, Preview, Session, Table, paddle};

/// Seconds of playback that moving walls are given to clear the way for a shot.
const WALLS_WAIT: f64 = 0.5;

pub struct Stage {
    sprites: Sprites,
    viewpoint: Viewpoint,
    relief: Relief,
    hold: Option<Hold>,
    /// The paddle last taken, which the pointer leads in place of the first.
    paddle: Option<BodyId>,
    rally: Option<Rally>,
    pub cue: Cue,
    /// The body that a click on the floor or a hole aims.
    pub chosen: Option<BodyId>,
    pub plan: Option<Plan>,
}

impl Stage {
    pub fn new(context: &Context) -> Self {
        Self::with_sprites(Sprites::new(context))
    }

    fn with_sprites(sprites: Sprites) -> Self {
        Self {
            sprites,
            viewpoint: Viewpoint::default(),
            relief: Relief::default(),
            hold: None,
            paddle: None,
            rally: None,
            cue: Cue::default(),
            chosen: None,
            plan: None,
        }
    }

    #[cfg(test)]
    pub fn camera(&self) -> Camera {
        self.viewpoint.camera.expect("a frame has been shown")
    }

    /// Forgets all that belonged to the last scene.
    pub fn reset(&mut self) {
        *self = Self::with_sprites(self.sprites.clone());
    }

    /// Drops a shot that is being lined up, and lets go of a paddle.
    pub fn cancel(&mut self) {
        (self.hold, self.rally, self.plan) = (None, None, None);
    }

    /// Brings the view back, if a command that has just been obeyed would else play out of sight.
    pub fn attend(&mut self, command: Command, session: &Session) {
        let body = match command {
            Command::FitView | Command::Relaunch => return self.viewpoint.follow(),
            Command::PutBack(body) => Some(body),
            Command::Undo | Command::Redo => session.table().striker(),
            _ => None,
        };
        if let Some(body) = body.and_then(|body| session.world().body(body).ok()) {
            self.viewpoint.reveal(body.position());
        }
    }

    /// Time stands still while a shot is lined up, so that its preview stays true.
    pub fn holds_time(&self) -> bool {
        self.pull().is_some() || self.plan.is_some()
    }

    pub fn preview(&self) -> Option<&Preview> {
        match self.pull() {
            Some(pull) => pull.preview.as_ref(),
            None => self.plan.as_ref().map(|plan| &plan.preview),
        }
    }

    fn pull(&self) -> Option<&Pull> {
        if let Some(Hold::Body(pull)) = &self.hold { Some(pull) } else { None }
    }

    /// Lets `seconds` of playback pass, with any paddle making for the pointer.
    pub fn advance(&mut self, session: &mut Session, seconds: f64) -> Result<(), Error> {
        let mut seconds = if self.holds_time() { 0.0 } else { seconds };
        let in_play = |it: &mut Rally| {
            session.world().body(it.paddle).is_ok_and(|body| body.state() != State::Sunk)
        };
        // It is taken, so that an error ends it.
        if let Some(mut rally) = self.rally.take_if(in_play) {
            let pace = session.table().pace();
            if let Some(world) =
                paddle::chase(session.world(), rally.paddle, rally.target, seconds, pace)?
            {
                session.carry_on(world, rally.has_begun);
                (rally.has_begun, seconds) = (true, 0.0);
            }
            self.rally = Some(rally);
        }
        session.advance(seconds)
    }

    /// Lines up a shot for `target`. The error is a sentence for the player.
    pub fn aim_at(&mut self, session: &mut Session, target: Vec2) -> Result<(), String> {
        let search = |it: &Session| Plan::new(it.table(), it.world(), self.chosen, target);
        let mut plan = search(session);
        if plan.is_err() && session.playing && session.timeline().idles() {
            session.advance(WALLS_WAIT).map_err(|error| session.table().scene.explain(&error))?;
            plan = search(session);
        }
        self.plan = Some(plan?);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Table"));
        let (stage, table) = (response.rect, session.table());
        let turned = Camera::should_turn(table.home, stage);
        let key = Key::lay_out(ui, stage, table, turned);
        let rect = room_for_table(stage, key.height());
        let camera = self.viewpoint.frame(ui, rect, turned, session, self.pull().is_some());
        self.take_gestures(ui, &response, &camera, session, commands);
        let holds_floor = matches!(self.hold, Some(Hold::Floor));
        self.viewpoint.take_pan_and_zoom(ui, &response, table, holds_floor);

        let camera = self.viewpoint.camera.unwrap_or(camera);
        let canvas = Canvas { painter: &ui.painter_at(stage), camera };
        let hovered = self.show_cursor(ui, &response, &camera, session);
        self.draw_table(&canvas, session);
        self.draw_hold(&canvas, session, hovered);
        key.show(ui);
    }

    /// A small picture of a table as it opens.
    pub fn draw_thumbnail(&self, painter: &Painter, rect: Rect, table: &Table) {
        let world = &table.scene.world;
        let mut camera = Camera::fitting(table.home, rect, table.scene.looks.y_down(), false);
        // A crowd shown whole would be dust.
        let largest = world.bodies().take(64).map(|body| body.radius()).fold(0.0, f64::max);
        if world.body_count() > 64 {
            camera.zoom_to(camera.scale().max(2.0 / largest), rect.center());
        }
        let canvas = Canvas { painter: &painter.with_clip_rect(rect.expand(1.0)), camera };
        scenery::draw_floor(&canvas, table, world);
        scenery::draw_holes(&canvas, &self.sprites, table, world);
        walls::draw(&canvas, table, world, &[]);
        bodies::draw(&canvas, &self.sprites, table, world);
    }

    /// Sets the mouse's cursor, and gives the body that a press would take.
    fn show_cursor(
        &self,
        ui: &Ui,
        response: &Response,
        camera: &Camera,
        session: &Session,
    ) -> Option<BodyId> {
        if self.pull().is_some() || response.dragged() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
            return None;
        }
        let at = response.hover_pos()?;
        let hovered = pick::body(session.world(), camera, at, Reach::MOUSE.body, |_| true);
        ui.set_cursor_icon(match hovered {
            Some(_) => CursorIcon::Grab,
            None if session.table().can_aim() => CursorIcon::Crosshair,
            None => CursorIcon::Default,
        });
        hovered.map(|(body, _)| body)
    }

    fn draw_table(&mut self, canvas: &Canvas, session: &Session) {
        let (table, world, timeline) = (session.table(), session.world(), session.timeline());
        let (floor, ink) = (color(table.palette().floor()), ink(table));
        canvas.painter.rect_filled(canvas.painter.clip_rect(), 0.0, floor);
        if world.walls().next().is_none() {
            scenery::draw_grid(canvas, floor);
        }
        scenery::draw_floor(canvas, table, world);
        self.relief.draw(canvas, table, world);
        scenery::draw_holes(canvas, &self.sprites, table, world);
        walls::draw(canvas, table, world, timeline.recording().events());
        match self.preview() {
            Some(preview) => marks::draw_preview(canvas, table, preview, ink),
            None => marks::draw_trails(canvas, table, timeline, ink),
        }
        bodies::draw(canvas, &self.sprites, table, world);
        if self.preview().is_none() {
            forces::draw(canvas, table, world, ink);
        }
    }

    /// The pull of a flick, or else the rings round bodies and the target.
    fn draw_hold(&self, canvas: &Canvas, session: &Session, hovered: Option<BodyId>) {
        let ink = ink(session.table());
        let on_screen = |id| {
            let body = session.world().body(id).ok().filter(|body| body.state() != State::Sunk)?;
            Some((canvas.camera.to_screen(body.position()), canvas.camera.length(body.radius())))
        };
        if let Some(pull) = self.pull() {
            if let Some((center, radius)) = on_screen(pull.body) {
                marks::draw_pull(canvas, center, radius, pull.pointer, pull.power, ink);
            }
            return;
        }
        for (body, strength) in [(hovered, 0.35), (self.chosen, 0.9)] {
            if let Some((center, radius)) = body.and_then(on_screen) {
                let stroke = Stroke::new(1.5, ink.gamma_multiply(strength));
                canvas.painter.circle_stroke(center, radius + 4.0, stroke);
            }
        }
        if let Some(plan) = &self.plan {
            marks::draw_target(canvas, plan.target);
        }
    }
}

/// A colour for lines that shows where most of the play is.
fn ink(table: &Table) -> egui::Color32 {
    ink_on(color(scenery::ground(table)))
}

/// Whether a stage is so low that its caption takes one line, and a mere hint is left out.
pub fn is_short(stage: Rect) -> bool {
    stage.height() < 340.0
}

fn caption_height(stage: Rect) -> f32 {
    if is_short(stage) { 34.0 } else { 56.0 }
}

/// What is left by the caption and key above, the hint below, and a pull at the sides.
fn room_for_table(stage: Rect, key_height: f32) -> Rect {
    let side = (0.035 * stage.width()).max(20.0);
    let top = caption_height(stage) + key_height + 8.0;
    let bottom = if is_short(stage) { 14.0 } else { 64.0 };
    // In a tiny window they give way.
    let share = (0.5 * stage.height() / (top + bottom)).min(1.0);
    let (min, max) = (egui::vec2(side, share * top), egui::vec2(side, share * bottom));
    Rect::from_min_max(stage.min + min, stage.max - max)
}
