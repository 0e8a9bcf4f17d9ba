//! The manual's examples are tests. They run from here because a published crate cannot reach a
//! page outside its own folder.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Library;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct Games;

#[cfg(doctest)]
#[doc = include_str!("../../../crates/masatsu/README.md")]
struct EngineReadme;

#[cfg(doctest)]
#[doc = include_str!("../../../crates/masatsu-scene/README.md")]
struct SceneReadme;

#[cfg(doctest)]
#[doc = include_str!("../../../crates/masatsu-render/README.md")]
struct RenderReadme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/determinism.md")]
struct Determinism;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/batches.md")]
struct Batches;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/aiming.md")]
struct Aiming;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/levels.md")]
struct Levels;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/friction-law.md")]
struct FrictionLaw;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/scenes.md")]
struct Scenes;
