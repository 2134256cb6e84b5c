use super::control::{Control, View, follow, take_drags, take_pointer, widget};
use super::scroll::is_in_scroll_view;
use super::skin::{add_blank, put};
use super::{Focusable, Keystroke, Navigate, Theme};
use crate::{Behaviour, CallbackId, Ctx, Direction, Id, Key, Pointer, Scene, Tree};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// These are in the theme's heights.
const NATURAL_WIDTH: f32 = 5.0;
const KNOB: f32 = 0.5;
const GROOVE: f32 = 0.14;
/// How many key presses cross a slider that has no step.
const KEY_STEPS: f32 = 20.0;

/// A knob that is dragged along a groove, or moved by the left and right keys, to choose a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Slider {
    /// Setting it sends no [`Slid`]. One outside the range is shown at the nearer end.
    pub value: f32,
    /// The value at the left end.
    pub min: f32,
    /// The value at the right end.
    pub max: f32,
    /// If positive, the player can choose only the ends and multiples of this from `min`.
    pub step: Option<f32>,
    /// As a [button's](super::Button::enabled).
    pub enabled: bool,
}

/// [Sent](Ctx::send) from a [`Slider`] each time that the player changes its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slid {
    /// Which one.
    pub slider: Id<Slider>,
    /// Its new value.
    pub value: f32,
}

impl Default for Slider {
    fn default() -> Self {
        Self::new(0.0..=1.0, 0.0)
    }
}

impl Slider {
    /// An enabled slider over `range`.
    pub fn new(range: RangeInclusive<f32>, value: f32) -> Self {
        let (min, max) = range.into_inner();
        Self { value, min, max, step: None, enabled: true }
    }

    /// Sets the step.
    pub fn step(self, step: f32) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Disables it.
    pub fn disabled(self) -> Self {
        Self { enabled: false, ..self }
    }

    fn fraction(&self) -> f32 {
        let fraction = (self.value - self.min) / (self.max - self.min);
        if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }
    }

    fn real_step(&self) -> Option<f32> {
        self.step.filter(|step| *step > 0.0).map(|step| step.copysign(self.max - self.min))
    }

    fn value_at(&self, fraction: f32) -> f32 {
        let span = self.max - self.min;
        let along = span * fraction.max(0.0);
        let along = self.real_step().map_or(along, |step| (along / step).round() * step);
        if fraction >= 1.0 || along.abs() >= span.abs() { self.max } else { self.min + along }
    }
}

impl<S: Scene> Ctx<S> {
    /// Hears each new value that the player gives a [`Slider`].
    pub fn on_slide<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, f32) + 'static,
    ) -> CallbackId {
        self.on(node, move |scene, cx, e: &Slid| handler(scene, cx, e.value))
    }
}

widget!(Slider, SliderView);

pub(super) struct SliderView {
    control: Control<Slider>,
    track: Id,
    fill: Id,
    knob: Id,
}

impl Behaviour for SliderView {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = cx.this();
        follow(self, cx);
        take_pointer(cx);
        take_drags(cx, Self::point);
        cx.on_press(node, |view, cx, e| {
            // In a scroll view, a press may yet turn out to be a scroll.
            if view.control.is_held_by(e.id) && !is_in_scroll_view(&cx.tree, e.node.untyped()) {
                view.point(cx, e);
            }
        });
        cx.on_tap(node, |view, cx, e| {
            if view.control.accepts_tap() {
                view.point(cx, e);
            }
        });
        cx.on(node, |view, cx, command: &Navigate| {
            if let Navigate::Move(way @ (Direction::Left | Direction::Right)) = command {
                let slider = cx.tree.data(view.control.node);
                let step = slider.real_step().map(|step| step / (slider.max - slider.min));
                let to = slider.fraction() + way.to_vec2().x * step.unwrap_or(KEY_STEPS.recip());
                view.move_to(cx, to);
                cx.stop_propagation();
            }
        });
        cx.on(node, |view, cx, stroke: &Keystroke| {
            if let Key::Home | Key::End = stroke.key {
                view.move_to(cx, f32::from(stroke.key == Key::End));
                cx.stop_propagation();
            }
        });
    }
}

impl SliderView {
    /// The places of the knob's middle at the two ends.
    fn ends(&self, tree: &Tree, theme: &Theme) -> (f32, f32) {
        let inset = (KNOB * theme.height + theme.padding()) / 2.0;
        (inset, (tree[self.control.node].content_size.x - inset).max(inset))
    }

    fn point(&mut self, cx: &mut Ctx<Self>, e: Pointer<Self>) {
        let theme = cx.theme_of(e.node);
        let (left, right) = self.ends(&cx.tree, &theme);
        self.move_to(cx, (e.local.x - left) / (right - left));
    }

    fn move_to(&self, cx: &mut Ctx<Self>, fraction: f32) {
        let slider = self.control.node;
        let value = cx.tree.data(slider).value_at(fraction);
        if value.is_finite() && value != cx.tree.data(slider).value {
            cx.tree.data_mut(slider).value = value;
            cx.send(slider, Slid { slider, value });
        }
    }
}

impl View for SliderView {
    type Settings = Slider;

    fn new(tree: &mut Tree, node: Id<Slider>) -> Self {
        let [track, fill, knob] = [(); 3].map(|()| add_blank(tree, node));
        Self { control: Control::new(node), track, fill, knob }
    }

    fn control(&mut self) -> &mut Control<Slider> {
        &mut self.control
    }

    fn focusable(slider: &Slider) -> Focusable {
        slider.enabled.into()
    }

    fn restyle(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        cx.tree.set_natural_size(self.control.node, vec2(NATURAL_WIDTH, 1.0) * theme.height);
    }

    fn draw(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let (tree, node) = (&mut cx.tree, self.control.node);
        let (size, (left, right)) = (tree[node].content_size, self.ends(tree, theme));
        let knob = vec2(left + (right - left) * tree.data(node).fraction(), size.y / 2.0);
        let (inset, groove) = (theme.padding() / 2.0, GROOVE * theme.height);
        for (part, skin, center, size) in [
            (self.track, &theme.track, size / 2.0, vec2(size.x - 2.0 * inset, groove)),
            (
                self.fill,
                &theme.fill,
                knob.with_x((inset + knob.x) / 2.0),
                vec2(knob.x - inset, groove),
            ),
            (self.knob, &theme.knob, knob, Vec2::splat(KNOB * theme.height)),
        ] {
            skin.show(tree, part, self.control.state());
            put(tree, part, center, size);
        }
    }
}
