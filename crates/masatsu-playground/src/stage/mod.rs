//! The table as it is seen and touched.

mod area;
mod bodies;
mod camera;
mod canvas;
mod flick;
mod marks;
mod scenery;

use egui::{Context, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, Role, Sense};
use egui::{Stroke, Ui, WidgetInfo};
use masatsu::{BodyId, State};

use self::bodies::Sprites;
pub use self::camera::Camera;
pub use self::canvas::{Canvas, color, ink_on};
use self::flick::{Pull, body_near};
use crate::command::Command;
use crate::model::{Bounds, Cue, Plan, Preview, Session, Table};

/// How far from a body's edge, in points, a press still takes hold of it.
const MOUSE_REACH: f32 = 5.0;
const FINGER_REACH: f32 = 18.0;

pub struct Stage {
    sprites: Sprites,
    /// `None` until the first frame of a scene.
    camera: Option<Camera>,
    /// Whether the camera keeps everything in view, as it does until the player moves it.
    following: bool,
    pull: Option<Pull>,
    /// Whether the press under way began on a body, even if its flick has been called off.
    pressed_on_body: bool,
    pub cue: Cue,
    /// The body that a click on the floor or a hole aims.
    pub chosen: Option<BodyId>,
    pub plan: Option<Plan>,
}

impl Stage {
    pub fn new(context: &Context) -> Self {
        Self {
            sprites: Sprites::new(context),
            camera: None,
            following: true,
            pull: None,
            pressed_on_body: false,
            cue: Cue::default(),
            chosen: None,
            plan: None,
        }
    }

    #[cfg(test)]
    pub fn camera(&self) -> Camera {
        self.camera.expect("a frame has been shown")
    }

    /// Forgets all that belonged to the last scene.
    pub fn reset(&mut self) {
        self.cancel();
        (self.camera, self.following, self.chosen) = (None, true, None);
    }

    /// Drops a shot that is being lined up.
    pub fn cancel(&mut self) {
        (self.pull, self.plan) = (None, None);
    }

    pub fn follow(&mut self) {
        self.following = true;
    }

    /// Time stands still while a shot is lined up, so that its preview stays true.
    pub fn holds_time(&self) -> bool {
        self.pull.is_some() || self.plan.is_some()
    }

    pub fn preview(&self) -> Option<&Preview> {
        match &self.pull {
            Some(pull) => pull.preview.as_ref(),
            None => self.plan.as_ref().map(|plan| &plan.preview),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Table"));
        let mut camera = self.frame_view(ui, response.rect, session);
        self.take_flick(ui, &response, &camera, session, commands);
        self.take_pan_and_zoom(ui, &response, &mut camera, session.table());
        self.camera = Some(camera);
        let hovered = response.hover_pos().filter(|_| self.pull.is_none());
        let hovered = hovered.and_then(|at| body_near(session.world(), &camera, at, MOUSE_REACH));
        if self.pull.is_some() || response.dragged() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        } else if response.hovered() {
            ui.set_cursor_icon(hovered.map_or(CursorIcon::Crosshair, |_| CursorIcon::Grab));
        }
        self.draw(&Canvas { painter: &ui.painter_at(response.rect), camera }, session, hovered);
    }

    /// A small picture of a table as it opens.
    pub fn draw_thumbnail(&self, painter: &Painter, rect: Rect, table: &Table) {
        let turned = Camera::should_turn(table.home, rect);
        let mut camera = Camera::fitting(table.home, rect, table.scene.looks.y_down(), turned);
        // A crowd shown whole would be dust.
        let largest =
            table.scene.world.bodies().take(64).map(|body| body.radius()).fold(0.0, f64::max);
        if table.scene.world.body_count() > 64 {
            camera.zoom_to(camera.scale().max(2.0 / largest), rect.center());
        }
        let canvas = Canvas { painter: &painter.with_clip_rect(rect.expand(1.0)), camera };
        scenery::draw(&canvas, table, &table.scene.world);
        bodies::draw(&canvas, &self.sprites, table, &table.scene.world);
    }

    fn frame_view(&mut self, ui: &Ui, rect: Rect, session: &Session) -> Camera {
        // The caption above and the hint below need room.
        let rect = rect.shrink2(egui::vec2(0.035 * rect.width(), (0.11 * rect.height()).min(64.0)));
        let table = session.table();
        let turned = Camera::should_turn(table.home, rect);
        let goal = Camera::fitting(action(session), rect, table.scene.looks.y_down(), turned);
        let mut camera = self.camera.unwrap_or(goal);
        if self.following && camera.rect != rect {
            return goal;
        }
        camera.rect = rect;
        if self.following && self.pull.is_none() {
            let share = 1.0 - (-7.0 * f64::from(ui.input(|input| input.stable_dt))).exp();
            if camera.approach(goal, share) {
                ui.request_repaint();
            }
        }
        camera
    }

    fn take_flick(
        &mut self,
        ui: &Ui,
        response: &Response,
        camera: &Camera,
        session: &Session,
        commands: &mut Vec<Command>,
    ) {
        let world = session.world();
        let (pressed_at, released_at) = (button_event(ui, true), button_event(ui, false));
        let is_on_table = |&at: &Pos2| {
            response.rect.contains(at) && ui.layer_id_at(at).is_none_or(|top| top == ui.layer_id())
        };
        if let Some(at) = pressed_at.filter(is_on_table) {
            let reach =
                if ui.input(|input| input.any_touches()) { FINGER_REACH } else { MOUSE_REACH };
            self.pull = body_near(world, camera, at, reach).map(|body| Pull::new(body, at));
            self.pressed_on_body = self.pull.is_some();
        }
        let (pointer, is_held) = ui.input(|i| (i.pointer.latest_pos(), i.pointer.primary_down()));
        if ui.multi_touch().is_some() || !is_held && released_at.is_none() {
            self.pull = None;
        }
        if let (Some(pull), Some(at)) = (&mut self.pull, released_at.or(pointer)) {
            pull.move_to(at, camera, session.table(), world, self.cue);
        }
        let Some(at) = released_at else { return };
        match self.pull.take() {
            Some(Pull { preview: Some(shot), .. }) => {
                commands.push(Command::Flick(shot.body, shot.launch));
            }
            Some(Pull { body, dragged: false, .. }) => commands.push(Command::Choose(body)),
            None if response.clicked() && !self.pressed_on_body => {
                let is_target =
                    |plan: &Plan| camera.to_screen(plan.target).distance(at) < FINGER_REACH;
                let again = self.plan.as_ref().is_some_and(is_target);
                commands.push(if again {
                    Command::Shoot
                } else {
                    Command::AimAt(camera.to_scene(at))
                });
            }
            _ => {}
        }
    }

    fn take_pan_and_zoom(
        &mut self,
        ui: &Ui,
        response: &Response,
        camera: &mut Camera,
        table: &Table,
    ) {
        let (mut pan, mut zoom, mut anchor) = (egui::Vec2::ZERO, 1.0, response.hover_pos());
        if let Some(touch) =
            ui.multi_touch().filter(|touch| response.rect.contains(touch.start_pos))
        {
            (pan, zoom, anchor) =
                (touch.translation_delta, touch.zoom_delta, Some(touch.center_pos));
        } else if response.dragged() {
            let is_flick = self.pressed_on_body && response.dragged_by(PointerButton::Primary);
            pan = if is_flick { pan } else { response.drag_delta() };
        } else if response.hovered() {
            zoom = ui
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
        }
        if pan == egui::Vec2::ZERO && zoom == 1.0 {
            return;
        }
        self.following = false;
        camera.pan(pan);
        let whole = Camera::fitting(table.home, camera.rect, false, false).scale();
        let scale = (camera.scale() * f64::from(zoom))
            .clamp(camera.scale().min(whole / 100.0), whole * 2e3);
        camera.zoom_to(scale, anchor.unwrap_or(camera.rect.center()));
    }

    fn draw(&self, canvas: &Canvas, session: &Session, hovered: Option<BodyId>) {
        let (table, world) = (session.table(), session.world());
        let (floor, ink) = (color(table.palette().floor()), ink_on(scenery::ground(table)));
        canvas.painter.rect_filled(canvas.painter.clip_rect(), 0.0, floor);
        if world.walls().next().is_none() {
            scenery::draw_grid(canvas, floor);
        }
        scenery::draw(canvas, table, world);
        match self.preview() {
            Some(preview) => marks::draw_preview(canvas, table, preview, ink),
            None => marks::draw_trails(canvas, table, session.timeline(), ink),
        }
        bodies::draw(canvas, &self.sprites, table, world);
        let on_screen = |id| {
            let body = world.body(id).ok().filter(|body| body.state() != State::Sunk)?;
            Some((canvas.camera.to_screen(body.position()), canvas.camera.length(body.radius())))
        };
        if let Some(pull) = &self.pull {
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

/// The table, and wherever the timeline takes its bodies.
fn action(session: &Session) -> Bounds {
    let recording = session.timeline().recording();
    let world = session.world();
    // What never stops would shrink the table to a speck.
    let is_endless = !session.timeline().reaches_rest();
    world.bodies().fold(session.table().home, |bounds, body| {
        let path = if is_endless { &[] } else { recording.path(body.id()) };
        bounds.with_path(path, body.radius()).with_points([body.position()], body.radius())
    })
}

/// Where the primary button went down, or up, in this frame. A quick flick does both in one.
fn button_event(ui: &Ui, down: bool) -> Option<Pos2> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                (pressed == down).then_some(pos)
            }
            _ => None,
        })
    })
}
