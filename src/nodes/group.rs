use crate::tree::{Blueprint, Build, Node};

/// A node that draws nothing and holds others. Its anchor is (0, 0) and it has no size; give it
/// one to make an unseen area that can be hit.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "CCNode")]
pub struct Group;

impl Build for Group {
    type Kind = ();

    #[inline]
    fn into_blueprint(self) -> Blueprint<()> {
        Blueprint::new(Node::GROUP, None)
    }
}
