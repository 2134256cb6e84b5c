//! Widgets and themes in scene files. Of all the widgets' code, only this looks inside the crate.

use super::focus::{Enrolled, FocusState, set_own_focusable};
use super::navigation::Navigator;
use super::theme::Themed;
use super::*;
use crate::assets::{Assets, Loader, Namer, Storable, written_as_it_is};
use crate::error::Cause;
use crate::prefab::Registry;
use crate::{Behaviour, Color, Font, NineSlice, Saveable, Shape, Sprite};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

/// Prefabs can hold widgets from the start. They are registered when a prefab first needs them, and
/// not as a game starts, so that a game with no prefabs does not carry every widget and a font.
impl Default for Registry {
    fn default() -> Self {
        static WITH_WIDGETS: LazyLock<Arc<Registry>> = LazyLock::new(|| {
            let mut assets = Assets::default();
            assets.set_registry(Registry::EMPTY);
            assets.register_widgets();
            assets.registry()
        });
        Self::clone(&WITH_WIDGETS)
    }
}

impl Assets {
    fn register_widgets(&mut self) {
        self.register_widget::<Button>("ui::Button");
        self.register_widget::<List>("ui::List");
        self.register_widget::<Menu>("ui::Menu");
        self.register_widget::<Panel>("ui::Panel");
        self.register_widget::<ScrollView>("ui::ScrollView");
        self.register_widget::<Slider>("ui::Slider");
        self.register_widget::<TextField>("ui::TextField");
        self.register_widget::<Toggle>("ui::Toggle");
        self.register_storable::<Themed>("ui::Theme", |tree, id, theme| {
            _ = tree.insert_data(id, theme.clone())
        });
        self.register_storable("ui::Focusable", set_own_focusable);
        self.leave_out_of_prefabs::<button::ButtonView>();
        self.leave_out_of_prefabs::<list::ListView>();
        self.leave_out_of_prefabs::<scroll::Viewport>();
        self.leave_out_of_prefabs::<slider::SliderView>();
        self.leave_out_of_prefabs::<text_field::FieldView>();
        self.leave_out_of_prefabs::<toggle::ToggleView>();
        self.leave_out_of_prefabs::<scroll::Scrolls>();
        self.leave_out_of_prefabs::<Enrolled>();
        self.leave_out_of_prefabs::<FocusState>();
        self.leave_out_of_prefabs::<Navigator>();
    }

    fn register_widget<W: Behaviour + Saveable + PartialEq>(&mut self, name: &'static str) {
        self.register_sparse::<W>(name, |tree, id, widget| _ = tree.attach(id, widget.0.clone()));
    }
}

written_as_it_is!(Focusable);

type Written<T> = <T as Storable>::Written;

#[derive(Serialize, Deserialize)]
pub(crate) enum WrittenSurface {
    Shape(Written<Shape>),
    NineSlice(Written<NineSlice>),
    Sprite(Written<Sprite>),
}

impl Storable for Surface {
    type Written = WrittenSurface;

    fn write(&self, namer: &Namer) -> Result<WrittenSurface, Cause> {
        Ok(match self {
            Self::Shape(shape) => WrittenSurface::Shape(shape.write(namer)?),
            Self::NineSlice(picture) => WrittenSurface::NineSlice(picture.write(namer)?),
            Self::Sprite(picture) => WrittenSurface::Sprite(picture.write(namer)?),
        })
    }

    fn read(written: WrittenSurface, loader: &Loader) -> Result<Self, Cause> {
        Ok(match written {
            WrittenSurface::Shape(shape) => Shape::read(shape, loader)?.into(),
            WrittenSurface::NineSlice(picture) => NineSlice::read(picture, loader)?.into(),
            WrittenSurface::Sprite(picture) => Sprite::read(picture, loader)?.into(),
        })
    }
}

/// Makes a struct storable as those of its fields that differ from a base value's.
macro_rules! written_as_changes {
    ($kind:ident as $written:ident from $base:expr, $($field:ident: $type:ty,)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $written {
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<Written<$type>>,)*
        }

        impl Storable for $kind {
            type Written = $written;

            fn write(&self, namer: &Namer) -> Result<$written, Cause> {
                let (Self { $($field,)* }, base) = (self, $base);
                Ok($written { $($field: (*$field != base.$field).then(|| $field.write(namer)).transpose()?,)* })
            }

            fn read(written: $written, loader: &Loader) -> Result<Self, Cause> {
                let base = $base;
                Ok(Self { $($field: Option::read(written.$field, loader)?.unwrap_or(base.$field),)* })
            }
        }
    };
}

written_as_changes! {
    Skin as WrittenSkin from Skin::new(Shape::rect(1.0, 1.0)),
    normal: Surface,
    hovered: Option<Surface>,
    pressed: Option<Surface>,
    disabled: Option<Surface>,
}

written_as_changes! {
    Theme as WrittenTheme from Theme::dark(),
    font: Option<Font>,
    font_size: f32,
    height: f32,
    text: Color,
    dim_text: Color,
    accent_text: Color,
    accent: Color,
    button: Skin,
    primary_button: Skin,
    field: Skin,
    track: Skin,
    fill: Skin,
    knob: Skin,
    row: Skin,
    selected_row: Skin,
    panel: Surface,
    scroll_bar: Surface,
    focus_ring: Surface,
}

impl Storable for Themed {
    type Written = WrittenTheme;

    fn write(&self, namer: &Namer) -> Result<WrittenTheme, Cause> {
        self.0.write(namer)
    }

    fn read(written: WrittenTheme, loader: &Loader) -> Result<Self, Cause> {
        Ok(Self(Arc::new(Theme::read(written, loader)?)))
    }
}
