//! Scenes on a stack. Each button pushes a level with one transition, and Back pops it. In a
//! level, click the star to score; Pause lays a menu over it. The score outlives every scene.

use nucifera::prelude::*;

const TRANSITIONS: [(&str, Transition, Transition); 6] = [
    ("Fade", Transition::Fade(Color::WHITE), Transition::Fade(Color::BLACK)),
    ("Cross-fade", Transition::CrossFade, Transition::CrossFade),
    ("Slide", Transition::Slide(Direction::Left), Transition::Slide(Direction::Right)),
    ("Move in", Transition::MoveIn(Direction::Up), Transition::MoveIn(Direction::Down)),
    ("Zoom", Transition::Zoom, Transition::Zoom),
    ("Flip", Transition::Flip(Direction::Left), Transition::Flip(Direction::Down)),
];
const SECONDS: f32 = 0.8;

#[derive(Default)]
struct Score(u32);

fn main() -> Result<()> {
    App::new("Scenes").design_size(1280.0, 720.0).background(Color::hex(0x1d3557)).run(menu)
}

fn menu(cx: &mut Ctx<()>) -> Result<()> {
    cx.tree.add(cx.tree.root(), Label::new("Choose a way in").font_size(56.0).at(640.0, 580.0));
    for (index, (name, way_in, way_out)) in TRANSITIONS.into_iter().enumerate() {
        let at = (340.0 + 300.0 * (index % 3) as f32, 410.0 - 120.0 * (index / 3) as f32);
        button(cx, name, at, move |cx| {
            cx.push(move |cx| level(cx, way_out)).transition(way_in, SECONDS);
        });
    }
    show_score(cx, 140.0);
    Ok(())
}

fn level(cx: &mut Ctx<()>, way_out: Transition) -> Result<()> {
    let root = cx.tree.root();
    cx.tree.add(root, Sprite::new(cx.assets.texture("backdrop.png")?).at(640.0, 360.0));
    let star = Sprite::new(cx.assets.texture("star.png")?).color(Color::hex(0xffd05e));
    let star = cx.tree.add(root, star.at(300.0, 260.0).scale(1.4));
    let leap = jump_by(4.0, (680.0, 0.0), 220.0, 3).with(rotate_by(4.0, 720.0));
    cx.run(star, leap.clone().then(leap.reversed()).repeat_forever());
    cx.on_press(star, |_, cx, _| cx.shared.get_or_default::<Score>().0 += 1);

    show_score(cx, 660.0);
    button(cx, "Back", (160.0, 70.0), move |cx| _ = cx.pop().transition(way_out, SECONDS));
    button(cx, "Pause", (1120.0, 70.0), move |cx| {
        cx.push(pause).overlay().transition(Transition::CrossFade, 0.2);
    });
    Ok(())
}

fn pause(cx: &mut Ctx<()>) -> Result<()> {
    let root = cx.tree.root();
    cx.tree.add(root, ColorRect::new(1280.0, 720.0, Color::BLACK.with_alpha(170)).at(640.0, 360.0));
    cx.tree.add(root, Label::new("Paused").font_size(56.0).at(640.0, 500.0));
    button(cx, "Resume", (640.0, 380.0), |cx| _ = cx.pop());
    button(cx, "Give up", (640.0, 270.0), |cx| _ = cx.pop_to_root().fade(SECONDS));
    Ok(())
}

fn show_score(cx: &mut Ctx<()>, y: f32) {
    let label = cx.tree.add(cx.tree.root(), Label::new("").font_size(30.0).at(640.0, y));
    cx.on_update(label, move |_, cx, _| {
        let Score(score) = cx.shared.get_or_default();
        cx.tree.set_text(label, format!("Stars caught: {score}"));
    });
}

fn button(cx: &mut Ctx<()>, text: &str, (x, y): (f32, f32), act: impl Fn(&mut Ctx<()>) + 'static) {
    let face = Shape::rounded_rect(260.0, 84.0, 20.0).fill(Color::hex(0xe8604c));
    let face = cx.tree.add(cx.tree.root(), face.at(x, y).named(text));
    cx.tree.add(face, Label::new(text).font_size(30.0).at(130.0, 42.0));
    cx.on_hover_in(face, |_, cx, e| cx.tree[e.node].scale = Vec2::splat(1.05));
    cx.on_hover_out(face, |_, cx, e| cx.tree[e.node].scale = Vec2::ONE);
    cx.on_tap(face, move |_, cx, _| act(cx));
}
