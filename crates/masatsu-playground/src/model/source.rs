//! What a scene is loaded from.

use std::rc::Rc;

use masatsu_scene::{BUILT_INS, BuiltIn, LoadError, Scene};

use crate::platform::MOST_BODIES;

/// A scene's text, kept so that its random values can be drawn afresh.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub built_in: bool,
    bytes: Rc<[u8]>,
}

impl Source {
    pub fn built_in(scene: &BuiltIn) -> Self {
        Self { name: scene.name().into(), built_in: true, bytes: scene.source().as_bytes().into() }
    }

    /// The built-in scene of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        BUILT_INS.iter().find(|scene| scene.name().eq_ignore_ascii_case(name)).map(Self::built_in)
    }

    pub fn file(name: String, bytes: Vec<u8>) -> Self {
        Self { name, built_in: false, bytes: bytes.into() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.bytes, &other.bytes)
    }

    pub fn load(&self, seed: u64) -> Result<Scene, LoadError> {
        Scene::from_bytes_up_to(&self.bytes, seed, MOST_BODIES)
            .map_err(|error| error.with_origin(self.name.as_str()))
    }
}
