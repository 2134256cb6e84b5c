//! Sprite sheets and frame animation. Tap a frog to make it hop.
//!
//! The top left shows a sheet as it is packed, with a box around each frame's texels. Beside it are
//! the same frames as sprites show them: upright, and at their untrimmed size.

use nucifera::prelude::*;

const PANEL: Color = Color::hex(0x274b63);
const HIGHLIGHT: Color = Color::rgba(255, 255, 255, 28);

struct Pond {
    idle: Animation,
    hop: Animation,
    coin: Animation,
}

impl Scene for Pond {}

impl Pond {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        let frogs = cx.assets.sheet("frog.json")?;
        let coins = SpriteSheet::grid(cx.assets.texture("coin.png")?, Grid::new(48, 48))?;
        let pond = Self {
            idle: frogs.animation("idle")?,
            hop: frogs.animation("hop")?.with_cue(2, "top"),
            coin: coins.animation_by_prefix("")?.with_frame_time(0.06).looping(),
        };
        show_packing(&mut cx.tree, &frogs);

        let root = cx.tree.root();
        let bank = ColorRect::new(960.0, 50.0, Color::hex(0x2f7d5b));
        cx.tree.add(root, bank.anchor(0.0, 0.0));
        for place in 0..5 {
            let frog = Sprite::new(frogs.frame("sit")?).flip_x(place > 2);
            let frog = frog.at(160.0 + 160.0 * place as f32, 44.0).hit_area(HitArea::OpaquePixels);
            let frog = cx.tree.add(root, frog);
            cx.on_tap(frog, |pond, cx, tap| pond.start_hopping(cx, tap.node, 0.0));
            pond.start_hopping(cx, frog, 0.17 * place as f32);
        }
        Ok(pond)
    }

    fn start_hopping(&self, cx: &mut Ctx<Self>, frog: Id<Sprite>, after: f32) {
        let routine = animate(&self.hop).then(animate(&self.idle).repeat(2)).repeat_forever();
        cx.stop(frog);
        cx.run(frog, delay(after).then(routine)).on_cue(move |pond, cx, _| pond.win_coin(cx, frog));
    }

    fn win_coin(&self, cx: &mut Ctx<Self>, frog: Id<Sprite>) {
        let coin = cx.tree.add(frog, Sprite::new(&self.coin.frames()[0].frame).at(60.0, 180.0));
        cx.run(coin, animate(&self.coin));
        let rise = move_by(0.6, (0.0, 50.0)).ease(Easing::QUAD_OUT);
        cx.run(coin, sequence([rise, fade_out(0.5), remove_self()]));
    }
}

fn show_packing(tree: &mut Tree, sheet: &SpriteSheet) {
    let (root, texture) = (tree.root(), &sheet.textures()[0]);
    let packed = add_box(tree, root, Rect::from_center(vec2(140.0, 470.0), texture.size()), PANEL);
    for (place, (_, frame)) in sheet.frames().enumerate() {
        let texels = frame.texture_rect();
        let y_up = |texel: Vec2| vec2(texel.x, texture.size().y - texel.y);
        let rect = Rect::from_corners(y_up(texels.min + 1.0), y_up(texels.max - 1.0));
        add_box(tree, packed, rect, HIGHLIGHT);

        let middle = vec2(346.0 + 132.0 * place as f32, 470.0);
        let whole = add_box(tree, root, Rect::from_center(middle, frame.size()), PANEL);
        add_box(tree, whole, frame.trimmed_rect(), HIGHLIGHT);
        tree.add(whole, Sprite::new(frame).anchor(0.0, 0.0));
    }
    tree.add(packed, Sprite::new(texture).anchor(0.0, 0.0));
}

fn add_box(tree: &mut Tree, parent: Id, rect: Rect, color: Color) -> Id {
    let shape = ColorRect::new(rect.size().x, rect.size().y, color);
    tree.add(parent, shape.position(rect.center())).untyped()
}

fn main() -> Result<()> {
    App::new("Sheets").design_size(960.0, 640.0).background(Color::hex(0x1b3448)).run(Pond::new)
}
