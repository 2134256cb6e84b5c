use crate::support::{Log, assert_near, drain, logged, square};
use nucifera::prelude::*;

fn boxes(tree: &mut Tree, parent: Id<impl Sized>) -> Vec<Rect> {
    tree.lay_out();
    tree.children(parent).into_iter().map(|child| tree.bounding_box(child)).collect()
}

fn block(width: f32, height: f32) -> ColorRect {
    ColorRect::new(width, height, Color::WHITE)
}

#[test]
fn a_corner_keeps_its_margin_on_any_screen_and_is_hit_by_the_very_next_event() {
    let (mut game, corner) = logged(|cx| {
        cx.set_design((800.0, 600.0), ResolutionPolicy::Expand);
        let corner = square(40.0).anchor(0.0, 1.0).place(Place::align(1.0, 1.0).margin(10.0));
        let corner = cx.tree.add(cx.tree.root(), corner);
        cx.on_press(corner, |log, _, _| log.note("hit"));
        corner
    });
    for (width, height, scale) in [(1600, 900, 1.5), (400, 900, 0.5), (800, 600, 1.0)] {
        let position = ScreenPoint::new(width as f32 - 30.0 * scale, 30.0 * scale);
        game.send(InputEvent::Resized { size: (width, height).into(), scale_factor: 1.0 });
        game.touch(0, Phase::Began, position);
        assert_eq!(drain(&mut game), ["hit"]);
        let visible = game.tree().view().visible_rect();
        assert_near(game.tree().bounding_box(corner).max, visible.max - 10.0, 1e-3);
    }
}

#[test]
fn fractions_follow_the_parent_and_the_cropped_view() {
    let (mut game, (panel, half, edge)) = logged(|cx| {
        cx.set_design((800.0, 800.0), ResolutionPolicy::NoBorder);
        let panel = cx.tree.add(cx.tree.root(), block(200.0, 100.0));
        let half = square(1.0).place(Place::at(0.25, 0.5).width(0.5).height(1.0).offset(1.0, 0.0));
        let edge = square(10.0).place(Place::align(0.0, 0.0).in_view());
        (panel, cx.tree.add(panel, half), cx.tree.add(panel, edge))
    });
    assert_eq!(game.tree().bounding_box(half), Rect::new(1.0, 0.0, 100.0, 100.0));
    assert_eq!(game.tree().bounding_box(edge), Rect::new(0.0, 100.0, 10.0, 10.0));
    game.with(|_: &mut Log, cx| {
        cx.on_update(panel, move |_, cx, _| cx.tree[panel].content_size.x = 400.0)
    });
    game.step();
    assert_eq!(game.tree().bounding_box(half), Rect::new(1.0, 0.0, 200.0, 100.0));
}

#[test]
fn a_board_scales_to_fit_the_view() {
    let mut tree = Tree::new();
    let board = Group.size(100.0, 200.0).place(Place::center().scale_to_fit().margin(50.0));
    let root = tree.root();
    tree.add(root, board);
    assert_eq!(boxes(&mut tree, root), [Rect::new(275.0, 50.0, 250.0, 500.0)]);
}

#[test]
fn an_expanding_node_covers_any_window_and_keeps_at_least_its_own_size() {
    let (mut game, (hud, corner)) = logged(|cx| {
        let hud = Group.size(400.0, 300.0).place(Place::center().expand_to_fit());
        let hud = cx.tree.add(cx.tree.root(), hud);
        (hud, cx.tree.add(hud, square(10.0).place(Place::align(1.0, 1.0))))
    });
    for (width, height, scale) in [(1600, 600, 2.0), (200, 900, 0.5), (1200, 900, 3.0)] {
        game.resize(0, 0);
        game.resize(width, height);
        let (tree, window) = (game.tree(), vec2(width as f32, height as f32));
        assert_eq!(tree[hud].content_size, window / scale);
        let expected = Rect::from_corners(window - 10.0 * scale, window);
        assert_eq!(tree.world_bounding_box(corner), expected);
    }
}

#[test]
fn a_scene_under_an_overlay_hears_its_nodes_resize_before_it_returns() {
    let (mut game, ()) = logged(|cx| {
        let board = cx.tree.add(cx.tree.root(), Group.place(Place::fill()));
        cx.on_resize(board, |_, cx, size| _ = cx.shared.insert(size));
        cx.push(|_| Ok(())).overlay();
    });
    game.step();
    game.resize(300, 500);
    assert_eq!(game.cx::<()>().shared.get(), Some(&vec2(300.0, 500.0)));
}

#[test]
fn a_column_follows_children_that_come_go_hide_grow_and_change_order() {
    let mut tree = Tree::new();
    let column = tree.add(tree.root(), Stack::column().gap(10.0).padding(5.0));
    let [a, b] = [20.0, 40.0].map(|side| tree.add(column, square(side)));
    let both = [Rect::new(15.0, 55.0, 20.0, 20.0), Rect::new(5.0, 5.0, 40.0, 40.0)];
    assert_eq!(boxes(&mut tree, column), both);
    tree[b].visible = false;
    assert_eq!(boxes(&mut tree, column)[0], Rect::new(5.0, 5.0, 20.0, 20.0));
    tree[b].visible = true;
    assert_eq!(boxes(&mut tree, column), both);
    tree.move_to_back(b);
    assert_eq!(boxes(&mut tree, column)[1], Rect::new(15.0, 5.0, 20.0, 20.0));
    tree[a].scale *= 3.0;
    tree.remove(b);
    assert_eq!(boxes(&mut tree, column), [Rect::new(5.0, 5.0, 60.0, 60.0)]);
    assert_eq!(tree[column].content_size, vec2(70.0, 70.0));
    assert_eq!(tree.given_size(column), Vec2::ZERO);
}

#[test]
fn a_row_shares_spare_room_as_asked() {
    let lefts = |justify, grow| {
        let mut tree = Tree::new();
        let row = tree.add(tree.root(), Stack::row().justify_x(justify).size(100.0, 0.0));
        tree.add(row, square(10.0).place(Place::new().grow(grow)));
        tree.add(row, square(30.0));
        boxes(&mut tree, row).iter().map(|it| (it.min.x, it.max.x)).collect::<Vec<_>>()
    };
    assert_eq!(lefts(Justify::Start, 0.0), [(0.0, 10.0), (10.0, 40.0)]);
    assert_eq!(lefts(Justify::Center, 0.0), [(30.0, 40.0), (40.0, 70.0)]);
    assert_eq!(lefts(Justify::End, 0.0), [(60.0, 70.0), (70.0, 100.0)]);
    assert_eq!(lefts(Justify::Spread, 0.0), [(0.0, 10.0), (70.0, 100.0)]);
    assert_eq!(lefts(Justify::Stretch, 0.0), [(0.0, 50.0), (50.0, 100.0)]);
    assert_eq!(lefts(Justify::Start, 1.0), [(0.0, 70.0), (70.0, 100.0)]);
}

#[test]
fn a_grid_sizes_each_column_and_row_by_its_largest_child() {
    let mut tree = Tree::new();
    let grid = tree.add(tree.root(), Stack::grid(2).gap(2.0).justify_x(Justify::Start));
    for (width, height) in [(10.0, 10.0), (20.0, 10.0), (30.0, 6.0)] {
        tree.add(grid, block(width, height));
    }
    let corners: Vec<_> = boxes(&mut tree, grid).iter().map(|it| it.min).collect();
    assert_eq!(corners, [vec2(0.0, 8.0), vec2(32.0, 8.0), vec2(0.0, 0.0)]);
}

#[test]
fn a_stretched_column_shrinks_again_with_its_text_and_keeps_to_its_corner() {
    let mut tree = Tree::new();
    let outer = tree.add(tree.root(), Stack::row().place(Place::align(1.0, 1.0)));
    let column = tree.add(outer, Stack::column().justify_x(Justify::Stretch));
    let (label, bar) =
        (tree.add(column, Label::new("A long line")), tree.add(column, square(30.0)));
    tree.lay_out();
    assert!(tree[bar].content_size.x > 100.0);
    tree.set_text(label, "i");
    tree.lay_out();
    assert_eq!(tree[bar].content_size.x, 30.0);
    assert_near(tree.world_bounding_box(label).max, (800.0, 600.0), 1e-3);
}

#[test]
fn a_label_wraps_to_its_share_and_pushes_what_is_below() {
    let mut tree = Tree::new();
    let column = tree.add(tree.root(), Stack::column().size(500.0, 0.0));
    tree.add(column, Label::new("one two three four").place(Place::new().width(1.0)));
    tree.lay_out();
    let line = tree[column].content_size.y;
    tree[column].content_size.x = 130.0;
    tree.lay_out();
    assert_near(tree[column].content_size, (130.0, 2.0 * line), 0.01);
}

#[test]
fn nothing_is_laid_out_until_something_that_matters_changes() {
    let mut tree = Tree::new();
    let row = tree.add(tree.root(), Stack::row().place(Place::center()));
    let child = tree.add(row, square(10.0));
    assert!(tree.lay_out());
    (tree[child].rotation, tree[row].position, tree[row].opacity) = (10.0, Vec2::ONE, 0.5);
    assert!(!tree.lay_out());
    assert_eq!(tree[row].position, Vec2::ONE);
}

#[test]
fn a_size_that_is_not_a_number_spoils_no_neighbour() {
    let mut tree = Tree::new();
    let row = tree.add(tree.root(), Stack::row());
    tree.add(row, square(f32::NAN));
    tree.add(row, square(5.0).place(Place::new().margin(f32::NAN).width(f32::NAN)));
    tree.add(row, square(10.0));
    assert_eq!(boxes(&mut tree, row)[2], Rect::new(0.0, 0.0, 10.0, 10.0));
    assert!(!tree.lay_out());
}

#[test]
fn a_resize_handler_hears_each_new_size_within_the_frame() {
    let (mut game, _) = logged(|cx| {
        let sky = cx.tree.add(cx.tree.root(), square(1.0).place(Place::fill()));
        cx.on_resize(sky, |log, _, size| log.note(size));
    });
    game.resize(300, 200);
    game.step();
    assert_eq!(drain(&mut game), ["[800, 600]", "[300, 200]"]);
}

#[test]
fn a_centred_dialog_can_slide_in_while_it_grows_and_is_centred_again_by_a_resize() {
    let (mut game, dialog) =
        logged(|cx| cx.tree.add(cx.tree.root(), square(50.0).place(Place::center())));
    game.with(|_: &mut Log, cx| {
        cx.run(dialog, move_by(1.0, (0.0, 100.0)));
        cx.run(dialog, scale_to(1.0, 2.0));
    });
    game.step_by(0.5);
    assert_eq!(game.tree()[dialog].position, vec2(400.0, 350.0));
    game.step_by(0.5);
    game.resize(200, 100);
    assert_eq!(game.tree()[dialog].position, vec2(100.0, 50.0));
}
