//! Release 0.1. Each function has the signature of the one that it calls.

#[cfg(feature = "world")]
mod default_features;
#[cfg(feature = "glam")]
mod glam_vectors;
#[cfg(feature = "mint")]
mod mint_vectors;
mod no_features;
#[cfg(feature = "raster")]
mod raster;
#[cfg(feature = "scenes")]
mod render;
#[cfg(feature = "scenes")]
mod scenes;
#[cfg(feature = "serde")]
mod snapshots;

#[cfg(doctest)]
#[doc = include_str!("examples.md")]
struct Examples;
