//! Reading a snapshot of any version into the newest.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{
    self, DeserializeSeed, Deserializer, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess,
    Visitor,
};
use serde::{Deserialize, Serialize};

use super::{v1, v2};
use crate::error::Error;

/// A whole world, ready for any `serde` format that keeps floats exact.
///
/// With `serde_json`, turn on its `float_roundtrip` feature. A snapshot opens in every later release.
/// One from a newer release is read only as far as its version, and refused when it is restored.
///
/// ```
/// # use masatsu::*;
/// let mut world = World::new(Surface::default())?;
/// world.add_body(Body::ball(0.03).velocity([1.0, 0.5]))?;
/// world.step(0.1)?;
/// let copy = World::restore(world.snapshot())?;
/// assert_eq!(copy.state_hash(), world.state_hash());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(pub(super) Saved);

impl Snapshot {
    /// The version of the format that this release writes.
    #[doc(hidden)]
    pub const VERSION: u32 = v2::VERSION;

    /// Whether this release reads a format, for a file that wraps a snapshot.
    #[doc(hidden)]
    pub fn check_version(version: u32) -> Result<(), Error> {
        if is_known(version) { Ok(()) } else { Err(refusal(version)) }
    }
}

fn is_known(version: u32) -> bool {
    (v1::VERSION..=v2::VERSION).contains(&version)
}

/// Why an unknown version cannot be restored.
pub(super) fn refusal(version: u32) -> Error {
    match version {
        0 => Error::BadSnapshot { place: "version", index: 0, reason: "versions start at 1" },
        _ => Error::NewerSnapshot { version },
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Saved {
    /// In the newest format, whichever it was saved in.
    Known(Box<v2::SavedWorld>),
    /// A format that this release does not know. Only its version is kept.
    Unknown { version: u32 },
}

impl Saved {
    /// A world that the newest types have read, whatever version it states.
    fn new(world: v2::SavedWorld) -> Self {
        match world.version {
            version if !is_known(version) => Self::Unknown { version },
            _ => Self::Known(Box::new(v2::SavedWorld { version: v2::VERSION, ..world })),
        }
    }
}

/// Those of the newest version. A compact format reads at most this many, so none may have more.
const FIELDS: [&str; v1::FIELDS.len() + v2::NEW_FIELDS.len()] = {
    let mut fields = [""; _];
    let (old, new) = fields.split_at_mut(v1::FIELDS.len());
    old.copy_from_slice(v1::FIELDS);
    new.copy_from_slice(v2::NEW_FIELDS);
    fields
};

impl<'de> Deserialize<'de> for Saved {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match input.is_human_readable() {
            true => input.deserialize_struct("SavedWorld", &FIELDS, Dispatch::<false>),
            false => input.deserialize_struct("SavedWorld", &FIELDS, Dispatch::<true>),
        }
    }
}

/// A binary format may not mark where a struct ends, so it needs each version's own types. Text
/// does not, and the constant keeps those types out of a program that reads only text.
struct Dispatch<const IS_BINARY: bool>;

impl<'de, const IS_BINARY: bool> Visitor<'de> for Dispatch<IS_BINARY> {
    type Value = Saved;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of fields")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<Saved, A::Error> {
        let version = rest.next_element()?.ok_or_else(|| de::Error::missing_field("version"))?;
        let fields = SeqAccessDeserializer::new(Replay { key: None, version: Some(version), rest });
        if !is_known(version) {
            Ok(Saved::Unknown { version })
        } else if IS_BINARY && version == v1::VERSION {
            Ok(Saved::new(v1::SavedWorld::deserialize(fields)?.into()))
        } else {
            v2::SavedWorld::deserialize(fields).map(Saved::new)
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut rest: A) -> Result<Saved, A::Error> {
        let key: Key = rest.next_key()?.ok_or_else(|| de::Error::missing_field("version"))?;
        // Every release writes the version first, but a tool may have sorted the keys since.
        let stated = if key.is_version() { Some(rest.next_value()?) } else { None };
        if let Some(version) = stated.filter(|&version| !is_known(version)) {
            while rest.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
            return Ok(Saved::Unknown { version });
        }
        let fields = Replay { key: Some(key), version: stated, rest };
        v2::SavedWorld::deserialize(MapAccessDeserializer::new(fields)).map(Saved::new)
    }
}

/// A field's name, or in a packed format its place.
#[derive(Deserialize)]
#[serde(untagged)]
enum Key {
    Name(String),
    Place(u64),
}

impl Key {
    fn is_version(&self) -> bool {
        match self {
            Self::Name(name) => name == "version",
            Self::Place(place) => *place == 0,
        }
    }
}

/// What has been read already, and then the rest.
struct Replay<A> {
    key: Option<Key>,
    version: Option<u32>,
    rest: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Replay<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, A::Error> {
        match self.version.take() {
            Some(version) => seed.deserialize(version.into_deserializer()).map(Some),
            None => self.rest.next_element_seed(seed),
        }
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Replay<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        match self.key.take() {
            Some(Key::Name(name)) => seed.deserialize(name.into_deserializer()).map(Some),
            Some(Key::Place(place)) => seed.deserialize(place.into_deserializer()).map(Some),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        match self.version.take() {
            Some(version) => seed.deserialize(version.into_deserializer()),
            None => self.rest.next_value_seed(seed),
        }
    }
}
