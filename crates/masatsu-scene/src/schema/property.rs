//! A key whose value goes straight to one of the engine's builders.
//!
//! The reader, the JSON Schema, and the bindings' arguments and records are all made from these.

use masatsu::{Error, World};

use super::key::Key;

/// A definition that has properties: a body, wall, zone, hole or surface.
pub trait Subject: Sized + 'static {
    /// Its handle in a world.
    type Id: Copy;
    /// What a world shows of it.
    type View<'w>;
    /// Its properties, in the order in which they are listed and changed.
    const PROPERTIES: &'static [Property<Self>];
}

/// An optional key of a `T`.
pub struct Property<T: Subject> {
    pub(super) key: Key,
    /// The type of its value, and the engine's calls for it.
    pub form: Form<T>,
}

impl<T: Subject> Property<T> {
    /// Its name in a scene file.
    pub fn name(&self) -> &'static str {
        self.key.name
    }
}

/// The types that a property's value can have. The reader and the bindings each match on it once.
pub enum Form<T: Subject> {
    /// Any number.
    Number(Access<T, f64>),
    /// A whole number that keeps all its bits.
    Whole(Access<T, u64>),
}

/// The engine's calls for a property of type `V`.
pub struct Access<T: Subject, V> {
    /// Gives it to a definition.
    pub set: fn(T, V) -> T,
    /// Reads it back, if it has a value.
    pub get: fn(&T::View<'_>) -> Option<V>,
    /// Changes it in a world.
    pub change: Change<T::Id, V>,
}

/// How a property of something that is already in a world is changed.
pub enum Change<Id, V> {
    /// It cannot be, on its own.
    Never,
    /// By a call that may refuse the value.
    Checked(fn(&mut World, Id, V) -> Result<(), Error>),
    /// By a call that takes any value.
    Unchecked(fn(&mut World, Id, V) -> Result<(), Error>),
    /// By a call that takes `None` to follow the floor again.
    OrFloor(fn(&mut World, Id, Option<V>) -> Result<(), Error>),
}
