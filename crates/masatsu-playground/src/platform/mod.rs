//! All that differs between the desktop and the web: starting, files, the address and random seeds.

#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod host;

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::Context;

pub use self::host::{MOST_BODIES, can_copy, fresh_seed, read_file, start};

/// A file that has been read. On the web, its path is only a name.
pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).display().to_string()
    }
}

pub enum Arrival {
    /// Those that were dropped or chosen together, or why one could not be read.
    Files(Result<Vec<File>, String>),
    /// The end of the page's address, from its `#`.
    #[cfg_attr(not(any(test, target_arch = "wasm32")), expect(dead_code))]
    Address(String),
}

/// Files on their way in or out. Reading and choosing take time, and the window must not wait.
pub struct Files {
    pub courier: Courier,
    arrivals: Receiver<Arrival>,
    /// The address of the web page, up to its `#`.
    pub page: Option<String>,
    /// Where the desktop saves.
    #[cfg(not(target_arch = "wasm32"))]
    pub folder: PathBuf,
}

#[derive(Clone)]
pub struct Courier {
    sender: Sender<Arrival>,
    context: Context,
}

impl Courier {
    pub fn deliver(&self, arrival: Arrival) {
        if self.sender.send(arrival).is_ok() {
            self.context.request_repaint();
        }
    }
}

impl Files {
    pub fn new(context: &Context) -> Self {
        let (sender, arrivals) = channel();
        Self {
            courier: Courier { sender, context: context.clone() },
            arrivals,
            page: None,
            #[cfg(not(target_arch = "wasm32"))]
            folder: std::env::current_dir().unwrap_or_default(),
        }
    }

    pub fn has_links(&self) -> bool {
        self.page.is_some()
    }

    /// Asks the player to choose a file, with any others that it needs.
    pub fn ask(&self) {
        host::choose_files(self.courier.clone());
    }

    /// What was chosen, dropped or put in the address bar, once it has been read.
    pub fn receive(&self) -> Option<Arrival> {
        let dropped = self.courier.context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            host::read_dropped(&dropped, self.courier.clone());
        }
        self.arrivals.try_recv().ok()
    }
}

/// Refuses a file that is too large, before it is read into memory.
fn check_size(bytes: u64) -> io::Result<()> {
    if bytes <= host::MOST_FILE_BYTES {
        return Ok(());
    }
    let megabytes = host::MOST_FILE_BYTES >> 20;
    Err(io::Error::other(format!("it is larger than the limit of {megabytes} MB")))
}
