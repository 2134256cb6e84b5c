//! What a label can do. Scroll to zoom, and the text stays sharp.

use nucifera::prelude::*;

const NAVY: Color = Color::hex(0x14213d);
const PANEL: Color = Color::hex(0x233559);
const MUTED: Color = Color::hex(0x8fa3c7);
const GOLD: Color = Color::hex(0xffc145);
const CORAL: Color = Color::hex(0xff6b6c);
const MINT: Color = Color::hex(0x7ae7c7);

const STORY: &str = "The crab had counted every coconut on the island twice, and got two answers.";

struct Showcase {
    clock: Id<Label>,
    seconds: f32,
}

impl Showcase {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        let (root, tree) = (cx.tree.root(), &mut cx.tree);
        let title = Label::new("Labels").font_size(64.0).bold();
        let title = title.outline(3.0, Color::hex(0x7a2e0e)).shadow((0.0, -5.0), Color::BLACK);
        tree.add(root, title.color(GOLD).at(480.0, 575.0));

        let boxed = |text: &str| Label::new(text).font_size(18.0).dimensions(256.0, 106.0);
        let centered =
            |text| boxed(text).align(Align::Center).vertical_align(VerticalAlign::Center);
        let spans = boxed("You found ")
            .span(Span::new("120 gold").color(GOLD).bold())
            .span(Span::new(" and a "))
            .span(Span::new("rusty").strikethrough())
            .span(Span::new(" shiny").italic().color(MINT))
            .span(Span::new(" SWORD").font_size(26.0).color(CORAL))
            .span(Span::new(". "))
            .span(Span::new("Take all").underline());
        let cards = [
            ("Wrapped", boxed(STORY)),
            ("Centred", centered(STORY)),
            ("Shrunk to fit", boxed(&[STORY; 3].join(" ")).shrink_to_fit()),
            ("Spans", spans),
            (
                "Installed fonts fill in",
                centered("Привет, κόσμε! 你好，世界\nمرحبا بالعالم 123\n🥥 🦀 🌴 👩‍🚀 ❤️"),
            ),
            ("Never markup", centered("<b>[red]{0} &amp; \\n</b>")),
        ];
        for (index, (caption, label)) in (0_u8..).zip(cards) {
            let (x, y) =
                (180.0 + 300.0 * f32::from(index % 3), 420.0 - 180.0 * f32::from(index / 3));
            let card = tree.add(root, ColorRect::new(280.0, 160.0, PANEL).at(x, y));
            let caption = Label::new(caption.to_uppercase()).font_size(12.0).letter_spacing(1.5);
            tree.add(card, caption.color(MUTED).anchor(0.0, 1.0).at(12.0, 150.0));
            tree.add(card, label.at(140.0, 68.0));
        }

        let clock = tree.add(root, Label::new("").font_size(32.0).anchor(0.0, 0.5).at(40.0, 80.0));
        let badge = Label::new("Any angle").font_size(32.0).outline(2.0, Color::WHITE);
        let badge = tree.add(root, badge.color(CORAL).rotation(-8.0).at(780.0, 80.0));
        cx.run(badge, rotate_by(1.5, 16.0).then(rotate_by(1.5, -16.0)).repeat_forever());
        Ok(Self { clock, seconds: 0.0 })
    }
}

impl Scene for Showcase {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        let camera = cx.tree.camera_mut();
        camera.zoom = (camera.zoom * 1.1_f32.powf(cx.input.wheel().y)).clamp(0.2, 200.0);
        self.seconds += dt;
        cx.tree.set_text(self.clock, format_args!("Time: {:.2} s", self.seconds));
    }
}

fn main() -> Result<()> {
    App::new("Text").design_size(960.0, 640.0).background(NAVY).run(Showcase::new)
}
