//! The nodes that a map is made of.

mod layer;
mod map;
mod paint;
mod sprite;
mod written;

pub use sprite::TileSprite;
pub(crate) use written::MapNode;

use crate::tree::{BlendMode, Content, Id, Tree};
use std::cell::Cell;

/// Something made of tiles, with how long their animations have played.
struct Playing<T> {
    tiles: T,
    /// In a `Cell`, since time moves nothing, and so need not mark the node as changed.
    seconds: Cell<f64>,
}

impl<T> Playing<T>
where
    Self: Content,
{
    fn show(tree: &mut Tree, id: Id, tiles: T, is_animated: bool) {
        tree.set_content(id, Self { tiles, seconds: Cell::default() }, BlendMode::Normal);
        if is_animated {
            tree.keep_advancing(id, Self::advance);
        }
    }

    fn advance(tree: &mut Tree, id: Id, dt: f32) -> bool {
        let playing = tree.content::<Self>(id);
        playing
            .inspect(|playing| playing.seconds.update(|seconds| seconds + f64::from(dt)))
            .is_some()
    }
}
