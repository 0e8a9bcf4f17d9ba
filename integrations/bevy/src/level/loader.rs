//! Reading a level's file.

use std::io::{Error, Result};

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoadError, AssetLoader, LoadContext};
use bevy_reflect::TypePath;
use masatsu_scene::Scene;
use serde::{Deserialize, Serialize};

use super::Level;

/// How a [`Level`] is loaded.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// What a scene's random values are drawn from. The default is 0.
    pub seed: u64,
    /// The engine's units in one of a drawing's or a map's. By default the level says.
    pub scale: Option<f64>,
}

#[derive(TypePath)]
pub(super) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = LevelSettings;
    type Error = Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Level> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        #[cfg(feature = "import")]
        if masatsu_import::is_level(&bytes) {
            return import(&bytes, settings, context).await;
        }
        #[cfg(not(feature = "import"))]
        if let Some(kind) = context.path().path().extension().map(|it| it.to_ascii_lowercase())
            && (kind == "svg" || kind == "tmx" || kind == "tmj")
        {
            return Err(Error::other(format!(
                "{} needs the `import` feature of `bevy_masatsu`",
                context.path()
            )));
        }
        let scene = Scene::from_bytes(&bytes, settings.seed);
        Ok(scene.map_err(|error| Error::other(error.with_origin(context.path())))?.into())
    }

    /// Other loaders may want plain `.toml` and `.svg`. A `Handle<Level>` comes here by its type.
    fn extensions(&self) -> &[&str] {
        &["masatsu.toml", "masatsu.json"]
    }
}

/// The loader's own words, without the backtrace that Bevy may add to them.
pub(super) fn reason(error: &AssetLoadError) -> String {
    let own = match error {
        AssetLoadError::AssetLoaderError(error) => error.error().downcast_ref::<Error>(),
        _ => None,
    };
    own.map_or_else(|| error.to_string(), Error::to_string)
}

/// The importer cannot wait for a file, so it is run again with each tileset that it asks for.
#[cfg(feature = "import")]
async fn import(
    bytes: &[u8],
    settings: &LevelSettings,
    context: &mut LoadContext<'_>,
) -> Result<Level> {
    use std::collections::HashMap;
    use std::io::ErrorKind;
    use std::path::{Path, PathBuf};

    let importer = masatsu_import::Importer::new();
    let importer = settings.scale.into_iter().fold(importer, |it, scale| it.scale(scale));
    let (level, mut files) = (context.path().clone(), HashMap::<PathBuf, Vec<u8>>::new());
    let imported = loop {
        let fetched = |path: &Path| files.get(path).cloned().ok_or(ErrorKind::NotFound.into());
        let error = match importer.read_with(level.path(), bytes, fetched) {
            Ok(imported) => break imported,
            Err(error) => error,
        };
        let Some(missing) = error.missing_file().filter(|&path| !files.contains_key(path)) else {
            return Err(Error::other(error));
        };
        let path = bevy_asset::AssetPath::from_path(missing).with_source(level.source().clone());
        match context.read_asset_bytes(path).await {
            Ok(file) => files.insert(missing.to_owned(), file),
            Err(cause) => return Err(Error::other(format!("{error} ({cause})"))),
        };
    };
    let warnings = Vec::from_iter(imported.warnings.iter().map(ToString::to_string));
    warnings.iter().for_each(|warning| log::warn!("{warning}"));
    Ok(Level {
        scene: Scene::parse(&imported.toml, settings.seed).map_err(Error::other)?,
        warnings,
    })
}
