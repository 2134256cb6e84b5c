//! Every widget, laid out to fit a window of any shape. Tab and the arrow keys move the focus.

use nucifera::prelude::*;

const PLAYERS: usize = 100_000;

struct Gallery {
    status: Id<Label>,
    /// Labels are not widgets, so they are recoloured by hand.
    labels: Vec<Id<Label>>,
}

impl Scene for Gallery {}

impl Gallery {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        let page = cx.tree.add(cx.tree.root(), ScrollView::vertical().place(Place::fill()));
        let column = cx.tree.add(page, Stack::column().gap(12.0).padding(24.0));
        let status = cx.tree.add(column, Label::new("Widgets").font_size(28.0));
        let cards =
            cx.tree.add(column, Stack::row().place(Place::new().width(1.0).max_width(900.0)));
        cx.on_resize(page, move |_, cx, size| {
            let grid = Stack::grid(if size.x > 620.0 { 2 } else { 1 }).gap(16.0);
            cx.tree.set_stack(cards, grid.justify_x(Justify::Stretch).justify_y(Justify::Stretch));
        });

        let mut gallery = Self { status, labels: vec![status] };
        gallery.add_menu(cx, cards);
        gallery.add_options(cx, cards);
        gallery.add_levels(cx, cards);
        gallery.add_scores(cx, cards);
        gallery.set_light(cx, false);
        Ok(gallery)
    }

    fn card(&mut self, cx: &mut Ctx<Self>, cards: Id<Stack>, title: &str) -> Id<Panel> {
        let stack = Stack::column().gap(12.0).padding(18.0).justify_y(Justify::Start);
        let card = cx.tree.add(cards, Panel.stack(stack.justify_x(Justify::Stretch)));
        self.labels.push(cx.tree.add(card, Label::new(title).font_size(18.0).opacity(0.6)));
        card
    }

    fn add_menu(&mut self, cx: &mut Ctx<Self>, cards: Id<Stack>) {
        let card = self.card(cx, cards, "Menu");
        let menu = cx.tree.add(card, Menu::new());
        let play = cx.tree.add(menu, Button::new("Play").primary());
        cx.on_click(play, |gallery, cx| gallery.say(cx, "Playing"));
        cx.tree.add(menu, Button::new("Continue").disabled());
        cx.add_button(menu, "Credits", |gallery, cx| gallery.say(cx, "Made with nucifera"));
        cx.add_button(menu, "Quit", |_, cx| cx.quit());
        cx.focus(play);
    }

    fn add_options(&mut self, cx: &mut Ctx<Self>, cards: Id<Stack>) {
        let card = self.card(cx, cards, "Options");
        let light = cx.tree.add(card, Toggle::new("Light theme", false));
        cx.on_toggle(light, Self::set_light);
        let sound = cx.tree.add(card, Toggle::new("Sound", true));
        let volume = cx.tree.add(card, Slider::new(0.0..=100.0, 60.0).step(1.0));
        cx.on_toggle(sound, move |_, cx, is_on| cx.tree.data_mut(volume).enabled = is_on);
        cx.on_slide(volume, |gallery, cx, value| gallery.say(cx, format!("Volume {value}")));
        let name = cx.tree.add(card, TextField::new("").placeholder("Your name").size(200.0, 0.0));
        cx.on_submit(name, |gallery, cx, name| gallery.say(cx, format!("Hello, {name}")));
    }

    fn add_levels(&mut self, cx: &mut Ctx<Self>, cards: Id<Stack>) {
        let card = self.card(cx, cards, "Scroll view");
        let view = cx.tree.add(card, ScrollView::vertical().size(200.0, 212.0));
        let grid = Stack::grid(4).gap(8.0).padding((14.0, 4.0)).justify_x(Justify::Stretch);
        let grid = cx.tree.add(view, grid);
        for level in 1..=60 {
            let say =
                move |gallery: &mut Self, cx: &mut _| gallery.say(cx, format!("Level {level}"));
            cx.add_button(grid, &level.to_string(), say);
        }
    }

    fn add_scores(&mut self, cx: &mut Ctx<Self>, cards: Id<Stack>) {
        let card = self.card(cx, cards, "100,000 rows");
        let list = cx.tree.add(card, List::new(PLAYERS).row_height(36.0).size(200.0, 212.0));
        cx.tree.data_mut(list).selected = Some(1);
        cx.on_row(list, |_, cx, row| {
            cx.tree.set_text(row.label, format_args!("Player {}", row.index + 1))
        });
        cx.on_row_chosen(list, |gallery, cx, index| {
            gallery.say(cx, format!("Player {}", index + 1))
        });
    }

    fn say(&self, cx: &mut Ctx<Self>, text: impl std::fmt::Display) {
        cx.tree.set_text(self.status, text);
    }

    fn set_light(&mut self, cx: &mut Ctx<Self>, is_light: bool) {
        let theme = if is_light { Theme::light() } else { Theme::dark() };
        cx.background = Color::hex(if is_light { 0xdfe3ec } else { 0x12161f });
        self.labels.iter().for_each(|&label| cx.tree[label].color = theme.text);
        cx.set_theme(theme);
    }
}

fn main() -> Result<()> {
    let app = App::new("Widgets").design_size(420.0, 700.0).policy(ResolutionPolicy::Expand);
    app.size(900, 700).run(Gallery::new)
}
