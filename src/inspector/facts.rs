//! Nodes and points, in words.

use crate::{Id, ScreenPoint, Tree};
use glam::Vec2;

const LONGEST_QUOTE: usize = 24;

/// What the node is, with its name or else its text.
pub(super) fn title(tree: &Tree, id: Id) -> String {
    if !tree.contains(id) {
        return "(removed)".into();
    }
    let shown = [
        (id == tree.root(), "Root"),
        (tree.label(id).is_some(), "Label"),
        (tree.sprite(id).is_some(), "Sprite"),
        (tree.shape(id).is_some(), "Shape"),
        (tree.nine_slice(id).is_some(), "NineSlice"),
        (tree.repeating_sprite(id).is_some(), "RepeatingSprite"),
        (tree.progress_sprite(id).is_some(), "ProgressSprite"),
        (tree.mesh(id).is_some(), "Mesh"),
        (tree.emitter(id).is_some(), "Emitter"),
        (tree.motion_streak(id).is_some(), "MotionStreak"),
        (tree.map_as_added(id).is_some(), "TileMap"),
        (tree.picture(id).is_some(), "ColorRect"),
    ];
    let inventory = tree.inventory(id);
    let carried = inventory
        .data
        .first()
        .and_then(|datum| datum.type_name.split('<').next()?.rsplit("::").next());
    let other = if inventory.shows_something { "Tiles" } else { "Group" };
    let kind =
        shown.into_iter().find(|kind| kind.0).map(|kind| kind.1).or(carried).unwrap_or(other);
    match tree.name(id).or_else(|| tree.label(id).map(|_| tree.text(id))) {
        Some(text) => {
            let line = text.lines().next().unwrap_or_default();
            format!("{kind} \"{}\"", String::from_iter(line.chars().take(LONGEST_QUOTE)))
        }
        None => format!("{kind} {id:?}"),
    }
}

fn number(value: f32) -> f32 {
    // Adding zero turns a negative zero into a plain one.
    (value * 100.0).round() / 100.0 + 0.0
}

fn pair(value: Vec2) -> String {
    format!("{}, {}", number(value.x), number(value.y))
}

/// Names and values.
pub(super) fn properties(tree: &Tree, id: Id) -> Vec<(&'static str, String)> {
    let node = &tree[id];
    let [r, g, b, a] = node.color.to_array();
    let states = [
        (!node.visible, ", hidden"),
        (tree.is_paused(id), ", paused"),
        (tree.clip(id).is_some(), ", clips"),
    ];
    let states: String = states.into_iter().filter(|state| state.0).map(|state| state.1).collect();
    vec![
        ("position", pair(node.position)),
        ("anchor", pair(node.anchor)),
        ("content size", pair(node.content_size)),
        ("bounding box", pair(tree.bounding_box(id).min)),
        ("   to", pair(tree.bounding_box(id).max)),
        ("scale", pair(node.scale)),
        ("rotation", format!("{}°, skew {}", number(node.rotation), pair(node.skew))),
        ("colour", format!("#{r:02x}{g:02x}{b:02x}{a:02x}, opacity {}", number(node.opacity))),
        ("z", format!("{}, global {}{states}", tree.z(id), number(tree.global_z(id)))),
    ]
}

/// The pointer in each space.
pub(super) fn pointer(
    tree: &Tree,
    at: ScreenPoint,
    node: Option<Id>,
) -> Vec<(&'static str, String)> {
    let mut spaces = vec![
        ("screen", pair(at.to_vec2())),
        ("GL", pair(tree.view().convert_to_gl(at))),
        ("world", pair(tree.screen_to_world(at).to_vec2())),
    ];
    let local = node.and_then(|node| tree.convert_touch_to_node_space(node, at));
    spaces.extend(local.map(|local| ("node", pair(local))));
    spaces
}
