//! A label in a tree.

use super::Label;
use super::atlas::Atlas;
use super::flow::Flow;
use super::layout::{Frame, Layout, Lines};
use super::letters::{LetterBox, add_letters};
use super::press::{Pins, Press};
use super::proof::Proof;
use super::resolution::Resolution;
use super::shaper::Shaper;
use super::views::{Edition, Views};
use crate::assets::Font;
use crate::geometry::Rect;
use crate::memory::prefetch;
use crate::nodes::Kind;
use crate::tree::{BlendMode, Blueprint, Brush, Build, Content, Id, Node, Tree};
use glam::Vec2;
use std::cell::RefCell;
use std::fmt::{Display, Write};
use std::mem::take;
use std::rc::Rc;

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

/// What a still label reads comes first, in few cache lines.
#[repr(C)]
struct Text {
    frame: Frame,
    views: RefCell<Views>,
    label: Label,
    /// The width that layout has given it, in place of the label's own.
    placed_width: Option<f32>,
    layout: Layout,
    typesetter: Rc<RefCell<Typesetter>>,
}

impl Text {
    fn lay_out(&mut self) -> Vec2 {
        let Typesetter { default_font, shaper, flow, lines, .. } =
            &mut *self.typesetter.borrow_mut();
        let own_width = self.label.width;
        self.label.width = self.placed_width.or(own_width);
        flow.fill(&self.label, default_font.get_or_insert_with(Font::default), shaper);
        self.frame = self.layout.arrange(flow, &self.label, lines);
        self.label.width = own_width;
        self.views.get_mut().forget_proofs();
        self.frame.size
    }

    /// Where the layout lies, which is not the origin if the game has set another content size.
    fn shift(&self, size: Vec2) -> Vec2 {
        if size == self.frame.size {
            Vec2::ZERO
        } else {
            (size - self.frame.size) * self.label.gravity()
        }
    }

    fn print(&self, proof: &mut Proof, Edition { resolution, region }: Edition) -> Pins {
        let Typesetter { shaper, atlas, .. } = &mut *self.typesetter.borrow_mut();
        let mut press = Press { proof, atlas, resolution, pins: Pins::new() };
        press.print(&self.label, &self.layout, &shaper.faces, region);
        press.pins
    }
}

impl Content for Text {
    fn extent(&self, size: Vec2) -> Rect {
        let (Rect { min, max }, shift) = (self.frame.extent, self.shift(size));
        Rect { min: min + shift, max: max + shift }
    }

    fn paint(&self, size: Vec2, brush: &mut Brush) {
        if size != self.frame.size {
            brush.to_screen.translation = brush.to_screen.transform_point2(self.shift(size));
        }
        let print = |proof: &mut Proof, edition| self.print(proof, edition);
        self.views.borrow_mut().paint(brush, self.frame.extent, print);
    }

    fn prefetch(&self) {
        prefetch(&self.frame);
        prefetch(&self.views);
    }

    fn wrap(&mut self, width: f32) -> Option<f32> {
        self.placed_width = super::positive(width);
        Some(self.lay_out().y)
    }

    fn is_wrapped(&self) -> bool {
        self.placed_width.is_some()
    }

    fn covers(&self, size: Vec2, point: Vec2) -> bool {
        let largest = self.layout.pens.iter().map(|pen| pen.size).fold(0.0, f32::max);
        let Some(scale) = super::positive(HIT_SIZE / largest) else { return false };
        let (point, resolution) = (point - self.shift(size), Resolution::stepped(scale));
        let (mut proof, region) = (Proof::default(), Some(Rect::from_corners(point, point)));
        let _pins = self.print(&mut proof, Edition { resolution, region });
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

impl Kind for Label {
    const NAME: &'static str = "Label";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        tree.label(id).cloned()
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        tree.set_label(id, self.clone());
    }

    fn natural_size(&self) -> Option<Vec2> {
        None
    }

    fn measured_size(&self, tree: &Tree, id: Id) -> Option<Vec2> {
        tree.content::<Text>(id).map(|text| text.frame.size)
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
            let text = self.content_mut::<Text>(id);
            (text.label, text.placed_width) = (label, None);
        } else {
            let (typesetter, (frame, layout, views)) = (self.commons.get(), Default::default());
            self.set_content(
                id,
                Text { frame, views, label, placed_width: None, layout, typesetter },
                BlendMode::Normal,
            );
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

    /// Where each of a label's grapheme clusters is, in the order of the text, leaving out line
    /// breaks and the spaces that a line wraps at. It costs what laying the text out does.
    ///
    /// # Panics
    /// If the node is not a label.
    #[doc(alias = "getLetter")]
    #[track_caller]
    pub fn letter_boxes<T>(&self, id: Id<T>) -> Vec<LetterBox> {
        let text = self.text_content(id.untyped());
        let placed = text.placed_width.map(|width| text.label.clone().wrap(width));
        let label = placed.as_ref().unwrap_or(&text.label);
        let shift = text.shift(self[id].content_size);
        let Typesetter { default_font, shaper, flow, lines, .. } =
            &mut *text.typesetter.borrow_mut();
        flow.fill(label, default_font.get_or_insert_with(Font::default), shaper);
        let (scale, mut letters) = (lines.fit(flow, label), Vec::new());
        for (line, Rect { min, max }) in lines.areas(label, scale) {
            add_letters(
                label,
                flow,
                line,
                Rect { min: min + shift, max: max + shift },
                &mut letters,
            );
        }
        letters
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
