//! Drives the interface as a player would, with no window.

mod aiming;
mod compare;
mod files;
mod lesson;
mod levels;
mod links;
mod odd_scenes;
mod paddles;
mod playback;
mod scenery;
mod shots;
mod sliders;
mod touch;
mod views;

use egui::{Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use masatsu::{BodyView, Vec2, World};
use masatsu_scene::BUILT_INS;

use crate::app::App;
use crate::chrome::chart::Chart;
use crate::model::{Source, Table};

const DESKTOP: egui::Vec2 = vec2(1280.0, 800.0);
const PHONE: egui::Vec2 = vec2(360.0, 700.0);

/// A disc at rest that loses 1 of speed a second.
const PUCK: &str = "
gravity = 1
[floor]
friction = 1
[[bodies]]
name = 'puck'
position = [0, 0]
radius = 0.1
";

struct Player(Harness<'static, Option<App>>);

impl Player {
    fn new(source: Source, size: egui::Vec2) -> Self {
        let mut table = Some(Table::load(source, 1).unwrap());
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => app.show(ui),
            // Fonts arrive a frame after they are set.
            None => *app = table.take().map(|table| App::new(ui.ctx(), table)),
        };
        let builder = Harness::builder().with_size(size).with_step_dt(0.05).with_max_steps(1);
        let mut harness = builder.build_ui_state(show, None);
        harness.run_steps(2);
        Self(harness)
    }

    fn built_in(name: &str) -> Self {
        Self::new(Source::named(name).unwrap(), DESKTOP)
    }

    fn scene(text: &str) -> Self {
        Self::new(Source::file("test.toml".into(), text.into()), DESKTOP)
    }

    fn app(&self) -> &App {
        self.0.state().as_ref().unwrap()
    }

    fn world(&self) -> &World {
        self.app().session.world()
    }

    fn body(&self, name: &str) -> BodyView<'_> {
        self.world().body(self.app().session.table().scene.find_body(name).unwrap()).unwrap()
    }

    fn on_screen(&self, point: Vec2) -> Pos2 {
        self.app().stage.camera().to_screen(point)
    }

    /// Runs until the interface asks for no more frames, and fails if it never idles.
    fn settle(&mut self) {
        let is_idle = (0..5000).any(|_| self.0.try_run().is_ok());
        assert!(is_idle, "still busy: {:?}", self.0.ctx.repaint_causes());
    }

    fn press(&mut self, button: &str) {
        self.0.get_by_role_and_label(Role::Button, button).click();
        self.0.run_steps(2);
    }

    fn key(&mut self, key: egui::Key) {
        self.0.key_press(key);
        self.0.run_steps(2);
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn axes(&self, title: &str) -> egui_plot::PlotBounds {
        *egui_plot::PlotMemory::load(&self.0.ctx, Chart::id(title)).unwrap().bounds()
    }

    fn hold(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.0.drag_at(from);
        self.0.hover_at(to);
        self.0.run_steps(2);
    }

    fn let_go(&mut self, at: Pos2) {
        self.0.drop_at(at);
        self.0.run_steps(2);
    }

    fn click(&mut self, at: Pos2) {
        self.hold(at, at);
        self.let_go(at);
    }

    fn flick(&mut self, name: &str, back: egui::Vec2) {
        let from = self.on_screen(self.body(name).position());
        self.hold(from, from + back);
        self.let_go(from + back);
    }

    /// Clicks a slider, `share` of the way along.
    fn slide(&mut self, label: &str, share: f32) {
        let rect = self.0.get_by_role_and_label(Role::Slider, label).rect();
        self.click(rect.lerp_inside([share, 0.5]));
    }
}
