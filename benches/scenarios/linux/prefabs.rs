//! Placing prefabs, and saving and loading scene files.

use nucifera::Assets;
use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use std::time::Instant;
use workload::{Args, Clock, Meter, peak_rss_mb};

const ROOMS: usize = 4;
const PIECES_PER_ROOM: usize = 11;
const CABIN_NODES: usize = 1 + ROOMS * (1 + PIECES_PER_ROOM);

/// Files need assets that have names.
struct Workshop {
    folder: tempfile::TempDir,
    assets: Assets,
    textures: Vec<Texture>,
}

impl Workshop {
    fn new() -> Result<Self> {
        let (folder, mut assets) = (tempfile::tempdir().map_err(Error::other)?, Assets::default());
        assets.add_folder(&folder);
        let textures = (0..4).map(|index| {
            let name = format!("{index}.png");
            RgbaImage::new(32, 32).save(folder.path().join(&name)).map_err(Error::other)?;
            assets.texture(name)
        });
        Ok(Self { textures: textures.collect::<Result<_>>()?, folder, assets })
    }

    fn add_cabin(&self, tree: &mut Tree, parent: Id, position: Vec2) -> Id {
        let cabin = tree.add(parent, Group.position(position));
        for (room, name) in ["hall", "kitchen", "loft", "porch"].into_iter().enumerate() {
            let room = tree.add(cabin, Group.at(room as f32 * 40.0, 0.0).named(name));
            for piece in 0..PIECES_PER_ROOM {
                let sprite = Sprite::new(&self.textures[piece % self.textures.len()]);
                tree.add(room, sprite.at(piece as f32 * 3.5, 10.0).rotation(piece as f32));
            }
        }
        cabin
    }
}

fn plots(args: &Args) -> impl Iterator<Item = Vec2> + use<> {
    (0..args.n.div_ceil(CABIN_NODES))
        .map(|index| vec2((index % 50) as f32, (index / 50) as f32) * 200.0)
}

/// Each frame builds a village of `n` nodes and frees it, with nothing drawn.
fn build_villages(args: &Args, mut add_cabin: impl FnMut(&mut Tree, Id, Vec2) -> Id) {
    let (mut meter, mut tree) = (Meter::new("nucifera", args, Clock::Process), Tree::new());
    while meter.tick() {
        let village = tree.add(tree.root(), Group);
        plots(args).for_each(|plot| _ = add_cabin(&mut tree, village, plot));
        tree.remove(village);
        tree.end_frame(0.0);
    }
    meter.report(&[]);
}

pub fn by_hand(args: Args) -> Result<()> {
    let workshop = Workshop::new()?;
    build_villages(&args, |tree, village, plot| workshop.add_cabin(tree, village, plot));
    Ok(())
}

/// `by_hand`, with each cabin an instance of a file.
pub fn place(args: Args) -> Result<()> {
    let (mut workshop, mut tree) = (Workshop::new()?, Tree::new());
    let root = tree.root();
    let cabin = workshop.add_cabin(&mut tree, root, Vec2::ZERO);
    Prefab::capture(&tree, cabin, &workshop.assets)?
        .save(workshop.folder.path().join("cabin.ron"))?;
    let cabin = workshop.assets.prefab("cabin.ron")?;
    build_villages(&args, |tree, village, plot| tree.add(village, cabin.position(plot)));
    Ok(())
}

/// Captures and saves a village of `n` nodes that has no instances, and then loads and places it.
pub fn scene_file(args: Args) -> Result<()> {
    let (mut workshop, mut tree) = (Workshop::new()?, Tree::new());
    let (root, file) = (tree.root(), workshop.folder.path().join("village.ron"));
    plots(&args).for_each(|plot| _ = workshop.add_cabin(&mut tree, root, plot));
    let start = Instant::now();
    Prefab::capture(&tree, root, &workshop.assets)?.save(&file)?;
    let (saving, nodes) = (start.elapsed(), tree.node_count());
    tree = Tree::new();
    let start = Instant::now();
    tree.add(tree.root(), &workshop.assets.prefab(&file)?);
    let [save, load] = [saving, start.elapsed()].map(|time| time.as_nanos() / nodes as u128);
    let bytes = file.metadata().map_err(Error::other)?.len() / nodes as u64;
    println!(
        r#"{{"peer":"nucifera","scenario":"{}","n":{nodes},"save_ns_per_node":{save},"load_ns_per_node":{load},"bytes_per_node":{bytes},"peak_rss_mb":{:.1}}}"#,
        args.name,
        peak_rss_mb()
    );
    Ok(())
}
