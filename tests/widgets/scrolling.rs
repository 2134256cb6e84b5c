use crate::support::{Log, drain, logged};
use crate::{button, centered};
use nucifera::prelude::*;
use nucifera::ui::Row;

/// It covers x from 300 to 500 and y from 200 to 400, and can go 680 down.
fn twenty_buttons() -> (Harness, (Id<ScrollView>, Vec<Id<Button>>)) {
    logged(|cx| {
        cx.time.paused = true;
        let view = centered(cx, ScrollView::vertical().size(200.0, 200.0));
        let column = cx.tree.add(view, Stack::column().justify_x(Justify::Stretch));
        (view, (0..20).map(|_| button(cx, column, "click")).collect())
    })
}

fn offset(game: &Harness, view: Id<ScrollView>) -> f32 {
    game.tree().data(view).offset.y
}

#[test]
fn a_drag_that_begins_on_a_button_scrolls_and_does_not_click() {
    let (mut game, (view, buttons)) = twenty_buttons();
    let before = game.tree().world_bounding_box(buttons[3]).min.y;
    game.press((400.0, 250.0));
    game.move_mouse((400.0, 330.0));
    game.advance(0.5);
    game.release();
    game.advance(1.0);
    assert_eq!(offset(&game, view), 80.0);
    assert_eq!(game.tree().world_bounding_box(buttons[3]).min.y, before + 80.0);
    assert_eq!(drain(&mut game), [""; 0]);
    game.tap(buttons[3]);
    game.tap(buttons[10]);
    assert_eq!(drain(&mut game), ["click"]);
}

#[test]
fn a_fling_coasts_as_far_at_any_frame_rate_and_then_costs_nothing() {
    let rests = [1, 7, 240].map(|frames| {
        let (mut game, (view, _)) = twenty_buttons();
        let callbacks = game.cx::<Log>().callback_count();
        game.drag((400.0, 250.0), (400.0, 320.0));
        (0..frames).for_each(|_| game.step_by(4.0 / frames as f32));
        assert_eq!(game.cx::<Log>().callback_count(), callbacks);
        offset(&game, view)
    });
    assert!(rests[0] > 200.0 && rests.iter().all(|it| (it - rests[0]).abs() < 0.01), "{rests:?}");
}

#[test]
fn a_press_stops_a_fling_without_clicking() {
    let (mut game, (view, _)) = twenty_buttons();
    game.drag((400.0, 250.0), (400.0, 320.0));
    game.tap((400.0, 300.0));
    let caught = offset(&game, view);
    game.advance(1.0);
    assert_eq!((offset(&game, view), drain(&mut game).len()), (caught, 0));
}

#[test]
fn it_gives_way_past_an_end_and_springs_back() {
    let (mut game, (view, _)) = twenty_buttons();
    game.press((400.0, 390.0));
    game.move_mouse((400.0, 190.0));
    assert!((-100.0..-30.0).contains(&offset(&game, view)));
    game.release();
    game.advance(1.5);
    assert_eq!(offset(&game, view), 0.0);
    game.drag((400.0, 210.0), (400.0, 590.0));
    game.run_until(1.0, |game| offset(game, view) > 700.0).unwrap();
    game.advance(1.5);
    assert_eq!(offset(&game, view), 680.0);
}

#[test]
fn the_wheel_the_bar_and_the_game_move_it_within_its_content() {
    let (mut game, (view, buttons)) = twenty_buttons();
    game.scroll(view, -2.0);
    game.advance(1.0);
    assert_eq!(offset(&game, view), 96.0);
    game.drag((495.0, 355.0), (495.0, 0.0));
    assert_eq!(offset(&game, view), 680.0);
    game.with(|_: &mut Log, cx| buttons[10..].iter().for_each(|&it| cx.tree.remove(it)));
    assert_eq!(offset(&game, view), 240.0);
    game.with(|_: &mut Log, cx| {
        button(cx, cx.tree.parent(buttons[0]).unwrap(), "news");
        cx.tree.data_mut(view).offset.y = f32::MAX;
    });
    assert_eq!(offset(&game, view), 284.0);
}

#[test]
fn the_focus_scrolls_into_view() {
    let (mut game, (_, buttons)) = twenty_buttons();
    game.press_key(Key::Tab);
    (0..9).for_each(|_| game.press_key(Key::Down));
    game.advance(1.0);
    let shown = game.tree().world_bounding_box(buttons[9]);
    assert_eq!(game.cx::<Log>().focused(), Some(buttons[9].untyped()));
    assert!((200.0..220.0).contains(&shown.min.y), "{shown:?}");
}

#[test]
fn a_drag_goes_to_the_slider_or_scroll_view_that_moves_its_way() {
    let (mut game, (outer, inner, slider)) = logged(|cx| {
        let outer = centered(cx, ScrollView::vertical().size(200.0, 200.0));
        let column = cx.tree.add(outer, Stack::column().justify_x(Justify::Stretch));
        let slider = cx.tree.add(column, Slider::new(0.0..=1.0, 0.0).size(0.0, 100.0));
        let inner = cx.tree.add(column, ScrollView::horizontal().size(200.0, 900.0));
        cx.tree.add(inner, Group.size(900.0, 900.0));
        (outer, inner, slider)
    });
    let mut pull = |y: f32, by: Vec2| {
        game.press((400.0, y));
        game.move_mouse(vec2(400.0, y) + by);
        game.advance(0.5);
        game.release();
        let tree = game.tree();
        (tree.data(outer).offset.y, tree.data(inner).offset.x, tree.data(slider).value)
    };
    assert_eq!(pull(350.0, vec2(0.0, 10.0)), (10.0, 0.0, 0.0));
    assert_eq!(pull(250.0, vec2(0.0, 10.0)), (20.0, 0.0, 0.0));
    assert_eq!(pull(250.0, vec2(-30.0, 5.0)), (20.0, 30.0, 0.0));
    assert_eq!(pull(360.0, vec2(200.0, 5.0)), (20.0, 30.0, 1.0));
}

/// Its rows are 40 high, and the first has its middle at y = 376.
fn list_of(len: usize) -> (Harness, Id<List>) {
    logged(|cx| {
        let list = centered(cx, List::new(len).row_height(40.0).size(200.0, 200.0));
        cx.on_row(list, |_, cx, row| cx.tree.set_text(row.label, row.index));
        cx.on_row_chosen(list, |log, _, index| log.note(index));
        list
    })
}

/// The text and the height of each row that is in sight, from the top.
fn rows(game: &Harness, list: Id<List>) -> Vec<(String, f32)> {
    let tree = game.tree();
    let labels = tree
        .descendants(list)
        .into_iter()
        .filter(|&it| tree.is_shown(it) && tree.label(it).is_some());
    let mut rows: Vec<_> = labels
        .map(|it| (tree.text(it).to_owned(), tree.world_bounding_box(it).center().y.round()))
        .collect();
    rows.retain(|row| (200.0..400.0).contains(&row.1));
    rows.sort_by(|a, b| b.1.total_cmp(&a.1));
    rows
}

#[test]
fn a_list_of_any_length_has_the_same_few_nodes_and_is_exact_far_down() {
    let (mut game, list) = list_of(100_000_000);
    let nodes = game.tree().node_count();
    assert_eq!(nodes, list_of(100).0.tree().node_count());
    game.with(|_: &mut Log, cx| cx.tree.data_mut(list).top_row = 99_000_000.25);
    let expected = (0..5).map(|row| ((99_000_000 + row).to_string(), 386.0 - 40.0 * row as f32));
    assert_eq!(rows(&game, list), expected.collect::<Vec<_>>());
    game.tap((400.0, 346.0));
    assert_eq!((drain(&mut game), game.tree().node_count()), (vec!["99000001".into()], nodes));
}

#[test]
fn scrolling_fills_only_the_rows_that_come_into_sight() {
    let (mut game, list) = list_of(1000);
    game.with(|_: &mut Log, cx| {
        cx.on(list, |log, _, row: &Row| log.note(format!("{} {}", row.index, row.is_new)))
    });
    game.scroll(list, -2.0);
    game.advance(1.0);
    game.with(|_: &mut Log, cx| cx.tree.data_mut(list).top_row = 3.4);
    assert_eq!(drain(&mut game), ["6 false", "7 false", "8 false"]);
}

#[test]
fn a_list_is_worked_by_keys_and_follows_its_length() {
    let (mut game, list) = list_of(100_000);
    use Key::*;
    for key in [Tab, Down, Down, Enter, PageDown, Enter, End, Down, Up, Enter] {
        game.press_key(key);
    }
    game.advance(2.0);
    assert_eq!(drain(&mut game), ["1", "6", "99998"]);
    assert_eq!(rows(&game, list).last().unwrap().0, "99999");
    game.with(|_: &mut Log, cx| cx.tree.data_mut(list).len = 2);
    assert_eq!(rows(&game, list), [("0".into(), 376.0), ("1".into(), 336.0)]);
    assert_eq!(game.tree().data(list).selected, None);
    game.tap((400.0, 250.0));
    assert_eq!(drain(&mut game), [""; 0]);
}

#[test]
fn a_button_in_a_recycled_row_knows_its_row() {
    let (mut game, list) = list_of(1000);
    game.with(|_: &mut Log, cx| {
        cx.on_row(list, |_, cx, row| {
            if row.is_new {
                let buy = cx.tree.add(row.node, Button::new("Buy").place(Place::fill()));
                cx.on_click(buy, move |log, cx| {
                    log.note(format!("{:?}", List::row_of(&cx.tree, buy)))
                });
            }
        })
    });
    game.step();
    game.with(|_: &mut Log, cx| cx.tree.data_mut(list).top_row = 500.0);
    game.tap((400.0, 336.0));
    assert_eq!(drain(&mut game), ["Some(501)"]);
}

#[test]
fn a_list_hears_the_edit_after_one_that_made_it_scroll_back() {
    let (mut game, list) = list_of(1000);
    game.with(|_: &mut Log, cx| cx.tree.data_mut(list).top_row = 500.0);
    game.with(|_: &mut Log, cx| cx.tree.data_mut(list).len = 2);
    game.with(|_: &mut Log, cx| {
        cx.on(list, |log, _, row: &Row| log.note(row.index));
        cx.tree.data_mut(list);
    });
    assert_eq!(drain(&mut game), ["0", "1"]);
}

#[test]
fn emptying_a_widget_or_a_row_leaves_its_own_parts() {
    let (mut game, list) = list_of(1000);
    let widgets = game.with(|_: &mut Log, cx| {
        cx.on_row(list, |_, cx, row| cx.tree.remove_children(row.node));
        let (panel, view) = (centered(cx, Panel), centered(cx, ScrollView::vertical()));
        [panel.untyped(), view.untyped(), centered(cx, Button::new("a")).untyped(), list.untyped()]
    });
    game.step();
    let nodes = game.tree().node_count();
    game.with(|_: &mut Log, cx| {
        for widget in widgets {
            let own = cx.tree.add(widget, Group);
            assert_eq!(cx.tree.detach_children(widget), [own]);
            cx.tree.reparent(own, widget, Keep::Local);
            cx.tree.remove_children(widget);
        }
    });
    game.step();
    game.with(|_: &mut Log, cx| cx.tree.data_mut(list).top_row = 50.0);
    assert_eq!((game.tree().node_count(), &*rows(&game, list)[0].0), (nodes, "50"));
}
