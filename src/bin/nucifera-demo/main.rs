//! An island of nested sprites to drag and turn, which shows how nodes and their spaces work.

mod island;
mod marks;
mod motion;
mod panels;

use marks::Marks;
use nucifera::prelude::*;
use panels::Readout;

const SIZE: Vec2 = vec2(1280.0, 720.0);

fn main() -> Result<()> {
    App::new("nucifera").design_size(SIZE.x, SIZE.y).run(Demo::new)
}

/// A point of a node, in that node's space. The root stands for the sea and the sky.
#[derive(Clone, Copy)]
struct Spot {
    node: Id,
    local: Vec2,
}

/// What keeps the spot on its node when that moves from under the pointer.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Held(PointerId),
    /// The wheel has turned, and the mouse has not left this point since.
    Turning(ScreenPoint),
}

struct Demo {
    spot: Spot,
    grip: Option<Grip>,
    marks: Marks,
    readout: Readout,
}

impl Demo {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        let frond = island::build(cx)?;
        cx.tree.camera_mut().limits = Some(Rect::from_corners(Vec2::ZERO, SIZE));

        // Every pointer event bubbles up to the root, so one set of handlers serves all.
        let root = cx.tree.root();
        cx.on_press(root, Self::grab);
        cx.on_drag(root, Self::drag);
        cx.on_release(root, |demo, _, e| _ = demo.grip.take_if(|grip| *grip == Grip::Held(e.id)));
        cx.on_wheel(root, Self::wheel);
        cx.on_pinch(root, |demo, cx, e| demo.twist(cx, e.pointer, e.rotation, e.scale));
        cx.on_key(root, |_, cx, e| {
            if e == (KeyEvent { key: Key::R, state: KeyState::Pressed }) {
                cx.replace(Self::new).transition(Transition::CrossFade, 0.4);
            }
        });

        let hud = cx.tree.add(root, Group.layer(Layer::Screen));
        let marks = Marks::new(&mut cx.tree, hud)?;
        panels::add_legend(&mut cx.tree, hud)?;
        let readout = Readout::new(&mut cx.tree, hud);
        Ok(Self {
            spot: Spot { node: frond, local: vec2(250.0, 90.0) },
            grip: None,
            marks,
            readout,
        })
    }

    fn aim(&mut self, tree: &Tree, pointer: ScreenPoint) {
        let point = tree.screen_to_world(pointer);
        let node = tree.pick(point).unwrap_or(tree.root());
        self.spot =
            Spot { node, local: tree.convert_to_node_space(node, point).unwrap_or_default() };
    }

    fn is_held(&self) -> bool {
        matches!(self.grip, Some(Grip::Held(_)))
    }

    fn grab(&mut self, cx: &mut Ctx<Self>, e: Pointer) {
        if e.id.is_primary() && !self.is_held() {
            self.aim(&cx.tree, e.screen);
            self.grip = Some(Grip::Held(e.id));
        }
    }

    fn drag(&mut self, cx: &mut Ctx<Self>, e: Pointer) {
        if self.grip == Some(Grip::Held(e.id)) {
            self.pull_to(&mut cx.tree, e.screen);
        }
    }

    /// Brings the spot under the pointer, by moving its node or else the camera.
    fn pull_to(&self, tree: &mut Tree, pointer: ScreenPoint) {
        let Spot { node, local } = self.spot;
        let gap = tree.screen_to_world(pointer) - tree.convert_to_world_space(node, local);
        if node == tree.root() {
            tree.camera_mut().position -= gap;
        } else {
            tree.translate_in_world(node, gap);
        }
    }

    fn wheel(&mut self, cx: &mut Ctx<Self>, Wheel { pointer, lines, .. }: Wheel) {
        let turning = Some(Grip::Turning(pointer.screen));
        if !self.is_held() && self.grip != turning {
            self.aim(&cx.tree, pointer.screen);
            self.grip = turning;
        }
        self.twist(cx, pointer, -6.0 * lines.y, 1.1_f32.powf(lines.y));
    }

    /// Turns the spot's node, or else zooms the camera about the spot.
    fn twist(&mut self, cx: &mut Ctx<Self>, pointer: Pointer, degrees: f32, zoom: f32) {
        if self.spot.node == cx.tree.root() {
            let camera = cx.tree.camera_mut();
            camera.zoom = (camera.zoom * zoom).clamp(1.0, 3.0);
            self.pull_to(&mut cx.tree, pointer.screen);
        } else {
            cx.tree.rotate_in_world(self.spot.node, degrees);
        }
    }
}

impl Scene for Demo {
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        let pointer = cx.input.pointer();
        match (pointer, self.grip) {
            // Its parents go on moving, and must not take it out of the hand.
            (Some(pointer), Some(Grip::Held(_))) => self.pull_to(&mut cx.tree, pointer),
            (Some(pointer), grip) if grip != Some(Grip::Turning(pointer)) => {
                self.aim(&cx.tree, pointer);
                self.grip = None;
            }
            _ => {}
        }
        let Spot { node, local } = self.spot;
        let last_spot = cx.tree.world_to_screen(cx.tree.convert_to_world_space(node, local));
        let pointer = pointer.unwrap_or(last_spot);
        self.marks.show(&mut cx.tree, node, pointer);
        self.readout.show(&mut cx.tree, node, pointer);
    }
}
