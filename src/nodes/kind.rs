use crate::assets::Storable;
use crate::tree::{HitArea, Id, Picture, Tree};
use glam::Vec2;

/// What a node shows, as prefabs copy it and scene files name it. A new one goes in `KINDS`, in
/// `prefab/kinds.rs`. The defaults that it gives are left out of files, so they never change.
pub(crate) trait Kind: Storable {
    const NAME: &'static str;

    /// `None` if the node is of another kind.
    fn of(tree: &Tree, id: Id) -> Option<Self>;

    /// Makes a node that has the kind's [`picture`](Self::picture), or else shows nothing, one of
    /// this kind. What this does to the fields of `Node` is undone, a measured size aside.
    fn show(&self, tree: &mut Tree, id: Id);

    /// All that there is to show, where that is one quad.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// The content size of a node that is given no other. `None` if `show` measures it.
    fn natural_size(&self) -> Option<Vec2>;

    /// What `show` measured for this node.
    fn measured_size(&self, _tree: &Tree, _id: Id) -> Option<Vec2> {
        None
    }

    fn natural_anchor(&self) -> Vec2 {
        Vec2::splat(0.5)
    }

    fn natural_hit_area(&self) -> HitArea {
        HitArea::Content
    }
}
