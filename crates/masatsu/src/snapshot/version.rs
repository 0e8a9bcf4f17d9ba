//! Reading a snapshot's version first, and the rest by that version's format.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{
    self, DeserializeSeed, Deserializer, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess,
    Visitor,
};
use serde::{Deserialize, Serialize};

use super::v1;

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

/// A world in whichever format it was saved.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Saved {
    V1(Box<v1::SavedWorld>),
    /// A format that this release does not know. Only its version has been read.
    Unknown {
        version: u32,
    },
}

/// A compact format reads at most this many fields, so no version may have more.
const FIELDS: &[&str] = v1::FIELDS;

impl<'de> Deserialize<'de> for Saved {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_struct("SavedWorld", FIELDS, Dispatch)
    }
}

/// `None` if the version is unknown, with `input` unread.
fn read<'de, D: Deserializer<'de>>(version: u32, input: D) -> Result<Option<Saved>, D::Error> {
    Ok(match version {
        v1::VERSION => Some(Saved::V1(Deserialize::deserialize(input)?)),
        _ => None,
    })
}

struct Dispatch;

impl<'de> Visitor<'de> for Dispatch {
    type Value = Saved;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of fields")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<Saved, A::Error> {
        let version = rest.next_element()?.ok_or_else(|| de::Error::missing_field("version"))?;
        let fields = Replay { key: None, version: Some(version), rest };
        let saved = read(version, SeqAccessDeserializer::new(fields))?;
        Ok(saved.unwrap_or(Saved::Unknown { version }))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut rest: A) -> Result<Saved, A::Error> {
        let key: Key = rest.next_key()?.ok_or_else(|| de::Error::missing_field("version"))?;
        let stated = if key.is_version() { Some(rest.next_value()?) } else { None };
        // Every release writes the version first, but a tool may have sorted the keys since.
        let version = stated.unwrap_or(v1::VERSION);
        let mut fields = Replay { key: Some(key), version: stated, rest };
        if let Some(saved) = read(version, MapAccessDeserializer::new(&mut fields))? {
            return Ok(saved);
        }
        while fields.rest.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        Ok(Saved::Unknown { version })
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
