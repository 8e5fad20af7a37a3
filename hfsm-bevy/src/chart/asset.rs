//! Loads charts through Bevy's asset server.

use std::collections::HashMap;
use std::io;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetLoadFailedEvent, AssetLoader, AssetServer, Assets, AsyncReadExt,
    LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, TypePath};
use hfsm_chart::{Chart, limits};

use crate::lock::lock;
use crate::problem::{Problem, ProblemKind};

/// A [`Chart`] as an asset, which it dereferences to: `server.load::<ChartAsset>("door.scxml")`.
///
/// The loader comes with the [`MachinePlugin`](crate::MachinePlugin) of any `Statechart`. It takes files of
/// either dialect, whatever their names end in. A `src` may name any file of the same asset source, whose edits
/// are followed too. A `srcexpr` can name only a file that some `src` does.
#[derive(Asset, Reflect, Clone, Debug)]
#[reflect(opaque, Clone)]
#[type_path = "hfsm_bevy"]
pub struct ChartAsset(pub Chart);

impl Deref for ChartAsset {
    type Target = Chart;

    fn deref(&self) -> &Chart {
        &self.0
    }
}

pub struct ChartAssetPlugin;

impl Plugin for ChartAssetPlugin {
    fn build(&self, app: &mut App) {
        self.finish(app);
    }

    /// Bevy's `AssetPlugin` may have been added since.
    fn finish(&self, app: &mut App) {
        let world = app.world();
        if world.contains_resource::<AssetServer>()
            && !world.contains_resource::<Assets<ChartAsset>>()
        {
            app.init_asset::<ChartAsset>()
                .register_asset_reflect::<ChartAsset>()
                .register_asset_loader(ChartLoader)
                .add_systems(PreUpdate, report_failures);
        }
    }
}

fn report_failures(
    mut failures: MessageReader<AssetLoadFailedEvent<ChartAsset>>,
    mut commands: Commands,
) {
    for failure in failures.read() {
        let text = format!("`{}` does not load, so its entities stay as they are", failure.path);
        Problem::of_app(ProblemKind::Chart, text)
            .caused_by(failure.error.clone())
            .report(&mut commands);
    }
}

#[derive(TypePath)]
struct ChartLoader;

/// What came of reading each file that a chart has asked for; `None` until it has been read.
type Files = Arc<Mutex<HashMap<String, Option<Result<Vec<u8>, String>>>>>;

impl AssetLoader for ChartLoader {
    type Asset = ChartAsset;
    type Settings = ();
    type Error = BevyError;

    /// A chart asks for its files as it compiles, and cannot wait. So it is compiled again until it has asked
    /// for nothing new.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ChartAsset> {
        let (mut source, files, name) = (Vec::new(), Files::default(), context.path().to_string());
        AsyncReadExt::read_to_end(&mut reader.take(limits::FILE_BYTES as u64 + 1), &mut source)
            .await?;
        loop {
            let known = files.clone();
            let chart = Chart::parse_with(&name, &source, move |path: &str| {
                let file = lock(&known).entry(path.to_owned()).or_default().clone();
                let unread =
                    || Err("an asset has only the files that it names in `src`".to_owned());
                file.unwrap_or_else(unread).map_err(io::Error::other)
            });
            let unread = |(path, file): (&String, &Option<_>)| file.is_none().then(|| path.clone());
            let wanted: Vec<_> = lock(&files).iter().filter_map(unread).collect();
            if wanted.is_empty() {
                let chart = chart?;
                chart.warnings().iter().for_each(|warning| log::warn!("{warning}"));
                return Ok(ChartAsset(chart));
            }
            if lock(&files).len() > limits::SOURCES {
                return Err(format!("{name}: a chart may read {} files", limits::SOURCES).into());
            }
            for path in wanted {
                let file = read(context, &path).await;
                lock(&files).insert(path, Some(file));
            }
        }
    }
}

async fn read(context: &mut LoadContext<'_>, path: &str) -> Result<Vec<u8>, String> {
    let resolved = context.path().resolve_embed_str(path).map_err(|error| error.to_string())?;
    if path.contains(':') || resolved.is_unapproved() {
        return Err("it is outside the folder of assets".to_owned());
    }
    context.read_asset_bytes(resolved).await.map_err(|error| error.to_string())
}
