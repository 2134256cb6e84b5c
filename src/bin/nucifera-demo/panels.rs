//! The legend, and the pointer's coordinates in each space.

use crate::SIZE;
use crate::marks::{INK, anchor_ring, bounds_outline, content_outline};
use nucifera::Blueprint;
use nucifera::prelude::*;

const MARGIN: f32 = 12.0;
const FAINT: Color = Color::hex(0xa9c4e4);

fn panel(width: f32, height: f32) -> Blueprint<Shape> {
    Shape::rounded_rect(width, height, 10.0).fill(INK.with_alpha(215)).into_blueprint()
}

fn text(text: &str, x: f32, y: f32) -> Blueprint<Label> {
    Label::new(text).font_size(15.0).anchor(0.0, 0.5).at(x, y)
}

pub fn add_legend(tree: &mut Tree, hud: Id) -> Result<()> {
    let help = tree.add(hud, panel(440.0, 58.0).anchor(0.0, 1.0).at(MARGIN, SIZE.y - MARGIN));
    tree.add(help, text("Drag anything. Scroll or pinch to turn it about its anchor.", 14.0, 40.0));
    let camera = "On the sea or sky, zoom and drag the camera. R resets.";
    tree.add(help, text(camera, 14.0, 18.0).color(FAINT));

    let legend = tree.add(hud, panel(590.0, 36.0).anchor(0.0, 0.0).at(MARGIN, MARGIN));
    let swatch = |x| Rect::from_center(vec2(x, 18.0), vec2(22.0, 14.0)).corners();
    tree.add(legend, anchor_ring()?.at(24.0, 18.0));
    tree.add(legend, text("anchor", 44.0, 18.0));
    tree.add(legend, content_outline(swatch(128.0)));
    tree.add(legend, text("content rectangle", 148.0, 18.0));
    tree.add(legend, bounds_outline(swatch(308.0)));
    tree.add(legend, text("bounding box, in the parent's space", 328.0, 18.0));
    Ok(())
}

pub struct Readout {
    /// The labels for x and y, in each of the spaces.
    rows: [[Id<Label>; 2]; 4],
    path: Id<Label>,
}

impl Readout {
    const SPACES: [(&str, &str); 4] = [
        ("screen", "pixels, y down"),
        ("GL", "design units, y up"),
        ("world", "through the camera"),
        ("node", "from its own (0, 0)"),
    ];

    pub fn new(tree: &mut Tree, hud: Id) -> Self {
        let panel = tree.add(hud, panel(350.0, 118.0).anchor(1.0, 0.0).at(SIZE.x - MARGIN, MARGIN));
        let mut y = 100.0;
        let path = tree.add(panel, text("", 14.0, y).color(Color::hex(0xffd05e)));
        let rows = Self::SPACES.map(|(space, meaning)| {
            y -= 21.0;
            tree.add(panel, text(space, 14.0, y));
            tree.add(panel, text(meaning, 198.0, y).color(FAINT));
            [124.0, 182.0].map(|x| tree.add(panel, text("", x, y).anchor(1.0, 0.5)))
        });
        Self { rows, path }
    }

    pub fn show(&self, tree: &mut Tree, node: Id, pointer: ScreenPoint) {
        let points = [
            pointer.to_vec2(),
            tree.view().convert_to_gl(pointer),
            tree.screen_to_world(pointer).to_vec2(),
            tree.convert_touch_to_node_space(node, pointer).unwrap_or_default(),
        ];
        for ([x, y], point) in self.rows.into_iter().zip(points) {
            tree.set_text(x, format_args!("{:.1}", point.x));
            tree.set_text(y, format_args!("{:.1}", point.y));
        }
        let lineage = tree.ancestors(node).into_iter().rev().chain([node]);
        let names: Vec<_> = lineage.map(|node| tree.name(node).unwrap_or("root")).collect();
        tree.set_text(self.path, names.join(" / "));
    }
}
