//! Turns fingers, the mouse, keys and gamepads into an [`Intent`].

use super::fox::Intent;
use nucifera::prelude::*;

const BUTTON_SIDE: f32 = 80.0;
/// A pointer on an arrow jumps by sliding this far above its middle.
const SLIDE_TO_JUMP: f32 = 90.0;
/// The fox rests this near the mouse, and runs its fastest at twice the distance.
const REST_DISTANCE: f32 = 48.0;

#[derive(Clone, Copy, PartialEq)]
enum Device {
    /// The buttons on the screen.
    Pad,
    /// The fox runs after the mouse, and a click jumps.
    Mouse,
    /// Keys or a gamepad.
    Buttons,
}

/// What one finger or mouse button is asking for.
struct Hold {
    pointer: PointerId,
    /// The side of the arrows that it is on, if it began on them.
    run: Option<f32>,
    jumps: bool,
}

pub struct Controls {
    device: Device,
    holds: Vec<Hold>,
    pad: Id,
    arrows: Id,
    /// Left, right and jump.
    buttons: [Id<Shape>; 3],
}

impl Controls {
    pub fn new<S: Scene>(cx: &mut Ctx<S>, screen: Id) -> Self {
        let bindings = &mut cx.input.bindings;
        bindings.add("move", Binding::ARROWS).add("move", Binding::WASD);
        bindings.add("move", Binding::DPAD).add("move", Binding::Stick(Side::Left));
        bindings.add("jump", Key::Space).add("jump", Key::Up).add("jump", Key::W);
        bindings.add("jump", GamepadButton::South);

        let tree = &mut cx.tree;
        let pad = tree.add(screen, Group.place(Place::fill().margin(16.0))).untyped();
        let arrows = tree.add(pad, Stack::row().gap(10.0).place(Place::align(0.0, 0.0))).untyped();
        let corner = tree.add(pad, Stack::row().place(Place::align(1.0, 0.0))).untyped();
        let buttons = [("Left", arrows, -90.0), ("Right", arrows, 90.0), ("Jump", corner, 0.0)];
        let buttons = buttons.map(|(name, parent, angle)| add_button(tree, parent, name, angle));
        Self { device: Device::Pad, holds: Vec::new(), pad, arrows, buttons }
    }

    pub fn touch<S: Scene>(&mut self, cx: &mut Ctx<S>, touch: Touch) -> Claim {
        if touch.phase == Phase::Began {
            self.begin(&cx.tree, touch);
        }
        if matches!(touch.phase, Phase::Ended | Phase::Cancelled) {
            self.holds.retain(|hold| hold.pointer != touch.id);
        } else if let Some(hold) = self.holds.iter_mut().find(|hold| hold.pointer == touch.id)
            && hold.run.is_some()
            && let Some(at) = cx.tree.convert_touch_to_node_space(self.arrows, touch)
        {
            let from_middle = at - cx.tree[self.arrows].content_size / 2.0;
            (hold.run, hold.jumps) = (Some(from_middle.x.signum()), from_middle.y > SLIDE_TO_JUMP);
        }

        let run = self.holds.iter().rev().find_map(|hold| hold.run).unwrap_or(0.0);
        let jumps = self.holds.iter().any(|hold| hold.jumps);
        cx.input.drive("move", (run, 0.0));
        cx.input.drive_button("jump", jumps);
        for (button, is_down) in self.buttons.into_iter().zip([run < 0.0, run > 0.0, jumps]) {
            cx.tree[button].color = if is_down { Color::hex(0xffc04a) } else { Color::WHITE };
        }
        Claim::Swallow
    }

    /// A thumb cannot see where it lands, so each half of the screen counts as its buttons. The mouse
    /// has to hit one.
    fn begin(&mut self, tree: &Tree, touch: Touch) {
        let is_on = |button| self.device == Device::Pad && tree.hits(button, touch.world);
        let is_finger = matches!(touch.id, PointerId::Finger(_));
        let is_pad = is_finger || self.buttons.into_iter().any(is_on);
        let runs = is_pad && touch.gl.x < tree.view().center().x;
        self.device = if is_pad { Device::Pad } else { Device::Mouse };
        self.holds.push(Hold { pointer: touch.id, run: runs.then_some(0.0), jumps: !runs });
    }

    /// Stops the fox from chasing a mouse that has been away in a menu.
    pub fn forget_mouse(&mut self) {
        if self.device == Device::Mouse {
            self.device = Device::Pad;
        }
    }

    pub fn intent<S: Scene>(&mut self, cx: &mut Ctx<S>, fox: Vec2) -> Intent {
        let (push, holds_jump) = (cx.input.vector("move"), cx.input.is_held("jump"));
        if self.holds.is_empty() && (push != Vec2::ZERO || holds_jump) {
            self.device = Device::Buttons;
        }
        let opacity = &mut cx.tree[self.pad].opacity;
        *opacity += (f32::from(self.device == Device::Pad) - *opacity).clamp(-0.1, 0.1);

        let run = match cx.input.mouse().filter(|_| self.device == Device::Mouse) {
            Some(mouse) => {
                let gap = (cx.tree.screen_to_world(mouse).x - fox.x) / REST_DISTANCE;
                gap - gap.clamp(-1.0, 1.0)
            }
            // A diagonal, as when Up is held to jump, must not slow the fox.
            None => push.x * 1.5,
        };
        Intent {
            run: run.clamp(-1.0, 1.0),
            starts_jump: cx.input.just_pressed("jump"),
            holds_jump,
            drops: push.y < -0.6,
        }
    }
}

/// Its arrow points `angle` degrees clockwise from up.
fn add_button(tree: &mut Tree, parent: Id, name: &str, angle: f32) -> Id<Shape> {
    let disc = Shape::circle(BUTTON_SIDE / 2.0).fill(Color::WHITE.with_alpha(45));
    let button = tree.add(parent, disc.stroke(2.0, Color::WHITE.with_alpha(150)).named(name));
    let arrow = Shape::polyline([(-14.0, -6.0), (0.0, 8.0), (14.0, -6.0)]);
    let arrow = arrow.stroke(7.0, Color::WHITE).cap(LineCap::Round).join(LineJoin::Round);
    tree.add(button, arrow.position(Vec2::splat(BUTTON_SIDE / 2.0)).rotation(angle));
    button
}
