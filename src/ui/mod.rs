//! Widgets, built from the public API alone.
//!
//! A widget's type is its settings, as plain data on an ordinary node. Read them with
//! [`Tree::data`](crate::Tree::data) and change them with [`Tree::data_mut`](crate::Tree::data_mut).

// When the settings start, they give their node a second, private behaviour, the view, which holds
// the parts and follows the settings.
mod button;
mod control;
mod focus;
mod list;
mod menu;
mod navigation;
mod panel;
mod scroll;
mod skin;
mod slider;
mod text_field;
mod theme;
mod toggle;
mod written;

pub use button::{Button, Clicked};
pub use focus::{FocusChanged, Focusable, Keystroke, Modifiers, Navigate};
pub use list::{List, Row, RowChosen};
pub use menu::Menu;
pub use panel::Panel;
pub use scroll::{ScrollAxes, ScrollView};
pub use skin::{Skin, Surface};
pub use slider::{Slid, Slider};
pub use text_field::{Selection, Submitted, TextChanged, TextField};
pub use theme::Theme;
pub use toggle::{Toggle, Toggled};
