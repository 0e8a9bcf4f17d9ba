//! The playground in a web page.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use egui::DroppedFileHandle;
use js_sys::{Array, Math, Uint8Array};
use masatsu_scene::BUILT_INS;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Document, EventTarget, HtmlAnchorElement, HtmlInputElement, Url, Window};

use super::{Arrival, Courier, File, Files};
use crate::app::App;
use crate::model::link;

/// A page has 4 GB at most, and the timeline and undo hold a score of copies of the world.
pub const MOST_BODIES: usize = 100_000;
pub const MOST_FILE_BYTES: u64 = 128 << 20;

pub fn fresh_seed() -> u64 {
    (Math::random() * f64::from(u32::MAX)) as u64
}

pub fn start() -> ExitCode {
    spawn_local(async {
        let outcome = run().await;
        let Ok(splash) = element::<web_sys::Element>("splash") else { return };
        match outcome {
            Ok(()) => splash.remove(),
            Err(error) => {
                let text =
                    format!("The playground needs WebGL, and could not start: {}", describe(error));
                splash.set_text_content(Some(&text));
            }
        }
    });
    ExitCode::SUCCESS
}

async fn run() -> Result<(), JsValue> {
    let create = |creation: &eframe::CreationContext| {
        let app = open(&creation.egui_ctx).map_err(describe)?;
        Ok(Box::new(Page { app, status: "" }) as Box<dyn eframe::App>)
    };
    let options = eframe::WebOptions { dithering: false, ..Default::default() };
    eframe::WebRunner::new().start(element("playground")?, options, Box::new(create)).await
}

/// The playground, opened on what the address says and listening for another.
fn open(context: &egui::Context) -> Result<App, JsValue> {
    let window = window()?;
    let mut app = match link::read(&window.location().hash()?, fresh_seed()) {
        Ok(take) => App::new(context, take),
        Err(_) => {
            let app = App::new(context, link::read(BUILT_INS[0].name(), fresh_seed())?);
            // Read again with a game behind it, a bad link is explained.
            deliver_address(&app.files.courier);
            app
        }
    };
    app.files.page = window.location().href()?.split('#').next().map(str::to_owned);
    let (courier, context) = (app.files.courier.clone(), context.clone());
    listen(&window, "hashchange", move || deliver_address(&courier))?;
    // eframe only queues this event, so a pull would be shown until the next.
    listen(&element("playground")?, "touchcancel", move || context.request_repaint())?;
    Ok(app)
}

fn deliver_address(courier: &Courier) {
    if let Ok(address) = window().and_then(|window| window.location().hash())
        && !address.is_empty()
    {
        courier.deliver(Arrival::Address(address));
    }
}

fn listen(target: &EventTarget, event: &str, act: impl Fn() + 'static) -> Result<(), JsValue> {
    let listener = Closure::<dyn Fn()>::new(act).into_js_value();
    target.add_event_listener_with_callback(event, listener.unchecked_ref())
}

/// The playground, and what a screen reader was last told about it.
struct Page {
    app: App,
    status: &'static str,
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
        let status = self.app.status();
        if status != self.status
            && let Ok(line) = element::<web_sys::Element>("status")
        {
            self.status = status;
            line.set_text_content(Some(status));
        }
    }
}

/// Browsers keep the clipboard from a page that came by plain HTTP.
pub fn can_copy() -> bool {
    window().is_ok_and(|window| window.is_secure_context())
}

fn window() -> Result<Window, JsValue> {
    Ok(web_sys::window().ok_or("there is no window")?)
}

fn document() -> Result<Document, JsValue> {
    Ok(window()?.document().ok_or("there is no document")?)
}

fn element<T: JsCast>(id: &str) -> Result<T, JsValue> {
    let found =
        document()?.get_element_by_id(id).ok_or_else(|| format!("the page has no #{id}"))?;
    Ok(found.dyn_into()?)
}

fn describe(error: JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| format!("{error:?}"))
}

/// A page can read only the files that it is given.
pub fn read_file(_: &Path) -> io::Result<Vec<u8>> {
    Err(io::Error::new(io::ErrorKind::NotFound, "it was not given with the map"))
}

async fn read(files: Vec<web_sys::File>) -> Result<Vec<File>, String> {
    let mut read = Vec::new();
    for file in files {
        let refuse = |reason: String| format!("cannot read {}: {reason}", file.name());
        super::check_size(file.size() as u64).map_err(|error| refuse(error.to_string()))?;
        let buffer = JsFuture::from(file.array_buffer()).await.map_err(describe).map_err(refuse)?;
        read.push(File { path: file.name().into(), bytes: Uint8Array::new(&buffer).to_vec() });
    }
    Ok(read)
}

fn deliver(files: Vec<web_sys::File>, courier: Courier) {
    spawn_local(async move { courier.deliver(Arrival::Files(read(files).await)) });
}

pub(super) fn read_dropped(files: &[DroppedFileHandle], courier: Courier) {
    deliver(files.iter().filter_map(|file| file.web_file().cloned()).collect(), courier);
}

pub(super) fn choose_files(courier: Courier) {
    let input: HtmlInputElement = match element("file") {
        Ok(input) => input,
        Err(error) => return courier.deliver(Arrival::Files(Err(describe(error)))),
    };
    let chooser = input.clone();
    let on_change = Closure::once_into_js(move || {
        if let Some(files) = chooser.files() {
            deliver((0..files.length()).filter_map(|index| files.get(index)).collect(), courier);
        }
    });
    // Cleared, so that choosing the same file again is a change.
    input.set_value("");
    input.set_onchange(Some(on_change.unchecked_ref()));
    input.click();
}

impl Files {
    /// Puts `address` in the address bar. That is an extra, and the playground goes on without it.
    pub fn set_address(&self, address: &str) {
        let _ = (window().and_then(|window| window.history()))
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(address)));
    }

    /// Downloads `STEM.json`, and gives that name.
    pub fn save(&self, stem: &str, text: &str) -> Result<String, String> {
        let name = format!("{stem}.json");
        download(&name, text).map(|()| name).map_err(describe)
    }
}

fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = element("download")?;
    // The last download is done with its copy by now.
    Url::revoke_object_url(&link.href())?;
    let blob = Blob::new_with_str_sequence(&Array::of1(&text.into()))?;
    link.set_href(&Url::create_object_url_with_blob(&blob)?);
    link.set_download(name);
    link.click();
    Ok(())
}
