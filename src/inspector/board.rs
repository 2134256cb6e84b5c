//! The inspector's panel.

use super::facts;
use super::marks::Marks;
use super::outline::Outline;
use super::timings::Timings;
use crate::callback::Callbacks;
use crate::prelude::*;
use crate::ui::Row;
use crate::{DrawCall, FrameStats, Miss};

/// In logical pixels.
const WIDTH: f32 = 310.0;
const PADDING: f32 = 8.0;
const INNER_WIDTH: f32 = WIDTH - 2.0 * PADDING;
const FONT_SIZE: f32 = 13.0;
const BASE: Color = Color::hex(0x1a1f2c);
/// Listing the children of a huge parent in every frame would slow the game.
const REFRESH_SECONDS: f32 = 0.25;
const DEEPEST_INDENT: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Nodes,
    DrawCalls,
}

pub(super) struct Board {
    /// The game's own tree, during the inspector's frame.
    pub game: Tree,
    pub stats: FrameStats,
    pub draw_calls: Vec<DrawCall>,
    pub timings: Timings,
    pub pointer: Option<ScreenPoint>,
    pub picked: Option<ScreenPoint>,
    pub is_paused: bool,
    pub wants_step: bool,
    pub is_picking: bool,
    pub tab: Tab,
    pub panel_pixels: Rect,
    scene: Option<u64>,
    selected: Option<Id>,
    verdict: String,
    outline: Outline,
    until_refresh: f32,
    is_on_left: bool,
    marks: Marks,
    parts: Parts,
}

struct Parts {
    panel: Id,
    pause: Id<Button>,
    pick: Id<Button>,
    tabs: [(Tab, Id<Button>); 2],
    summary: Id<Label>,
    list: Id<List>,
    title: Id<Label>,
    properties: Table,
    pointer: Table,
    verdict: Id<Label>,
}

/// Names beside their values.
struct Table([Id<Label>; 2]);

fn text(width: f32) -> Label {
    Label::new("").font_size(FONT_SIZE).line_height(0.92).wrap(width)
}

impl Table {
    fn new(tree: &mut Tree, parent: Id, name: &str) -> Self {
        const NAMES: f32 = 96.0;
        let row = tree.add(parent, Stack::row().justify_y(Justify::Start));
        let names = tree.add(row, text(NAMES).color(Color::hex(0x93a0bd)));
        Self([names, tree.add(row, text(INNER_WIDTH - NAMES).shrink_to_fit().named(name))])
    }

    fn show(&self, tree: &mut Tree, rows: Vec<(&str, String)>) {
        let (names, values): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        tree.set_text(self.0[0], names.join("\n"));
        tree.set_text(self.0[1], values.join("\n"));
    }
}

impl Board {
    pub fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        let mut theme = Theme::new(BASE, Color::hex(0x3b76f0));
        (theme.font_size, theme.height) = (FONT_SIZE, 26.0);
        cx.set_theme(theme);
        let marks = Marks::new(&mut cx.tree);
        let column = Stack::column().gap(6.0).padding(PADDING).justify_y(Justify::Start);
        let panel = ColorRect::new(WIDTH, 0.0, BASE).stack(column).named("panel");
        let panel = cx.tree.add(cx.tree.root(), panel.place(Self::dock(false))).untyped();
        let row = || Stack::row().gap(4.0).place(Place::new().width(1.0));
        let button = |cx: &mut Ctx<Self>, row: Id, name: &str, click: fn(&mut Self)| {
            let share = Place::new().grow(1.0);
            let button = cx.tree.add(row, Button::new(name).named(name).place(share));
            cx.on_click(button, move |board, _| click(board));
            button
        };

        let controls = cx.tree.add(panel, row()).untyped();
        let pause = button(cx, controls, "Pause", |board| board.is_paused ^= true);
        button(cx, controls, "Step", |board| (board.is_paused, board.wants_step) = (true, true));
        let pick = button(cx, controls, "Pick", |board| board.is_picking ^= true);
        button(cx, controls, "Move", |board| board.is_on_left ^= true);
        let timings = Timings::new(&mut cx.tree, panel, INNER_WIDTH);
        let summary = cx.tree.add(panel, text(INNER_WIDTH).named("summary"));
        let tabs = cx.tree.add(panel, row()).untyped();
        let tabs = [
            (Tab::Nodes, button(cx, tabs, "Nodes", |board| board.open(Tab::Nodes))),
            (Tab::DrawCalls, button(cx, tabs, "Draw calls", |board| board.open(Tab::DrawCalls))),
        ];
        let room = Place::new().width(1.0).grow(1.0);
        let list = cx.tree.add(
            panel,
            List::new(0).row_height(20.0).size(INNER_WIDTH, 44.0).place(room).named("list"),
        );
        cx.on_row(list, Self::fill_row);
        cx.on_row_chosen(list, Self::choose_row);
        let title = cx.tree.add(panel, text(INNER_WIDTH).bold().named("title"));
        let properties = Table::new(&mut cx.tree, panel, "properties");
        let pointer = Table::new(&mut cx.tree, panel, "pointer");
        let verdict = text(INNER_WIDTH).color(Color::hex(0xffd166)).named("verdict");
        let verdict = cx.tree.add(panel, verdict);
        let parts =
            Parts { panel, pause, pick, tabs, summary, list, title, properties, pointer, verdict };
        Ok(Self {
            game: Tree::new(),
            stats: FrameStats::default(),
            draw_calls: Vec::new(),
            timings,
            pointer: None,
            picked: None,
            is_paused: false,
            wants_step: false,
            is_picking: false,
            tab: Tab::Nodes,
            panel_pixels: Rect::default(),
            scene: None,
            selected: None,
            verdict: String::new(),
            outline: Outline::default(),
            until_refresh: 0.0,
            is_on_left: false,
            marks,
            parts,
        })
    }

    fn dock(is_on_left: bool) -> Place {
        Place::align(if is_on_left { 0.0 } else { 1.0 }, 0.0).height(1.0)
    }

    fn open(&mut self, tab: Tab) {
        (self.tab, self.until_refresh) = (tab, 0.0);
    }

    /// Handles mean nothing in another scene's tree.
    pub fn follow_scene(&mut self, scene: u64) {
        if self.scene.replace(scene) != Some(scene) {
            (self.selected, self.outline, self.until_refresh) = Default::default();
        }
    }

    pub fn explain_press(&mut self, game: &Tree, callbacks: &Callbacks, at: Option<ScreenPoint>) {
        self.verdict = match (self.selected, at) {
            (None, _) => "Choose a node in the list, or with Pick.".into(),
            (_, None) => "Press in the game to see if that reaches it.".into(),
            (Some(node), Some(at)) => match Miss::find(game, callbacks, node, at) {
                Some(miss) => format!("The last press misses: {}.", miss.explain(game, node)),
                None => "The last press reaches it.".into(),
            },
        };
    }

    fn fill_row(&mut self, cx: &mut Ctx<Self>, row: Row) {
        let text = match self.tab {
            Tab::Nodes => self.outline.rows.get(row.index).map(|&row| self.node_row(row)),
            Tab::DrawCalls => self.draw_calls.get(row.index).map(|call| {
                let node = call.node.map(|node| format!(", at {}", facts::title(&self.game, node)));
                format!("{}. {}{}", row.index + 1, call.cause, node.unwrap_or_default())
            }),
        };
        cx.tree.set_text(row.label, text.unwrap_or_default());
    }

    fn node_row(&self, (id, depth): (Id, usize)) -> String {
        let (indent, title) =
            ("   ".repeat(depth.min(DEEPEST_INDENT)), facts::title(&self.game, id));
        match if self.game.contains(id) { self.game.child_count(id) } else { 0 } {
            0 => format!("{indent}·  {title}"),
            _ if self.outline.is_open(id) => format!("{indent}– {title}"),
            children => format!("{indent}+ {title} ({children})"),
        }
    }

    fn choose_row(&mut self, _: &mut Ctx<Self>, index: usize) {
        self.selected = match self.tab {
            Tab::Nodes => self.outline.rows.get(index).map(|row| row.0),
            Tab::DrawCalls => self.draw_calls.get(index).and_then(|call| call.node),
        };
        if let (Tab::Nodes, Some(id)) = (self.tab, self.selected) {
            self.outline.toggle(id);
            self.until_refresh = 0.0;
        }
    }

    /// Picking the same place again goes one node deeper.
    fn pick(&mut self, at: ScreenPoint) {
        let hits: Vec<_> = self.game.hits_on_screen(at).into_iter().map(|hit| hit.node).collect();
        let under = hits.iter().position(|&hit| Some(hit) == self.selected).map_or(0, |at| at + 1);
        self.selected = hits.get(under).or(hits.first()).copied();
        self.selected.into_iter().for_each(|id| self.outline.reveal(&self.game, id));
        self.is_picking = false;
        self.open(Tab::Nodes);
    }

    fn refresh_list(&mut self, tree: &mut Tree) {
        let list = tree.data_mut(self.parts.list);
        (list.len, list.selected) = match self.tab {
            Tab::Nodes => {
                self.outline.refresh(&self.game);
                (self.outline.rows.len(), self.selected.and_then(|id| self.outline.row_of(id)))
            }
            Tab::DrawCalls => {
                let is_chosen = |call: &DrawCall| call.node.is_some() && call.node == self.selected;
                (self.draw_calls.len(), self.draw_calls.iter().position(is_chosen))
            }
        };
    }

    fn show_controls(&mut self, tree: &mut Tree) {
        let Parts { panel, pause, pick, tabs, .. } = self.parts;
        let tabs = tabs.map(|(tab, button)| (button, tab == self.tab));
        for (button, is_on) in
            tabs.into_iter().chain([(pause, self.is_paused), (pick, self.is_picking)])
        {
            if tree.data(button).primary != is_on {
                tree.data_mut(button).primary = is_on;
            }
        }
        tree.set_place(panel, Some(Self::dock(self.is_on_left)));
        tree.lay_out();
        self.panel_pixels = tree.view().pixels_of(tree.bounding_box(panel));
    }

    fn show_facts(&self, tree: &mut Tree) {
        let (Self { game, parts, selected, .. }, stats) = (self, self.stats);
        let summary = format!(
            "{}\n{} nodes, {} drawn; calls {}; textures {} MiB",
            self.timings.summary(),
            game.node_count(),
            stats.drawn,
            stats.batches,
            stats.texture_bytes.div_ceil(1 << 20),
        );
        tree.set_text(parts.summary, summary);
        tree.set_text(parts.title, selected.map(|id| facts::title(game, id)).unwrap_or_default());
        tree.set_text(parts.verdict, &self.verdict);
        let properties = selected.map(|id| facts::properties(game, id));
        parts.properties.show(tree, properties.unwrap_or_default());
        let pointer = self.pointer.map(|at| facts::pointer(game, at, *selected));
        parts.pointer.show(tree, pointer.unwrap_or_default());
        self.timings.show(tree);
        self.marks.show(tree, game, *selected);
    }
}

impl Scene for Board {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        if let Some(at) = self.picked.take() {
            self.pick(at);
        }
        self.selected = self.selected.filter(|&id| self.game.contains(id));
        self.until_refresh -= dt;
        if self.until_refresh <= 0.0 {
            self.until_refresh = REFRESH_SECONDS;
            self.refresh_list(&mut cx.tree);
        }
        self.show_facts(&mut cx.tree);
        self.show_controls(&mut cx.tree);
    }
}
