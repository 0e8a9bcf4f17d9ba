//! The end of a web address that reopens a scene, its sliders and its shot.
//!
//! `#pool` names a built-in scene. `#shot=` is followed by a [`Link`], as postcard, gzip and base64.

use std::io::{Read, Write};
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use masatsu_scene::{BUILT_INS, Scene};
use serde::{Deserialize, Serialize};

use super::take::opening_world;
use super::{Source, Table, Take, Tuning};
use crate::platform::MOST_BODIES;

/// Links are kept, so another layout needs another prefix.
const PREFIX: &str = "#shot=";
/// Well within what browsers take.
const LONGEST: usize = 500_000;
const MOST_UNPACKED_BYTES: usize = 8 << 20;
/// A snapshot of more would be refused anyway, and would take long to write.
const MOST_SHOT_BODIES: usize = 50_000;

const TOO_LARGE: &str = "This scene is too large for a link. Save a snapshot, and send that file.";
const DAMAGED: &str = "The link is damaged, or was cut short on its way. Ask for it again, whole.";

#[derive(Serialize, Deserialize)]
struct Link {
    name: String,
    /// `None` for a built-in scene.
    file: Option<Vec<u8>>,
    seed: u64,
    /// By their labels.
    sliders: Vec<(String, f64)>,
    /// A snapshot of the shot's start, unless the rest already gives it.
    shot: Option<String>,
}

/// The address of a scene as it opens. Only a built-in one has a name to give.
pub fn naming(source: &Source) -> String {
    format!("#{}", if source.built_in { &source.name } else { "" })
}

/// The address of the run on a take's timeline. The error is a sentence for the player.
pub fn write(take: &Take) -> Result<String, String> {
    let Table { source, scene, .. } = &*take.table;
    let start = take.scrubbed().first();
    let is_opening = opening_world(&take.table, &take.tuning)
        .is_ok_and(|opening| opening.state_hash() == start.state_hash());
    if is_opening && source.built_in && scene.seed.is_none() && take.tuning.is_empty() {
        return Ok(naming(source));
    }
    if !is_opening && start.body_count() > MOST_SHOT_BODIES {
        return Err(TOO_LARGE.into());
    }
    let link = Link {
        name: source.name.clone(),
        file: (!source.built_in).then(|| source.bytes().to_vec()),
        seed: scene.seed.unwrap_or_default(),
        sliders: take.tuning.iter().map(|(knob, value)| (knob.label(scene), value)).collect(),
        shot: (!is_opening).then(|| Scene::new(start.clone()).snapshot_text()),
    };
    pack(&link).ok_or_else(|| TOO_LARGE.into())
}

/// What an address opens. A scene that is only named takes `seed`.
pub fn read(address: &str, seed: u64) -> Result<Take, String> {
    let load = |source, seed| Table::load(source, seed).map_err(|error| error.to_string());
    let Some(packed) = address.strip_prefix(PREFIX) else {
        return load(built_in(address.trim_start_matches('#'))?, seed).map(Take::from);
    };
    let Link { name, file, seed, sliders, shot } = unpack(packed).ok_or(DAMAGED)?;
    let source = match file {
        Some(bytes) => Source::file(name, bytes),
        None => built_in(&name)?,
    };
    let table = load(source, seed)?;
    let mut tuning = Tuning::default();
    for (label, value) in sliders {
        let knob = table.knobs.iter().find(|knob| knob.label(&table.scene) == label);
        tuning.set(*knob.ok_or(format!("The link sets “{label}”, which its scene lacks."))?, value);
    }
    let world = match shot {
        Some(text) => Scene::from_bytes_up_to(text.as_bytes(), 0, MOST_BODIES)
            .map(|scene| scene.world)
            .map_err(|error| error.message().to_owned()),
        None => opening_world(&table, &tuning).map_err(|error| table.scene.explain(&error)),
    };
    Ok(Take::starting(Rc::new(table), world?, tuning))
}

fn built_in(name: &str) -> Result<Source, String> {
    Source::named(name).ok_or_else(|| {
        let names: Vec<_> = BUILT_INS.iter().map(|scene| scene.name()).collect();
        format!("The link names no built-in scene. They are: {}.", names.join(", "))
    })
}

fn pack(link: &Link) -> Option<String> {
    let bytes = postcard::to_allocvec(link).ok().filter(|it| it.len() < MOST_UNPACKED_BYTES)?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&bytes).ok()?;
    let address = format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(packer.finish().ok()?));
    (address.len() <= LONGEST).then_some(address)
}

fn unpack(packed: &str) -> Option<Link> {
    let packed = BASE64_URL_SAFE_NO_PAD.decode(packed).ok()?;
    let mut bytes = Vec::new();
    GzDecoder::new(&packed[..]).take(MOST_UNPACKED_BYTES as u64).read_to_end(&mut bytes).ok()?;
    postcard::from_bytes(&bytes).ok()
}
