//! A world's whole state: hashed, saved and restored.
//!
//! Only logical state is saved. The grid and the queue are built again, and a piece under steady
//! friction on a level floor is worked out from where it began. Any other piece is saved as it is,
//! since it depends on the step lengths of the release that laid it.

mod hash;
#[cfg(feature = "serde")]
mod migrate;
#[cfg(feature = "serde")]
mod restore;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "serde")]
mod v1;
#[cfg(feature = "serde")]
mod v2;
#[cfg(feature = "serde")]
mod version;

#[cfg(feature = "serde")]
pub use version::Snapshot;
