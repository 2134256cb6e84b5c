//! Lines and text that last one frame.

use crate::geometry::{Color, Rect, View};
use crate::nodes::{ColorRect, Label};
use crate::render::DrawCall;
use crate::tree::{Blueprint, Build, Tree};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;
use std::fmt::Display;

/// In logical pixels.
const LINE_WIDTH: f32 = 1.5;
const FONT_SIZE: f32 = 14.0;
const MARGIN: f32 = 8.0;
const CIRCLE_SIDES: u8 = 32;

/// Marks that are drawn over the scene for one frame, and what the last frame's draw calls were.
///
/// Points are in the world, as the main camera sees it. Lines and letters keep their size on the
/// screen at any zoom. What a fixed step marks lasts until the next fixed step.
///
/// ```
/// # use nucifera::prelude::*;
/// # fn mark(cx: &mut Ctx<()>, ship: Id, aim: Vec2) {
/// cx.debug.rect(cx.tree.world_bounding_box(ship), Color::GREEN);
/// cx.debug.line(cx.tree[ship].position, aim, Color::RED);
/// cx.debug.print(format_args!("{} nodes", cx.tree.node_count()));
/// # }
/// ```
#[derive(Debug, Default)]
pub struct DebugMarks {
    marks: Vec<Mark>,
    /// The last fixed step's or, during one, the frame's.
    set_aside: Vec<Mark>,
    pub(super) draw_calls: Vec<DrawCall>,
}

#[derive(Debug)]
enum Mark {
    Line([Vec2; 2], Color),
    Text(Vec2, String, Color, Letter),
    Note(String, Letter),
}

/// A mark brings this along, so that a game which writes no text is built without fonts.
type Letter = fn(&str) -> Blueprint<Label>;

fn letter(text: &str) -> Blueprint<Label> {
    Label::new(text).font_size(FONT_SIZE).outline(1.5, Color::BLACK).into_blueprint()
}

impl DebugMarks {
    /// Draws a line.
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: Color) {
        self.marks.push(Mark::Line([from.into(), to.into()], color));
    }

    /// Draws a closed outline through these corners.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) {
        for (&from, &to) in corners.last().into_iter().chain(corners).zip(corners) {
            self.line(from, to, color);
        }
    }

    /// Draws a rectangle's outline.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.polygon(&rect.corners(), color);
    }

    /// Draws a circle's outline.
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) {
        let (center, step) = (center.into(), TAU / f32::from(CIRCLE_SIDES));
        let corner = |index: usize| center + radius * Vec2::from_angle(step * index as f32);
        self.polygon(&std::array::from_fn::<_, { CIRCLE_SIDES as usize }, _>(corner), color);
    }

    /// Writes text with its middle at a point.
    pub fn text(&mut self, at: impl Into<Vec2>, text: impl Display, color: Color) {
        self.marks.push(Mark::Text(at.into(), text.to_string(), color, letter));
    }

    /// Adds a line of text to those in the window's top-left corner.
    pub fn print(&mut self, text: impl Display) {
        self.marks.push(Mark::Note(text.to_string(), letter));
    }

    /// The last frame's draw calls, each with why it could not join the one before. They are not
    /// replayed, so only show them.
    pub fn draw_calls(&self) -> &[DrawCall] {
        &self.draw_calls
    }

    pub(super) fn clear(&mut self) {
        self.marks.clear();
    }

    /// Changes between the frame's marks and the fixed step's.
    pub(super) fn trade(&mut self) {
        std::mem::swap(&mut self.marks, &mut self.set_aside);
    }

    pub(super) fn forget_scene(&mut self) {
        self.set_aside.clear();
        self.draw_calls.iter_mut().for_each(|call| call.node = None);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.set_aside.is_empty()
    }

    /// Makes `board` show the marks where they lie over `scene`.
    pub(super) fn chalk(&self, board: &mut Tree, scene: &Tree) {
        let view = View::new(scene.view().window_size(), scene.view().scale_factor());
        let place = |at: Vec2| view.convert_to_gl(scene.world_to_screen((at.x, at.y)));
        let (root, mut note_corner) = (board.root(), vec2(MARGIN, view.size().y - MARGIN));
        board.set_view(view);
        board.remove_children(root);
        for mark in self.set_aside.iter().chain(&self.marks) {
            match *mark {
                Mark::Line(ends, color) => {
                    let [from, to] = ends.map(place);
                    let line = ColorRect::new(from.distance(to), LINE_WIDTH, color);
                    let degrees = -(to - from).to_angle().to_degrees();
                    board.add(root, line.position(from.midpoint(to)).rotation(degrees));
                }
                Mark::Text(at, ref text, color, letter) => {
                    board.add(root, letter(text).position(place(at)).color(color));
                }
                Mark::Note(ref text, letter) => {
                    let note = board.add(root, letter(text).anchor(0.0, 1.0).position(note_corner));
                    note_corner.y -= board[note].content_size.y;
                }
            }
        }
        board.end_frame(0.0);
    }
}
