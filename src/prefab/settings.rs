//! The properties and settings that any node can have, in the order in which files list them.

use super::clip::ClipSetting;
use super::field::{Field, Property, Setting, Size};
use super::spec::Spec;
use crate::assets::{Sparse, written_as_it_is};
use crate::geometry::BlendMode;
use crate::tree::{Basics, HitArea, Layer, Mask, Node};

written_as_it_is!(BlendMode, HitArea, Layer, Mask);

/// The place of `name` in [`SETTINGS`].
pub(super) const NAME: usize = 0;
/// And that of `anchor`.
pub(super) const ANCHOR: usize = 2;
/// And that of `clip`.
pub(super) const CLIP: usize = 17;

macro_rules! property {
    ($name:literal, $($field:ident).+) => {
        &Property {
            name: $name,
            get: |basics| basics.$($field).+,
            set: |basics, value| basics.$($field).+ = value,
        }
    };
}

/// To make a new setting saveable, give it a line here. Its type must be `Storable`, which
/// `written_as_it_is!` makes plain data. Then add it to `tests/prefabs/random_trees.rs` and to the
/// table in `docs/prefabs.md`. Names and defaults are part of the format, and never change.
pub(super) static SETTINGS: &[&dyn Field] = &[
    &Setting::<Option<String>> {
        name: "name",
        default: |_| None,
        get: |tree, id| tree.name(id).map(String::from),
        set: |tree, id, name| tree.set_name(id, name.as_deref()),
    },
    property!("position", node.position),
    property!("anchor", node.anchor),
    &Size,
    property!("scale", node.scale),
    property!("rotation", node.rotation),
    property!("rotation_split", node.rotation_split),
    property!("skew", node.skew),
    property!("color", node.color),
    property!("opacity", node.opacity),
    property!("visible", node.visible),
    property!("ignore_anchor", node.ignore_anchor),
    property!("cascade_opacity", node.cascade_opacity),
    property!("cascade_color", node.cascade_color),
    property!("z", z),
    property!("tag", tag),
    property!("mask", mask),
    &Setting {
        name: "clip",
        default: |_| None,
        get: |tree, id| tree.clip(id).map(|clip| ClipSetting::of(clip, tree)),
        set: |tree, id, clip| tree.set_clip(id, clip.as_ref().map(|clip| clip.with_stencil(id))),
    },
    &Setting {
        name: "global_z",
        default: |_| 0.0_f32,
        get: |tree, id| tree.global_z(id),
        set: |tree, id, z| tree.set_global_z(id, *z),
    },
    &Setting {
        name: "y_sorted",
        default: |_| false,
        get: |tree, id| tree.is_y_sorted(id),
        set: |tree, id, is_sorted| tree.set_y_sorted(id, *is_sorted),
    },
    &Setting {
        name: "blend",
        default: |_| BlendMode::Normal,
        get: |tree, id| tree.blend_mode(id),
        set: |tree, id, blend| tree.set_blend_mode(id, *blend),
    },
    &Setting {
        name: "hit_area",
        default: Spec::natural_hit_area,
        get: |tree, id| tree.hit_area(id).clone(),
        set: |tree, id, area| tree.set_hit_area(id, area.clone()),
    },
    &Setting {
        name: "layer",
        default: |_| Layer::World,
        get: |tree, id| tree.layer(id),
        set: |tree, id, layer| tree.set_layer(id, *layer),
    },
    &Setting {
        name: "camera_mask",
        default: |_| None,
        get: |tree, id| tree.camera_mask(id),
        set: |tree, id, mask| tree.set_camera_mask(id, *mask),
    },
    &Setting {
        name: "paused",
        default: |_| false,
        get: |tree, id| tree.own_pauses(id).0,
        set: |tree, id, is_paused| tree.set_paused(id, *is_paused),
    },
    &Setting {
        name: "subtree_paused",
        default: |_| false,
        get: |tree, id| tree.own_pauses(id).1,
        set: |tree, id, is_paused| tree.set_subtree_paused(id, *is_paused),
    },
    &Setting {
        name: "time_scale",
        default: |_| 1.0_f32,
        get: |tree, id| tree.time_scale(id),
        set: |tree, id, scale| tree.set_time_scale(id, *scale),
    },
    &Setting {
        name: "place",
        default: |_| None,
        get: |tree, id| tree.place(id).map(Sparse),
        set: |tree, id, place| tree.set_place(id, place.as_ref().map(|it| it.0)),
    },
    &Setting {
        name: "stack",
        default: |_| None,
        get: |tree, id| tree.stack(id).map(Sparse),
        set: |tree, id, stack| tree.set_stack(id, stack.as_ref().map(|it| it.0)),
    },
    &Setting {
        name: "material",
        default: |_| None,
        get: |tree, id| tree.material(id).cloned(),
        set: |tree, id, material| tree.set_material(id, material.clone()),
    },
    &Setting {
        name: "filters",
        default: |_| Vec::new(),
        get: |tree, id| tree.filters(id).to_vec(),
        set: |tree, id, filters| tree.set_filters(id, filters.iter().cloned()),
    },
    &Setting {
        name: "stream",
        default: |_| None,
        get: |tree, id| tree.as_stream(id).map(|id| tree.stream(id).clone()),
        set: |tree, id, stream| tree.set_stream(id, stream.clone()),
    },
    &Setting {
        name: "map_object",
        default: |_| None,
        get: |tree, id| tree.map_object_id(id),
        set: |tree, id, object_id| tree.set_map_object_id(id, *object_id),
    },
];

/// A new field of `Node` stops the build here, until it has its line above.
const _: fn(Basics) = |Basics { node, z: _, tag: _, mask: _ }| {
    let Node {
        position: _,
        anchor: _,
        content_size: _,
        scale: _,
        rotation: _,
        rotation_split: _,
        skew: _,
        color: _,
        opacity: _,
        visible: _,
        ignore_anchor: _,
        cascade_opacity: _,
        cascade_color: _,
    } = node;
};
