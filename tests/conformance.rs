//! Cases recorded from the real cocos2d, played through the public API. `tests/data/cocos2d`
//! holds them and their schema, and `CONFORMANCE_DIR` names another folder to read instead.

mod support;

use nucifera::View;
use nucifera::prelude::*;
use serde_json::{Value, json};
use std::path::PathBuf;
use support::{Log, drain, logged};

/// Runs every case of a file, and reports all that fail.
fn for_each_case(name: &str, check: impl Fn(&Value) + std::panic::RefUnwindSafe) {
    let own = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data/cocos2d");
    let path = std::env::var_os("CONFORMANCE_DIR")
        .map_or_else(own, PathBuf::from)
        .join(format!("{name}.jsonl"));
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
    let cases: Vec<Value> =
        serde_json::Deserializer::from_str(&text).into_iter().map(Result::unwrap).collect();
    assert!(!cases.is_empty(), "{} has no cases", path.display());
    let failed: Vec<_> = cases
        .iter()
        .filter(|case| std::panic::catch_unwind(|| check(case)).is_err())
        .map(|case| text_of(&case["id"]))
        .collect();
    assert!(failed.is_empty(), "{} of {} cases failed: {failed:?}", failed.len(), cases.len());
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text_of(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn int(value: &Value) -> i32 {
    value.as_i64().unwrap() as i32
}

fn flag(value: &Value) -> bool {
    value.as_bool().unwrap()
}

fn vector(value: &Value) -> Vec2 {
    vec2(number(&value[0]), number(&value[1]))
}

fn color(value: &Value) -> Color {
    let [r, g, b] = [0, 1, 2].map(|channel| int(&value[channel]) as u8);
    Color::rgb(r, g, b)
}

#[track_caller]
fn assert_close(actual: impl IntoIterator<Item = f32>, expected: &Value, tolerance: f32) {
    let actual: Vec<_> = actual.into_iter().collect();
    let wanted: Vec<_> = if expected.is_array() {
        list(expected).iter().map(number).collect()
    } else {
        vec![number(expected)]
    };
    let is_close = actual.len() == wanted.len()
        && actual.iter().zip(&wanted).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close, "{actual:?} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_logged(game: &mut Harness, expected: &Value) {
    assert_eq!(drain(game), list(expected).iter().map(Value::to_string).collect::<Vec<_>>());
}

fn corner_and_size(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.size().x, rect.size().y]
}

fn set_properties(node: &mut Node, properties: &Value) {
    for (name, value) in properties.as_object().unwrap() {
        match name.as_str() {
            "position" => node.position = vector(value),
            "size" => node.content_size = vector(value),
            "anchor" => node.anchor = vector(value),
            "rotation" => node.set_rotation_xy(vector(value).x, vector(value).y),
            "scale" => node.scale = vector(value),
            "skew" => node.skew = vector(value),
            "ignore_anchor" => node.ignore_anchor = flag(value),
            "visible" => node.visible = flag(value),
            "opacity" => node.opacity = number(value) / 255.0,
            "color" => node.color = color(value),
            "cascade_opacity" => node.cascade_opacity = flag(value),
            "cascade_color" => node.cascade_color = flag(value),
            "parent" | "z" => {}
            other => panic!("unknown property {other}"),
        }
    }
}

fn build(tree: &mut Tree, descriptions: &Value) -> Vec<Id> {
    let mut nodes = Vec::new();
    for description in list(descriptions) {
        let parent = if description["parent"].is_null() {
            tree.root()
        } else {
            nodes[index(&description["parent"])]
        };
        nodes.push(
            tree.add(
                parent,
                Group
                    .z(description.get("z").map_or(0, int))
                    .with(|node| set_properties(node, description)),
            ),
        );
    }
    nodes
}

#[test]
fn transforms() {
    let assert_matrix = |actual: Affine2, expected: &Value| {
        assert_close(actual.matrix2.to_cols_array(), &json!(list(expected)[..4]), 0.0005);
        assert_close(actual.translation.to_array(), &json!(list(expected)[4..]), 0.02);
    };
    for_each_case("transforms", |case| {
        let mut tree = Tree::new();
        let (nodes, point) = (build(&mut tree, &case["nodes"]), vector(&case["point"]));
        for (&node, expect) in nodes.iter().zip(list(&case["expect"])) {
            assert_matrix(tree[node].node_to_parent(), &expect["to_parent"]);
            assert_matrix(tree.node_to_world(node), &expect["to_world"]);
            assert_close(corner_and_size(tree.bounding_box(node)), &expect["bounding_box"], 0.02);
            for (name, actual) in [
                ("world_point", tree.convert_to_world_space(node, point).to_vec2()),
                ("world_point_ar", tree.convert_to_world_space_ar(node, point).to_vec2()),
                (
                    "node_point",
                    tree.convert_to_node_space(node, WorldPoint::from_vec2(point)).unwrap(),
                ),
                (
                    "node_point_ar",
                    tree.convert_to_node_space_ar(node, WorldPoint::from_vec2(point)).unwrap(),
                ),
            ] {
                assert_close(actual.to_array(), &expect[name], 0.02);
            }
        }
        if let Some(edit) = case.get("edit") {
            set_properties(&mut tree[nodes[index(&edit["node"])]], &edit["set"]);
            for (&node, expected) in nodes.iter().zip(list(&edit["to_world"])) {
                assert_matrix(tree.node_to_world(node), expected);
            }
        }
    });
}

#[test]
fn order() {
    for_each_case("order", |case| {
        let mut tree = Tree::new();
        let mut nodes = vec![tree.root()];
        nodes.extend((1..index(&case["node_count"])).map(|_| tree.create(Group)));
        for step in list(&case["script"]) {
            let node = || nodes[index(&step["node"])];
            match text_of(&step["op"]) {
                "add" => {
                    tree.set_z(node(), int(&step["z"]));
                    tree.reparent(node(), nodes[index(&step["parent"])], Keep::Local);
                }
                "reorder" => tree.reorder(node(), int(&step["z"])),
                "set_z" => tree.set_z(node(), int(&step["z"])),
                "remove" => tree.detach(node()),
                "set_visible" => tree[node()].visible = flag(&step["visible"]),
                "draw" => assert_eq!(
                    tree.draw_order(),
                    list(&step["expect"]).iter().map(|at| nodes[index(at)]).collect::<Vec<_>>()
                ),
                other => panic!("unknown op {other}"),
            }
        }
    });
}

#[test]
fn touches() {
    const PHASES: [(&str, Phase); 4] = [
        ("began", Phase::Began),
        ("moved", Phase::Moved),
        ("ended", Phase::Ended),
        ("cancelled", Phase::Cancelled),
    ];
    for_each_case("touches", |case| {
        let (mut game, (nodes, listeners)) = logged(|cx| {
            let nodes = build(&mut cx.tree, &case["nodes"]);
            let register = |(number, listener): (usize, &Value)| {
                let (claims, claim) = (
                    listener["claims"].clone(),
                    if flag(&listener["swallow"]) { Claim::Swallow } else { Claim::Share },
                );
                let owner = listener.get("node").map_or(cx.tree.root(), |node| nodes[index(node)]);
                cx.on_touch_with_priority(
                    owner,
                    listener.get("priority").map_or(0, int),
                    move |log, _, touch| {
                        let PointerId::Finger(finger) = touch.id else {
                            panic!("only fingers were used")
                        };
                        log.note(json!([
                            number,
                            PHASES.iter().find(|phase| phase.1 == touch.phase).unwrap().0,
                            finger
                        ]));
                        if list(&claims).contains(&json!(finger)) { claim } else { Claim::Pass }
                    },
                )
            };
            let listeners: Vec<_> =
                list(&case["listeners"]).iter().enumerate().map(register).collect();
            (nodes, listeners)
        });
        for step in list(&case["script"]) {
            let (op, node, listener) = (
                text_of(&step["op"]),
                || nodes[index(&step["node"])],
                || listeners[index(&step["listener"])],
            );
            if op == "touch" {
                let phase = PHASES.iter().find(|phase| step["phase"] == phase.0).unwrap().1;
                for id in list(&step["ids"]) {
                    game.send(InputEvent::Touch {
                        finger: index(id) as u64,
                        phase,
                        position: ScreenPoint::new(10.0, 10.0),
                    });
                }
                game.step();
                assert_logged(&mut game, &step["expect"]);
                continue;
            }
            game.with(|_: &mut Log, cx| match op {
                "set_z" => cx.tree.set_z(node(), int(&step["z"])),
                "set_enabled" => cx.set_enabled(listener(), flag(&step["enabled"])),
                "pause" | "resume" => cx.tree.set_paused(node(), op == "pause"),
                "remove_listener" => cx.cancel(listener()),
                "remove_node" => cx.tree.remove(node()),
                other => panic!("unknown op {other}"),
            });
        }
    });
}

#[test]
fn viewport() {
    for_each_case("viewport", |case| {
        let policy = match text_of(&case["policy"]) {
            "exact_fit" => ResolutionPolicy::ExactFit,
            "no_border" => ResolutionPolicy::NoBorder,
            "show_all" => ResolutionPolicy::ShowAll,
            "fixed_height" => ResolutionPolicy::FixedHeight,
            "fixed_width" => ResolutionPolicy::FixedWidth,
            other => panic!("unknown policy {other}"),
        };
        let (view, expect) = (
            View::new(vector(&case["frame"]).as_uvec2(), 1.0)
                .with_design(vector(&case["design"]), policy),
            &case["expect"],
        );
        assert_close(view.scale().to_array(), &expect["scale"], 0.00001);
        assert_close(corner_and_size(view.viewport()), &expect["viewport"], 0.01);
        assert_close(view.size().to_array(), &expect["win_size"], 0.01);
        assert_close(view.visible_origin().to_array(), &expect["visible_origin"], 0.01);
        assert_close(view.visible_size().to_array(), &expect["visible_size"], 0.01);
        for (screen, gl) in list(&case["screen_points"]).iter().zip(list(&expect["gl_points"])) {
            let point = ScreenPoint::from_vec2(vector(screen));
            assert_close(view.convert_to_gl(point).to_array(), gl, 0.01);
            assert_close(
                view.convert_to_ui(view.convert_to_gl(point)).to_vec2().to_array(),
                screen,
                0.01,
            );
            assert_close(
                Tree::with_view(view).screen_to_world(point).to_vec2().to_array(),
                gl,
                0.01,
            );
        }
    });
}

#[test]
fn cascade() {
    for_each_case("cascade", |case| {
        let mut tree = Tree::new();
        let nodes = build(&mut tree, &case["nodes"]);
        let check = |tree: &Tree, expect: &Value| {
            for (&node, expected) in nodes.iter().zip(list(expect)) {
                // cocos2d rounds down at each level, and we do not.
                let (shown, ancestors) =
                    (tree.displayed_color(node), tree.ancestors(node).len() - 1);
                let actual = [
                    shown.r.into(),
                    shown.g.into(),
                    shown.b.into(),
                    tree.displayed_opacity(node) * 255.0,
                ];
                let is_close = |(actual, expected): (&f32, &Value)| {
                    (-0.001..=ancestors as f32 + 0.001).contains(&(actual - number(expected)))
                };
                assert!(
                    actual.iter().zip(list(expected)).all(is_close),
                    "{actual:?} is not {expected}"
                );
            }
        };
        check(&tree, &case["expect"]);
        for edit in list(&case["edits"]) {
            set_properties(&mut tree[nodes[index(&edit["node"])]], &edit["set"]);
            check(&tree, &edit["expect"]);
        }
    });
}

fn easing_of(description: &Value) -> Easing {
    let name = text_of(&description["name"]);
    let (family, ends) = name.split_once('_').unwrap_or((name, "in"));
    let (rate, period) =
        (description.get("rate").map_or(1.0, number), description.get("period").map(number));
    let forms = match (family, period) {
        ("linear", _) => [Easing::LINEAR; 3],
        ("bezier", _) => {
            [Easing::bezier([0, 1, 2, 3].map(|at| number(&description["values"][at]))); 3]
        }
        ("rate", _) => [Easing::rate_in(rate), Easing::rate_out(rate), Easing::rate_in_out(rate)],
        ("quad", _) => [Easing::QUAD_IN, Easing::QUAD_OUT, Easing::QUAD_IN_OUT],
        ("cubic", _) => [Easing::CUBIC_IN, Easing::CUBIC_OUT, Easing::CUBIC_IN_OUT],
        ("quart", _) => [Easing::QUART_IN, Easing::QUART_OUT, Easing::QUART_IN_OUT],
        ("quint", _) => [Easing::QUINT_IN, Easing::QUINT_OUT, Easing::QUINT_IN_OUT],
        ("sine", _) => [Easing::SINE_IN, Easing::SINE_OUT, Easing::SINE_IN_OUT],
        ("expo", _) => [Easing::EXPO_IN, Easing::EXPO_OUT, Easing::EXPO_IN_OUT],
        ("circ", _) => [Easing::CIRC_IN, Easing::CIRC_OUT, Easing::CIRC_IN_OUT],
        ("back", _) => [Easing::BACK_IN, Easing::BACK_OUT, Easing::BACK_IN_OUT],
        ("bounce", _) => [Easing::BOUNCE_IN, Easing::BOUNCE_OUT, Easing::BOUNCE_IN_OUT],
        ("elastic", None) => [Easing::ELASTIC_IN, Easing::ELASTIC_OUT, Easing::ELASTIC_IN_OUT],
        ("elastic", Some(period)) => [
            Easing::elastic_in(period),
            Easing::elastic_out(period),
            Easing::elastic_in_out(period),
        ],
        _ => panic!("unknown easing {name}"),
    };
    forms[["in", "out", "in_out"].iter().position(|&form| form == ends).unwrap()]
}

#[test]
fn easing() {
    for_each_case("easing", |case| {
        let easing = easing_of(&case["easing"]);
        assert_close(
            list(&case["t"]).iter().map(|t| easing.at(number(t))),
            &case["expect"],
            number(&case["tolerance"]),
        );
    });
}

fn action_of(action: &Value) -> Action {
    let (seconds, inner) =
        (action.get("duration").map_or(0.0, number), || action_of(&action["action"]));
    let (pair, scalar, count) = (
        |name: &str| vector(&action[name]),
        |name: &str| number(&action[name]),
        |name: &str| index(&action[name]) as u32,
    );
    let (points, parts) = (
        list(&action["points"]).iter().map(vector),
        list(&action["actions"]).iter().map(action_of),
    );
    let controls = || [0, 1, 2].map(|at| vector(&action["points"][at]));
    let channel = |at: usize| int(&action["delta"][at]) as i16;
    match text_of(&action["type"]) {
        "move_by" => move_by(seconds, pair("delta")),
        "move_to" => move_to(seconds, pair("position")),
        "jump_by" => jump_by(seconds, pair("delta"), scalar("height"), count("jumps")),
        "jump_to" => jump_to(seconds, pair("position"), scalar("height"), count("jumps")),
        "bezier_by" => bezier_by(seconds, controls()),
        "bezier_to" => bezier_to(seconds, controls()),
        "spline_by" => spline_by(seconds, points, scalar("tension")),
        "spline_to" => spline_to(seconds, points, scalar("tension")),
        "rotate_by" => rotate_xy_by(seconds, pair("angle")),
        "rotate_to" => rotate_xy_to(seconds, pair("angle")),
        "scale_by" => scale_xy_by(seconds, pair("scale")),
        "scale_to" => scale_xy_to(seconds, pair("scale")),
        "skew_by" => skew_by(seconds, pair("skew")),
        "skew_to" => skew_to(seconds, pair("skew")),
        "tint_by" => tint_by(seconds, channel(0), channel(1), channel(2)),
        "tint_to" => tint_to(seconds, color(&action["color"])),
        "fade_to" => fade_to(seconds, scalar("opacity") / 255.0),
        "fade_in" => fade_in(seconds),
        "fade_out" => fade_out(seconds),
        "blink" => blink(seconds, count("times")),
        "delay" => delay(seconds),
        "show" => show(),
        "hide" => hide(),
        "toggle_visibility" => toggle_visibility(),
        "place" => place(pair("position")),
        "call" => cue(action["label"].to_string()),
        "sequence" => sequence(parts),
        "spawn" => spawn(parts),
        "repeat" => inner().repeat(count("times")),
        "repeat_forever" => inner().repeat_forever(),
        "speed" => inner().speed(scalar("factor")),
        "ease" => inner().ease(easing_of(&action["easing"])),
        "reverse" => inner().reversed(),
        other => panic!("unknown action {other}"),
    }
}

#[test]
fn actions() {
    for_each_case("actions", |case| {
        let (mut game, (node, running)) = logged(|cx| {
            let node =
                cx.tree.add(cx.tree.root(), Group.with(|node| set_properties(node, &case["node"])));
            let start = |action| {
                cx.run(node, action_of(action)).on_cue(|log, _, label| log.note(label)).id()
            };
            (node, list(&case["actions"]).iter().map(start).collect::<Vec<_>>())
        });
        let mut expected = case["node"].clone();
        for (at, step) in list(&case["steps"]).iter().enumerate() {
            game.step_by(number(&step["dt"]));
            expected.as_object_mut().unwrap().extend(step.as_object().unwrap().clone());
            let node = game.tree()[node];
            assert_close(node.position.to_array(), &expected["position"], 0.02);
            assert_close(node.rotation_xy().to_array(), &expected["rotation"], 0.02);
            assert_close(node.skew.to_array(), &expected["skew"], 0.02);
            assert_close(node.scale.to_array(), &expected["scale"], 0.001);
            assert_close([(node.opacity * 255.0).round()], &expected["opacity"], 1.0);
            assert_close(
                [node.color.r, node.color.g, node.color.b].map(f32::from),
                &expected["color"],
                1.0,
            );
            assert_eq!(node.visible, flag(&expected["visible"]));
            assert_logged(&mut game, &step["calls"]);
            for (&action, done_at) in running.iter().zip(list(&case["done_at"])) {
                assert_eq!(
                    game.cx::<Log>().is_running(action),
                    done_at.is_null() || at < index(done_at)
                );
            }
        }
    });
}

#[test]
fn scheduler() {
    for_each_case("scheduler", |case| {
        let (mut game, nodes) = logged(|cx| {
            (0..index(&case["node_count"]))
                .map(|_| cx.tree.add(cx.tree.root(), Group))
                .collect::<Vec<_>>()
        });
        let mut scheduled = std::collections::HashMap::new();
        for step in list(&case["script"]) {
            let op = text_of(&step["op"]);
            if op == "tick" {
                game.step_by(number(&step["dt"]));
                let call = |call: &Value| {
                    format!("{} {} {}", text_of(&call[0]), call[1], number(&call[2]))
                };
                assert_eq!(
                    drain(&mut game),
                    list(&step["expect"]).iter().map(call).collect::<Vec<_>>()
                );
                continue;
            }
            let node = || nodes[index(&step["node"])];
            let name = step.get("timer").map_or_else(
                || format!("update {}", step["node"]),
                |timer| format!("timer {timer}"),
            );
            let key = name.clone();
            let note =
                move |log: &mut Log, _: &mut Ctx<Log>, dt: f32| log.note(format!("{name} {dt}"));
            game.with(|_: &mut Log, cx| {
                let replaced = match op {
                    "schedule_update" => scheduled.insert(
                        key,
                        cx.on_update_with_priority(node(), int(&step["priority"]), note),
                    ),
                    "schedule" => {
                        let timer =
                            Timer::every(number(&step["interval"])).delay(number(&step["delay"]));
                        let timer = step["repeat"]
                            .as_u64()
                            .map_or(timer, |repeat| timer.times(repeat as u32 + 1));
                        scheduled.insert(key, cx.schedule(node(), timer, note))
                    }
                    "unschedule_update" | "unschedule" => scheduled.remove(&key),
                    "pause" | "resume" => return cx.tree.set_paused(node(), op == "pause"),
                    "time_scale" => return cx.time.scale = number(&step["value"]),
                    other => panic!("unknown op {other}"),
                };
                replaced.into_iter().for_each(|callback| cx.cancel(callback));
            });
        }
    });
}

/// A scene of the `lifecycle` cases. Its log is shared, since scenes come and go.
#[derive(Default)]
struct Staged(std::collections::HashMap<usize, Id>);

impl Scene for Staged {}

impl Staged {
    fn new(root: usize, adds: Vec<Value>) -> impl FnOnce(&mut Ctx<Self>) -> Result<Self> {
        move |cx| {
            let mut scene = Self::default();
            scene.listen(cx, root, cx.tree.root());
            adds.iter().for_each(|step| scene.add(cx, step));
            Ok(scene)
        }
    }

    fn listen(&mut self, cx: &mut Ctx<Self>, number: usize, node: Id) {
        self.0.insert(number, node);
        cx.on_lifecycle(node, move |_, cx, step| {
            let name =
                ["enter", "enter_finished", "exit_started", "exit", "cleanup"][step as usize];
            cx.shared.get_or_default::<Log>().note(json!([number, name]));
        });
    }

    fn add(&mut self, cx: &mut Ctx<Self>, step: &Value) {
        let (number, parent) = (index(&step["node"]), self.0[&index(&step["parent"])]);
        match self.0.get(&number) {
            Some(&node) => cx.tree.reparent(node, parent, Keep::Local),
            None => {
                let node = cx.tree.add(parent, Group);
                self.listen(cx, number, node);
            }
        }
    }
}

#[test]
fn lifecycle() {
    for_each_case("lifecycle", |case| {
        // It begins on an empty scene, which the first real one replaces.
        let mut game = Harness::new(|_| Ok(Staged::default())).unwrap();
        let mut constructor = Vec::new();
        for step in list(&case["script"]) {
            game.with(|scene: &mut Staged, cx| match text_of(&step["op"]) {
                "add" if scene.0.contains_key(&index(&step["parent"])) => scene.add(cx, step),
                "add" => constructor.push(step.clone()),
                "remove" if flag(&step["cleanup"]) => {
                    cx.tree.remove(scene.0[&index(&step["node"])])
                }
                "remove" => cx.tree.detach(scene.0[&index(&step["node"])]),
                "run_scene" | "replace_scene" => {
                    _ = cx.replace(Staged::new(
                        index(&step["scene"]),
                        std::mem::take(&mut constructor),
                    ))
                }
                "push_scene" => {
                    _ = cx
                        .push(Staged::new(index(&step["scene"]), std::mem::take(&mut constructor)))
                }
                "pop_scene" => _ = cx.pop(),
                other => panic!("unknown op {other}"),
            });
            game.step();
            let heard =
                game.with(|_: &mut Staged, cx| cx.shared.remove::<Log>().unwrap_or_default().0);
            assert_eq!(
                heard,
                list(&step["expect"]).iter().map(Value::to_string).collect::<Vec<_>>()
            );
        }
    });
}
