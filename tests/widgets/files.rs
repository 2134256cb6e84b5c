use crate::support::{Log, drain, logged};
use crate::{centered, focused_name};
use nucifera::prelude::*;
use nucifera::ui::{Clicked, Skin};

#[test]
fn widgets_come_back_from_a_scene_file_alive_and_looking_the_same() {
    let (mut game, panel) = logged(|cx| {
        let panel = centered(cx, Panel);
        let menu = cx.tree.add(panel, Menu::new().modal());
        cx.tree.add(menu, Button::new("Play").primary().named("play"));
        cx.tree.add(menu, Toggle::new("Sound", true).disabled());
        cx.tree.add(menu, Slider::new(0.0..=5.0, 2.0).step(1.0));
        cx.tree.add(menu, TextField::new("word").secret().size(300.0, 0.0));
        let list = cx.tree.add(menu, List::new(50).row_height(30.0).size(0.0, 80.0));
        cx.tree.data_mut(list).selected = Some(1);
        let view = cx.tree.add(menu, ScrollView::vertical().size(0.0, 80.0));
        let column = cx.tree.add(view, Stack::column());
        (0..5).for_each(|number| _ = cx.tree.add(column, Button::new(number)));
        cx.tree.data_mut(view).offset.y = 30.0;
        let mut theme = Theme::new(Color::hex(0x14342b), Color::hex(0xf2b134));
        theme.knob = Skin::new(Shape::circle(3.0).fill(Color::RED));
        cx.set_theme_of(panel, theme);
        panel
    });
    game.advance(0.5);
    let text = game
        .with(|_: &mut Log, cx| Prefab::capture(&cx.tree, panel, &cx.assets)?.to_ron())
        .unwrap();

    let (mut copy, _) = logged(|cx| {
        let panel = cx.tree.add(cx.tree.root(), &Prefab::from_ron(&text, &mut cx.assets).unwrap());
        cx.on(panel, |log, cx, &Clicked(button)| log.note(&cx.tree.data(button).text));
    });
    copy.advance(0.5);
    assert_eq!(copy.tree().node_count(), game.tree().node_count(), "{text}");
    assert!(copy.screenshot().unwrap() == game.screenshot().unwrap(), "{text}");
    copy.tap_named("play").unwrap();
    assert_eq!(drain(&mut copy), ["Play"]);
}

#[test]
fn a_widget_whose_settings_are_replaced_or_taken_leaves_no_parts_behind() {
    let (mut game, [button, panel]) =
        logged(|cx| [centered(cx, Button::new("a")).untyped(), centered(cx, Panel).untyped()]);
    let nodes = game.tree().node_count();
    let button = game.with(|_: &mut Log, cx| {
        cx.on_click(button, |log, _| log.note("click"));
        cx.tree.attach(panel, Panel);
        cx.tree.attach(button, Button::new("b"))
    });
    assert_eq!(game.tree().node_count(), nodes);
    game.with(|_: &mut Log, cx| cx.tree.take_data(button));
    game.tap(button);
    assert_eq!((game.tree().child_count(button), drain(&mut game).len()), (0, 0));
}

#[test]
fn what_the_game_says_of_the_focus_is_saved_and_what_widgets_say_is_not() {
    let (mut game, column) = logged(|cx| {
        let column = centered(cx, Stack::column());
        let skipped = cx.tree.add(column, Button::new("a"));
        let card = cx.tree.add(column, Group.size(9.0, 9.0).named("card"));
        cx.tree.add(column, Button::new("b").named("b"));
        cx.set_focusable(skipped, false);
        cx.set_focusable(card, true);
        column
    });
    let text = game
        .with(|_: &mut Log, cx| Prefab::capture(&cx.tree, column, &cx.assets)?.to_ron())
        .unwrap();
    assert_eq!(text.matches("ui::Focusable").count(), 2, "{text}");
    let (mut copy, _) =
        logged(|cx| cx.tree.add(cx.tree.root(), &Prefab::from_ron(&text, &mut cx.assets).unwrap()));
    for name in ["card", "b", "card"] {
        copy.press_key(Key::Tab);
        assert_eq!(focused_name(&copy), Some(name));
    }
}
