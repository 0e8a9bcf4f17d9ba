//! A world's whole state: hashed, saved and restored.
//!
//! Only logical state is saved. The grid and the queue are built again, and a free body's piece is
//! worked out from where it began, so a damaged file cannot bend the friction law.

mod hash;
#[cfg(feature = "serde")]
mod restore;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "serde")]
mod v1;
#[cfg(feature = "serde")]
mod version;

#[cfg(feature = "serde")]
pub use version::Snapshot;
