//! The playground in a window.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use egui::{DroppedFileHandle, IconData, ViewportBuilder};
#[cfg(not(test))]
pub use masatsu_scene::fresh_seed;
use masatsu_scene::{BUILT_INS, Scene};

use super::{Arrival, Courier, File, Files};
use crate::app::{App, Intake, Opened};
use crate::chrome::theme;
use crate::model::{Source, Table};

/// The scene reader's own limits are the only ones.
pub const MOST_BODIES: usize = usize::MAX;
pub const MOST_FILE_BYTES: u64 = 512 << 20;

const USAGE: &str = "\
Opens the Masatsu playground in a window.

Usage: masatsu-playground [SCENE]

SCENE is a scene file, a snapshot, an SVG or Tiled level, or a built-in name such as `pool`.
The default is `ball`.";

const WITHOUT_A_DISPLAY: &str = "\
Pictures need no display: `masatsu run ball --out ball.svg` writes an animation (or .gif, .png).
`cargo xtask web` builds the playground as a web page.";

const NO_DIALOG: &str = "\
This desktop offers no file dialog. Drop the file on the window, or name it on the command line.";

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

/// The same seeds in every run of a test, since a rare launch is too slow to be seen moving.
#[cfg(test)]
pub fn fresh_seed() -> u64 {
    thread_local!(static LAST: std::cell::Cell<u64> = const { std::cell::Cell::new(1) });
    LAST.set(LAST.get() + 1);
    LAST.get()
}

pub fn start() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    let opening = match words.iter().map(AsRef::as_ref).collect::<Vec<&str>>()[..] {
        ["-h" | "--help"] => return say(USAGE),
        ["-V" | "--version"] => {
            return say(concat!("masatsu-playground ", env!("CARGO_PKG_VERSION")));
        }
        [] => load(Path::new(BUILT_INS[0].name())),
        [scene] if !scene.starts_with('-') => load(Path::new(&arguments[0])),
        [.., word] => Err(format!("unexpected argument `{word}`\n\n{USAGE}")),
    };
    match opening.map(|(table, warnings)| open_window(table, &warnings)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(reason)) => fail(1, &format!("{reason}\n\n{WITHOUT_A_DISPLAY}")),
        Err(reason) => fail(2, &reason),
    }
}

fn say(text: &str) -> ExitCode {
    // A closed pipe means that the reader has had enough.
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::SUCCESS
}

fn fail(status: u8, reason: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {reason}");
    ExitCode::from(status)
}

/// A file if there is one of that name, and else a built-in scene. Also gives a level's warnings.
fn load(path: &Path) -> Result<(Table, Vec<String>), String> {
    let Opened { source, warnings } = match path.to_str().and_then(Source::named) {
        Some(source) if !path.is_file() => Opened { source, warnings: Vec::new() },
        _ => {
            // The scene reader says it better: it suggests the name that was meant.
            let explain =
                |reason| Scene::load(path, 0).err().map_or(reason, |error| error.to_string());
            Intake::default().open(vec![read(path).map_err(explain)?])?
        }
    };
    Ok((Table::load(source, fresh_seed()).map_err(|error| error.to_string())?, warnings))
}

fn open_window(table: Table, warnings: &[String]) -> Result<(), String> {
    let uses_x11 = cfg!(all(unix, not(target_os = "macos")));
    if uses_x11 && env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err("there is no display to open the playground on (DISPLAY is not set)".into());
    }
    let viewport = ViewportBuilder::default()
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([340.0, 420.0])
        .with_app_id("masatsu-playground")
        .with_icon(icon());
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        let mut app = App::new(&creation.egui_ctx, table);
        app.warn(warnings);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("Masatsu playground", options, Box::new(create))
        .map_err(|error| format!("the playground could not open a window on the display: {error}"))
}

fn icon() -> IconData {
    const SIDE: u32 = 64;
    let [red, green, blue, _] = theme::ACCENT.to_array();
    let pixel = |index: u32| {
        let from_center = egui::vec2((index % SIDE) as f32 - 31.5, (index / SIDE) as f32 - 31.5);
        [red, green, blue, (255.0 * (28.0 - from_center.length())) as u8]
    };
    IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = fs::File::open(path)?;
    super::check_size(file.metadata()?.len())?;
    // A pipe has no size to check beforehand.
    super::check_size(io::copy(&mut io::Read::take(file, MOST_FILE_BYTES + 1), &mut bytes)?)?;
    Ok(bytes)
}

fn read(path: &Path) -> Result<File, String> {
    let bytes =
        read_file(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(File { path: path.into(), bytes })
}

pub(super) fn read_dropped(files: &[DroppedFileHandle], courier: Courier) {
    courier.deliver(Arrival::Files(files.iter().map(|file| read(file.path())).collect()));
}

pub(super) fn choose_files(courier: Courier) {
    let asked = Instant::now();
    let extensions = [&["toml", "json"], masatsu_import::EXTENSIONS].concat();
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter("Scenes, snapshots and levels", &extensions)
        .add_filter("All files", &["*"]);
    let choice = dialog.pick_file();
    thread::spawn(move || {
        let file = match pollster::block_on(choice) {
            Some(file) => read(file.path()),
            // A desktop with no dialog answers as if cancelled, but sooner than anyone could.
            None if asked.elapsed() < Duration::from_millis(300) => Err(NO_DIALOG.into()),
            None => return,
        };
        courier.deliver(Arrival::Files(file.map(|file| vec![file])));
    });
}

pub fn can_copy() -> bool {
    true
}

impl Files {
    /// A window has no address.
    pub fn set_address(&self, _: &str) {}

    /// Writes `STEM.json`, or `STEM-2.json` and so on if that is taken, and says where.
    pub fn save(&self, stem: &str, text: &str) -> Result<String, String> {
        let path = write_new(&self.folder, stem, text)
            .map_err(|error| format!("cannot write in {}: {error}", self.folder.display()))?;
        Ok(path.display().to_string())
    }
}

fn write_new(folder: &Path, stem: &str, text: &str) -> io::Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.json"));
    for number in 2.. {
        if !path.try_exists()? {
            break;
        }
        path = folder.join(format!("{stem}-{number}.json"));
    }
    // Written aside first, so that the snapshot appears whole or not at all.
    let draft = folder.join(format!(".{stem}.{}.part", std::process::id()));
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, &path));
    if written.is_err() {
        let _ = fs::remove_file(&draft);
    }
    written.map(|()| path)
}
