use super::{Skin, Surface};
use crate::{Color, Ctx, Font, Gradient, Id, Label, Scene, Shape};
use std::fmt::Display;
use std::sync::Arc;

/// How widgets look. Change its fields to skin them with art.
///
/// A widget uses the nearest theme that was [given](Ctx::set_theme_of) to it or an ancestor, or
/// else [the game's](Ctx::set_theme), which starts as [`dark`](Self::dark).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// `None` is the default font.
    pub font: Option<Font>,
    /// In units.
    pub font_size: f32,
    /// The natural height of a button, toggle, slider or field. Their parts are in proportion.
    pub height: f32,
    /// The colour of most text.
    pub text: Color,
    /// The colour of a placeholder.
    pub dim_text: Color,
    /// The colour of text on a primary button or a selected row.
    pub accent_text: Color,
    /// The colour of a caret and, fainter, of selected text's background.
    pub accent: Color,
    /// A button's background.
    pub button: Skin,
    /// That of a [primary](super::Button::primary) button.
    pub primary_button: Skin,
    /// A text field's or a list's background.
    pub field: Skin,
    /// A slider's groove, and a toggle's while it is off.
    pub track: Skin,
    /// The filled part of a slider's groove, and a toggle's while it is on.
    pub fill: Skin,
    /// What slides along those.
    pub knob: Skin,
    /// The background of a list's row.
    pub row: Skin,
    /// That of the selected row.
    pub selected_row: Skin,
    /// A [`Panel`](super::Panel).
    pub panel: Surface,
    /// The thumb of a scroll bar.
    pub scroll_bar: Surface,
    /// Drawn around whatever has the focus.
    pub focus_ring: Surface,
}

/// A theme on a node, or in the game's shared state.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Themed(pub Arc<Theme>);

/// Tells widgets to look at their themes again.
pub(super) struct ThemeChanged;

const RADIUS: f32 = 10.0;
const ROUND: f32 = 1000.0;
pub(super) const RING_GAP: f32 = 3.0;

fn rounded(radius: f32) -> Shape {
    Shape::rounded_rect(1.0, 1.0, radius)
}

fn lighter(color: Color, amount: f32) -> Color {
    color.lerp(if amount > 0.0 { Color::WHITE } else { Color::BLACK }, amount.abs())
}

fn skin(shape: impl Fn(f32) -> Shape, [hovered, pressed]: [f32; 2]) -> Skin {
    let (hovered, pressed) = (Some(shape(hovered).into()), Some(shape(pressed).into()));
    Skin { hovered, pressed, ..Skin::new(shape(0.0)) }
}

fn is_light(color: Color) -> bool {
    3 * u32::from(color.r) + 6 * u32::from(color.g) + u32::from(color.b) > 1600
}

impl Theme {
    /// Light text on slate, with a blue accent.
    pub fn dark() -> Self {
        Self::new(Color::hex(0x1f2535), Color::hex(0x3b76f0))
    }

    /// Dark text on white, with a blue accent.
    pub fn light() -> Self {
        Self::new(Color::hex(0xf5f6fa), Color::hex(0x2f6bea))
    }

    /// A whole theme from the colour of its panels and that of what stands out on them.
    pub fn new(base: Color, accent: Color) -> Self {
        let ink_on = |color| Color::hex(if is_light(color) { 0x1b2030 } else { 0xf4f6fb });
        let text = ink_on(base);
        let toward_text = |amount| base.lerp(text.lerp(accent, 0.2), amount);
        let (raised, sunken, hover) = match is_light(base) {
            true => (Color::WHITE, Color::WHITE, -0.04),
            false => (toward_text(0.14), lighter(base, -0.35), 0.08),
        };
        let raised_skin = |color: Color, edge: Color, hover: f32| {
            let shape = |amount: f32| {
                let color = lighter(color, amount);
                let fill = Gradient::vertical(lighter(color, -0.07), lighter(color, 0.03));
                let edge = Gradient::vertical(lighter(edge, amount - 0.2), lighter(edge, amount));
                rounded(RADIUS).fill(fill).stroke(1.0, edge)
            };
            skin(shape, [hover, if is_light(color) { -0.12 } else { -0.26 }])
        };
        let flat = |color| move |amount| rounded(ROUND).fill(lighter(color, amount));
        let field = |amount| rounded(RADIUS).fill(sunken).stroke(1.0, toward_text(0.2 + amount));
        let knob = |halo: f32| match halo > 0.0 {
            true => rounded(ROUND).fill(Color::WHITE).stroke(halo, lighter(accent, 0.6)),
            false => rounded(ROUND).fill(Color::WHITE).stroke(1.0, Color::BLACK.with_alpha(50)),
        };
        let row = |alpha: f32| rounded(RADIUS - 4.0).fill(text.with_alpha(alpha as u8));
        let selected_row = |amount| rounded(RADIUS - 4.0).fill(lighter(accent, amount));
        Self {
            font: None,
            font_size: 20.0,
            height: 44.0,
            text,
            dim_text: toward_text(0.55),
            accent_text: ink_on(accent),
            accent,
            button: raised_skin(raised, toward_text(0.27), hover),
            primary_button: raised_skin(accent, lighter(accent, 0.2), 0.12),
            field: skin(field, [0.18, 0.18]),
            track: skin(flat(toward_text(0.24)), [hover, hover]),
            fill: skin(flat(accent), [0.12, 0.12]),
            knob: skin(knob, [2.0, 4.0]),
            row: skin(row, [18.0, 34.0]),
            selected_row: skin(selected_row, [0.08, -0.12]),
            panel: rounded(RADIUS + 6.0).fill(base).stroke(1.0, toward_text(0.14)).into(),
            scroll_bar: rounded(ROUND).fill(text.with_alpha(90)).into(),
            focus_ring: rounded(RADIUS + RING_GAP).stroke(2.0, lighter(accent, 0.35)).into(),
        }
    }

    /// A label in this theme's font and size.
    pub fn label(&self, text: impl Display) -> Label {
        let label = Label::new(text).font_size(self.font_size);
        self.font.iter().fold(label, |label, font| label.font(font.clone()))
    }

    /// The room between a widget's edge and its text.
    pub(super) fn padding(&self) -> f32 {
        0.3 * self.height
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::dark()
    }
}

/// # Themes
impl<S: Scene> Ctx<S> {
    /// Sets the game's theme, for this scene's widgets and those of every other.
    pub fn set_theme(&mut self, theme: Theme) {
        self.shared.insert(Themed(Arc::new(theme)));
        self.emit(ThemeChanged);
    }

    /// Sets the theme of one widget, or of all that are under a node.
    #[track_caller]
    pub fn set_theme_of<T>(&mut self, node: Id<T>, theme: Theme) {
        self.tree.insert_data(node, Themed(Arc::new(theme)));
        self.emit(ThemeChanged);
    }

    /// The theme that a widget at this node uses.
    #[track_caller]
    pub fn theme_of<T>(&mut self, node: Id<T>) -> Arc<Theme> {
        match self.tree.nearest_with_data::<Themed>(node) {
            Some(themed) => self.tree.data(themed).0.clone(),
            None => self.shared.get_or_default::<Themed>().0.clone(),
        }
    }
}
