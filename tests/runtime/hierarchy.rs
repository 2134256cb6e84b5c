use crate::support::*;
use nucifera::prelude::*;
use std::rc::Rc;

fn children(tree: &mut Tree, zs: &[i32]) -> Vec<Id> {
    zs.iter().map(|&z| tree.add(tree.root(), square(10.0).z(z)).untyped()).collect()
}

#[test]
fn a_removed_node_is_out_of_play_at_once_and_readable_until_the_frame_ends() {
    let mut tree = Tree::new();
    let parent = tree.add(tree.root(), Group.at(100.0, 0.0));
    let node = tree.add(parent, square(10.0).at(5.0, 5.0).named("coin"));
    let child = tree.add(node, square(2.0));
    let line = line!() + 1;
    tree.remove(node);
    assert!(!tree.contains(node) && !tree.contains(child) && tree.get(node).is_none());
    assert_eq!(
        (tree.pick((105.0, 5.0)), tree.find("coin"), tree.child_count(parent)),
        (None, None, 0)
    );
    assert_eq!(tree.world_position(node), WorldPoint::new(105.0, 5.0));

    tree.end_frame(0.0);
    tree.remove(node);
    let newcomers = children(&mut tree, &[0, 0]);
    assert!(newcomers.iter().all(|&new| tree.contains(new) && new != node && new != child));
    let message = panic_message(|| _ = tree[child].position);
    assert!(message.contains(&format!("removed at {}:{line}", file!())), "{message}");
}

#[test]
fn a_handle_means_nothing_in_another_tree() {
    let (mut a, mut b) = (Tree::new(), Tree::new());
    let (in_a, _) = (a.add(a.root(), Group), b.add(b.root(), Group));
    assert!(!b.contains(in_a) && !b.contains(a.root()));
    assert!(panic_message(|| _ = b[in_a].position).contains("another scene"));
}

#[test]
fn a_node_added_to_a_removed_parent_goes_with_it() {
    let mut tree = Tree::new();
    let parent = tree.add(tree.root(), Group);
    let stray = tree.add(tree.root(), Group);
    tree.remove(parent);
    let child = tree.add(parent, Group);
    tree.reparent(stray, parent, Keep::World);
    assert!(!tree.contains(child) && !tree.contains(stray));
    tree.end_frame(0.0);
    assert_eq!(tree.node_count(), 1);
}

#[test]
fn detached_subtrees_are_kept_and_can_come_back() {
    let mut tree = Tree::new();
    let nodes = children(&mut tree, &[0, 0]);
    let lamp = tree.add(nodes[0], square(4.0).at(50.0, 50.0).named("lamp"));
    assert_eq!(tree.detach_children(tree.root()), nodes);
    tree.end_frame(0.0);
    assert!(tree.contains(lamp) && !tree.is_in_scene(lamp) && tree.parent(nodes[0]).is_none());
    assert_eq!((tree.find("lamp"), tree.find_in(nodes[0], "lamp")), (None, Some(lamp.untyped())));
    tree.reparent(nodes[0], tree.root(), Keep::Local);
    assert_eq!(
        (tree.find("lamp"), tree.pick((45.0, 45.0))),
        (Some(lamp.untyped()), Some(lamp.untyped()))
    );
    tree.remove_children(tree.root());
    assert!(!tree.contains(lamp) && tree.contains(nodes[1]));
}

#[test]
fn reparenting_under_a_descendant_is_refused_and_changes_nothing() {
    let mut tree = Tree::new();
    let top = tree.add(tree.root(), Group);
    let middle = tree.add(top, Group);
    let bottom = tree.add(middle, Group);
    for parent in [top, middle, bottom] {
        assert!(
            panic_message(|| tree.reparent(top, parent, Keep::Local))
                .contains("itself or its descendant")
        );
    }
    assert_eq!(tree.ancestors(bottom), [middle, top, tree.root()]);
    assert_eq!(tree.descendants(tree.root()), [top, middle, bottom]);
    assert!(
        tree.is_ancestor_of(top, bottom)
            && !tree.is_ancestor_of(bottom, top)
            && !tree.is_ancestor_of(top, top)
    );
    assert!(panic_message(|| tree.remove(tree.root())).contains("root"));
}

#[test]
fn front_back_and_sibling_index_reorder_across_z() {
    let mut tree = Tree::new();
    let [a, b, c, d] = children(&mut tree, &[-3, 0, 0, 5])[..] else { unreachable!() };
    tree.move_to_front(a);
    assert_eq!(tree.children(tree.root()), [b, c, d, a]);
    tree.move_to_back(d);
    tree.set_sibling_index(a, 2);
    assert_eq!(tree.children(tree.root()), [d, b, a, c]);
    assert_eq!([d, b, a, c].map(|node| tree.sibling_index(node)), [0, 1, 2, 3].map(Some));

    // The order holds when the list is next sorted, and for picking.
    let e = children(&mut tree, &[-1])[0];
    tree.set_sibling_index(b, 99);
    assert_eq!(tree.children(tree.root()), [e, d, a, c, b]);
    assert_eq!(tree.nodes_at((0.0, 0.0), QueryFilter::ANY), [b, c, a, d, e]);
}

#[test]
fn a_long_list_keeps_its_order_through_churn() {
    let (mut tree, mut rng) = (Tree::new(), nucifera::Rng::new(3));
    let mut expected = children(&mut tree, &[0; 700]);
    let elsewhere = tree.create(Group);
    for round in 0..60 {
        for _ in 0..10 {
            let node = expected.remove(rng.int(0..700) as usize);
            match rng.int(0..4) {
                0 => tree.move_to_front(node),
                1 => [elsewhere, tree.root()]
                    .into_iter()
                    .for_each(|parent| tree.reparent(node, parent, Keep::Local)),
                _ => tree.remove(node),
            }
            expected.push(if tree.contains(node) { node } else { children(&mut tree, &[0])[0] });
        }
        if round % 7 == 0 {
            tree.set_sibling_index(expected[600], 9);
            expected[9..=600].rotate_right(1);
        }
        tree.end_frame(0.0);
        assert_eq!(tree.draw_order()[1..], expected);
    }
}

#[test]
fn global_z_outranks_the_tree_and_is_not_inherited() {
    let mut tree = Tree::new();
    let [a, b] = children(&mut tree, &[0, 1])[..] else { unreachable!() };
    let child = tree.add(a, square(40.0)).untyped();
    tree.set_global_z(a, 2.0);
    tree.set_global_z(b, -1.0);
    assert_eq!(tree.draw_order(), [b, tree.root(), child, a]);
    assert_eq!(tree.pick((0.0, 0.0)), Some(a));
}

#[test]
fn nodes_are_found_by_name_path_and_tag() {
    let mut tree = Tree::new();
    let village = tree.add(tree.root(), Group.named("village"));
    let [(mill, mill_table), (inn, inn_table)] = ["mill", "inn"].map(|name| {
        let house = tree.add(village, Group.named(name));
        (house, tree.add(house, Group.named("table").tag(7)))
    });
    assert_eq!(tree.find("table"), Some(mill_table));
    assert_eq!(tree.find_all("table"), [mill_table, inn_table]);
    assert_eq!(tree.find_in(inn, "table"), Some(inn_table));
    assert_eq!(tree.find_in(inn, "inn"), None);
    assert_eq!(tree.find_path(tree.root(), "village/inn/table"), Some(inn_table));
    assert_eq!(tree.find_path(inn, "../mill"), Some(mill));
    assert_eq!(tree.find_path(tree.root(), "village/table"), None);
    assert_eq!(
        (tree.find_by_tag(7), tree.find_by_tag_in(inn, 7)),
        (Some(mill_table), Some(inn_table))
    );

    tree.set_name(mill_table, Some("bench"));
    tree.set_tag(mill_table, None);
    assert_eq!((tree.find("table"), tree.find("bench")), (Some(inn_table), Some(mill_table)));
    assert_eq!(tree.find_all_by_tag(7), [inn_table]);
}

#[test]
fn a_part_leads_to_the_nearest_node_with_some_data() {
    let mut tree = Tree::new();
    let outer = tree.add(tree.root(), Group.data(1_u8).data("outer"));
    let inner = tree.add(outer, Group.data(2_u8));
    let part = tree.add(inner, square(10.0));
    assert_eq!(tree.nearest_with_data(part), Some(inner));
    assert_eq!(tree.nearest_with_data(inner), Some(inner));
    assert_eq!(tree.nearest_with_data(part), Some(outer));
    assert_eq!(tree.nearest_with_data::<f32>(part), None);
}

#[test]
fn a_node_carries_typed_data_until_it_is_freed() {
    struct Health(u32);
    let (mut tree, witness) = (Tree::new(), Rc::new(()));
    let hero: Id<Health> =
        tree.add(tree.root(), square(10.0).data(witness.clone()).data(Health(3)));
    tree.data_mut(hero).0 -= 1;
    let picked = tree.pick((0.0, 0.0)).unwrap();
    assert_eq!(tree.data(tree.with_data::<Health>(picked).unwrap()).0, 2);
    assert!(tree.with_data::<String>(picked).is_none());
    assert_eq!(tree.take_data(hero).map(|health| health.0), Some(2));
    assert!(panic_message(|| _ = tree.data(hero)).contains("Health"));
    tree.remove(hero);
    tree.end_frame(0.0);
    assert_eq!(Rc::strong_count(&witness), 1);
}

#[test]
fn a_chain_100_000_deep_works() {
    let (mut game, chain) = logged(|cx| {
        let mut chain = vec![cx.tree.root()];
        for depth in 0..100_000 {
            chain.push(
                cx.tree.add(chain[depth], square(1.0).anchor(0.0, 0.0).at(1.0, 0.0)).untyped(),
            );
        }
        cx.on_tap(chain[1], |log, _, _| log.note("tap"));
        chain
    });
    let last = chain[100_000];
    assert!(chain.iter().zip(0..).all(|(&node, x)| game.tree().world_position(node).x == x as f32));
    game.with(|_: &mut Log, cx| cx.tree[chain[1]].position = vec2(-99_900.0, 50.0));
    assert_eq!(game.tree().pick((99.5, 50.5)), Some(last));
    game.advance(0.25);
    game.tap((99.5, 50.5));
    assert_eq!(drain(&mut game), ["tap"]);
    assert_eq!(pixel(&game.screenshot().unwrap(), 99, 50), Color::WHITE);
    game.with(|_: &mut Log, cx| cx.tree.remove(chain[1]));
    game.step();
    assert_eq!(game.tree().node_count(), 1);
}
