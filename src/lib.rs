//! A 2D game runtime with cocos2d's node model.
//!
//! A [`Tree`] of nodes with anchors, content sizes and affine transforms feeds a wgpu sprite
//! batcher, and the same transforms, inverted, take the mouse and fingers back to nodes. A game is
//! a [`Scene`] of your own, lent a [`Ctx`]; [`App`] runs it in a window and [`Harness`] in a test.
//!
//! ```no_run
#![doc = include_str!("../examples/hello.rs")]
//! ```
//!
//! | Space | Type | Origin and axes | Unit |
//! |---|---|---|---|
//! | Screen | [`ScreenPoint`] | the window's top-left, y down | physical pixels |
//! | GL | `Vec2` | the design area's bottom-left, y up | design units |
//! | World | [`WorldPoint`] | GL seen through a [`Camera`]; at first the same | design units |
//! | Node | `Vec2` | the bottom-left of the node's content, y up | the node's own |
//!
//! Angles are clockwise degrees, times are seconds and opacity runs from 0 to 1.

#![deny(unsafe_code)]
#![warn(missing_docs)]

// Each module uses only those in the groups before its own.
mod error;
mod geometry;
mod memory;

mod assets;
mod atomic;
mod rng;

mod audio;
mod saved;

mod tree;

mod callback;
mod nodes;

mod stream;

mod prefab;

pub mod action;
mod input;
mod render;

mod director;

pub mod ui;

mod inspector;

mod harness;

mod app;

pub use action::{Action, ActionId, Easing, Timer};
pub use app::App;
#[cfg(target_os = "android")]
pub use app::start_on_android;
pub use assets::Sound;
pub use assets::SpriteFrame;
pub use assets::{Animation, AnimationFrame, Grid, Loops, Slice, SpriteSheet};
pub use assets::{
    AssetSource, Assets, Font, MAX_TEXTURE_SIDE, Manifest, Preload, Texture, TextureFilter,
};
pub use assets::{
    Burst, EffectFile, MAX_PARTICLES, Orbit, ParticleEffect, ParticlePicture, Placement, Varied,
    vary,
};
pub use assets::{Material, Shader, Uniform};
#[cfg(feature = "audio")]
pub use audio::Mix;
pub use audio::{Audio, SoundGroup, Voice, VoiceId};
pub use callback::CallbackId;
pub use director::{Behaviour, BuildBehaviour};
pub use director::{Ctx, Running, Scene, SceneChange, Script, Shared, Time, Transition};
pub use director::{Cursor, DebugMarks, MouseCapture, Window};
pub use error::{Error, Result};
pub use geometry::BlendFactor;
pub use geometry::{AffineExt, Color, Rect, ResolutionPolicy, ScreenPoint, View, WorldPoint};
pub use harness::{Aim, Harness};
pub use input::{Binding, Bindings, Control, Miss, Pressable, TextEvent};
pub use input::{
    Claim, Direction, Input, InputEvent, Key, KeyEvent, KeyState, MouseButton, Phase, Pinch,
    Pointer, PointerId, Swipe, Touch, Wheel,
};
pub use input::{GamepadButton, GamepadChange, GamepadEvent, GamepadId, Side};
pub use nodes::{Align, ColorRect, Group, Label, LetterBox, Span, Sprite, VerticalAlign};
pub use nodes::{BarDirection, NineSlice, ProgressKind, ProgressSprite, RepeatingSprite};
pub use nodes::{Emitter, MotionStreak, Particle};
pub use nodes::{FillRule, Gradient, Ink, LineCap, LineJoin, Mesh, MeshVertex, Shape, ShapePath};
pub use prefab::{Instance, MAX_PREFAB_NODES, Placing, Prefab, Saveable};
pub use render::{Backend, FrameStats, Renderer, Target};
pub use render::{BatchBreak, DrawCall};
pub use rng::Rng;
pub use saved::SavedGame;
pub use stream::{CellEvent, CellPlan, Stream};
pub use tree::{
    BlendMode, Blueprint, Build, Camera, CameraId, Follow, Hit, HitArea, Id, Keep, Layer,
    Lifecycle, Mask, Node, QueryFilter, RayHit, Tree,
};
pub use tree::{Clip, Filter, Readback, RenderTexture, TextureLost};
pub use tree::{Justify, Margins, Place, Stack};
pub use {glam, image, wgpu, winit};

/// Tile maps, from Tiled's files or built in code. [`TileMap`](map::TileMap) is the place to start.
pub mod map {
    pub use crate::assets::map::{
        Collision, Contact, ImageLayer, LayerContent, MapLayer, MapObject, MapText, MoveRules,
        Moved, ObjectLayer, ObjectShape, Orientation, Outline, Properties, Property, RenderOrder,
        Stagger, Tile, TileFrame, TileGrid, TileInfo, TileLayer, TileMap, Tileset, Tilesets,
    };
    pub use crate::nodes::TileSprite;
}

/// What most games need: `use nucifera::prelude::*`.
pub mod prelude {
    pub use crate::Prefab;
    pub use crate::action::*;
    pub use crate::map::{Collision, MoveRules, Tile, TileGrid, TileLayer, TileMap, Tileset};
    pub use crate::ui::{Button, List, Menu, Panel, ScrollView, Slider, TextField, Theme, Toggle};
    pub use crate::{
        AffineExt, Align, App, BlendMode, Build, CallbackId, Camera, CameraId, Claim, Color,
        ColorRect, Ctx, Direction, Error, Follow, Font, Group, Harness, HitArea, Id, InputEvent,
        Keep, Key, KeyEvent, KeyState, Label, Layer, Lifecycle, Manifest, Mask, MouseButton, Node,
        Phase, Pinch, Pointer, PointerId, Preload, QueryFilter, Rect, ResolutionPolicy, Result,
        Scene, ScreenPoint, Script, Span, Sprite, Swipe, Texture, TextureFilter, Touch, Transition,
        Tree, VerticalAlign, Wheel, WorldPoint,
    };
    pub use crate::{Animation, Grid, Loops, SpriteFrame, SpriteSheet};
    pub use crate::{BarDirection, NineSlice, ProgressSprite, RepeatingSprite};
    pub use crate::{Behaviour, BuildBehaviour, Justify, Margins, Place, Stack};
    pub use crate::{Binding, Bindings, Control, Cursor, MouseCapture, TextEvent};
    pub use crate::{
        Burst, Emitter, MotionStreak, Orbit, ParticleEffect, ParticlePicture, Placement, vary,
    };
    pub use crate::{CellEvent, CellPlan, SavedGame, Stream};
    pub use crate::{Clip, Filter, Material, RenderTexture, Shader, TextureLost};
    pub use crate::{FillRule, Gradient, LineCap, LineJoin, Mesh, MeshVertex, Shape, ShapePath};
    pub use crate::{GamepadButton, GamepadChange, GamepadEvent, GamepadId, Side};
    pub use crate::{Sound, SoundGroup, VoiceId};
    pub use glam::{Affine2, IVec2, Vec2, ivec2, vec2};
}

/// Compiles and runs the code in the README and the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($page:ident)*) => {$(
            #[doc = include_str!(concat!("../docs/", stringify!($page), ".md"))]
            mod $page {}
        )*};
    }

    #[doc = include_str!("../README.md")]
    mod readme {}

    pages!(nodes input actions scenes cameras drawing assets sheets text shapes testing);
    pages!(widgets debugging);
    pages!(sound window);
    pages!(particles maps effects);
    pages!(shipping);
    pages!(tutorial coordinates cocos2d);
    pages!(prefabs);
    pages!(saving streaming);
}
