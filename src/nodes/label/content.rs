//! A label in a tree.

use super::Label;
use super::atlas::Atlas;
use super::flow::Flow;
use super::layout::{Layout, Lines};
use super::proof::{Pins, Press, Proof};
use super::resolution::{Resolution, Sightings, VIEWS};
use super::shaper::Shaper;
use crate::assets::Font;
use crate::geometry::Rect;
use crate::tree::{BlendMode, Blueprint, Brush, Build, Content, Id, Node, Tree};
use glam::{Affine2, Vec2};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::fmt::{Display, Write};
use std::mem::take;
use std::rc::Rc;

/// Of a label larger than this many views, only the part in and around the view is printed.
const VIEWS_PRINTED: f32 = 1.5;
/// The size of an em, in texels, at which hits are tested.
const HIT_SIZE: f32 = 64.0;

/// What all of a game's labels share. No game code runs while it is borrowed.
#[derive(Default)]
struct Typesetter {
    default_font: Option<Font>,
    shaper: Shaper,
    atlas: Atlas,
    flow: Flow,
    lines: Lines,
    spare_text: String,
}

struct Text {
    label: Label,
    layout: Layout,
    typesetter: Rc<RefCell<Typesetter>>,
    views: RefCell<Views>,
}

#[derive(Default)]
struct Views {
    sightings: Sightings,
    /// The latest used comes first. One with no edition is spare.
    proofs: SmallVec<[(Option<Edition>, Proof); 1]>,
}

/// What a proof is good for.
#[derive(Clone, Copy)]
struct Edition {
    resolution: Resolution,
    /// In the layout's space. `None` is all of it.
    region: Option<Rect>,
}

impl Text {
    fn lay_out(&mut self) -> Vec2 {
        let Typesetter { default_font, shaper, flow, lines, .. } =
            &mut *self.typesetter.borrow_mut();
        flow.fill(&self.label, default_font.get_or_insert_with(Font::default), shaper);
        self.layout.arrange(flow, &self.label, lines);
        self.views.get_mut().proofs.iter_mut().for_each(|(edition, _)| *edition = None);
        self.layout.size
    }

    /// Where the layout lies, which is not the origin if the game has set another content size.
    fn shift(&self, size: Vec2) -> Vec2 {
        let Label { align, vertical_align, .. } = self.label;
        (size - self.layout.size) * Vec2::new(align.fraction(false), vertical_align.fraction())
    }

    fn print(&self, proof: &mut Proof, Edition { resolution, region }: Edition, pins: &mut Pins) {
        let Typesetter { shaper, atlas, .. } = &mut *self.typesetter.borrow_mut();
        Press { proof, atlas, resolution, pins }.print(
            &self.label,
            &self.layout,
            &shaper.faces,
            region,
        );
    }
}

impl Content for Text {
    fn extent(&self, size: Vec2) -> Rect {
        let (Rect { min, max }, shift) = (self.layout.extent, self.shift(size));
        Rect { min: min + shift, max: max + shift }
    }

    fn paint(&self, size: Vec2, brush: &mut Brush) {
        let Views { sightings, proofs } = &mut *self.views.borrow_mut();
        let Affine2 { matrix2, .. } = brush.to_screen;
        let to_screen =
            Affine2 { matrix2, translation: brush.to_screen.transform_point2(self.shift(size)) };
        let Some(resolution) = sightings.resolution_for(matrix2) else { return };
        let in_view = || brush.clip().transformed(to_screen.inverse());
        let holds_view = |region: Rect| region.union(in_view()) == region;
        let found = proofs.iter().position(|(edition, proof)| {
            edition.is_some_and(|it| {
                it.resolution.matches(resolution) && it.region.is_none_or(holds_view)
            }) && proof.has_its_pages()
        });
        let mut pins = Pins::new();
        let at = found.unwrap_or_else(|| {
            let room = brush.clip().size() * VIEWS_PRINTED;
            let is_large = (self.layout.extent.size() * resolution.scale).cmpgt(room).any();
            let region = is_large
                .then(in_view)
                .map(|it| Rect::from_center(it.center(), it.size() * VIEWS_PRINTED));
            if proofs.len() < VIEWS && proofs.last().is_none_or(|(edition, _)| edition.is_some()) {
                proofs.push(Default::default());
            }
            let at = proofs.iter().position(|(edition, _)| edition.is_none()).unwrap_or(VIEWS - 1);
            let (edition, proof) = &mut proofs[at];
            self.print(proof, *edition.insert(Edition { resolution, region }), &mut pins);
            at
        });
        if at > 0 {
            proofs[..=at].rotate_right(1);
        }
        brush.to_screen = resolution.texels_to_screen(to_screen);
        proofs[0].1.paint(brush);
    }

    fn covers(&self, size: Vec2, point: Vec2) -> bool {
        let largest = self.layout.pens.iter().map(|pen| pen.size).fold(0.0, f32::max);
        let Some(scale) = super::positive(HIT_SIZE / largest) else { return false };
        let (point, resolution) = (point - self.shift(size), Resolution::stepped(scale));
        let (mut proof, mut pins) = <(Proof, Pins)>::default();
        let region = Some(Rect::from_corners(point, point));
        self.print(&mut proof, Edition { resolution, region }, &mut pins);
        proof.covers(point * resolution.scale)
    }
}

impl Build for Label {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        let node = Node { anchor: Vec2::splat(0.5), ..Node::GROUP };
        Blueprint::new(node, None).finished_by(|tree, id| {
            let size = tree[id].content_size;
            tree.set_label(
                id,
                if size == Vec2::ZERO { self } else { self.dimensions(size.x, size.y) },
            );
        })
    }
}

impl Tree {
    /// What the node shows, if it is a label. To restyle it, pass a changed clone to
    /// [`set_label`](Self::set_label).
    #[track_caller]
    pub fn label<T>(&self, id: Id<T>) -> Option<&Label> {
        self.content::<Text>(id.untyped()).map(|text| &text.label)
    }

    /// Makes a node show `label`, and gives it that label's size.
    #[track_caller]
    pub fn set_label<T>(&mut self, id: Id<T>, label: Label) {
        let id = id.untyped();
        if self.label(id).is_some() {
            self.content_mut::<Text>(id).label = label;
        } else {
            let (typesetter, (layout, views)) = (self.commons.get(), Default::default());
            self.set_content(id, Text { label, layout, typesetter, views }, BlendMode::Normal);
        }
        self[id].content_size = self.content_mut::<Text>(id).lay_out();
    }

    /// A label's text, with that of its spans.
    ///
    /// # Panics
    /// If the node is not a label.
    #[doc(alias = "getString")]
    #[track_caller]
    pub fn text<T>(&self, id: Id<T>) -> &str {
        &self.text_content(id.untyped()).label.text
    }

    /// Replaces a label's text and spans, and updates its content size. Setting the text that it
    /// already has costs only the formatting, so this can be called every frame.
    ///
    /// # Panics
    /// If the node is not a label.
    #[doc(alias = "setString")]
    #[track_caller]
    pub fn set_text<T>(&mut self, id: Id<T>, text: impl Display) {
        self.write_text(id.untyped(), &text);
    }

    #[track_caller]
    fn write_text(&mut self, id: Id, text: &dyn Display) {
        let Text { label, typesetter, .. } = self.text_content(id);
        let typesetter = typesetter.clone();
        let mut written = take(&mut typesetter.borrow_mut().spare_text);
        written.clear();
        write!(written, "{text}").expect("a Display implementation returned an error");
        if written != label.text || !label.spans.is_empty() {
            let content = self.content_mut::<Text>(id);
            content.label.text.clone_from(&written);
            content.label.spans.clear();
            self[id].content_size = content.lay_out();
        }
        typesetter.borrow_mut().spare_text = written;
    }

    #[track_caller]
    fn text_content(&self, id: Id) -> &Text {
        match self.content(id) {
            Some(text) => text,
            None => panic!("node {id:?} is not a Label"),
        }
    }
}
