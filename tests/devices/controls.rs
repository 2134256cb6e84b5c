use crate::support::{Log, assert_near, drain, panic_message};
use nucifera::Input;
use nucifera::prelude::*;

fn bound(cx: &mut Ctx<Log>) -> Result<Log> {
    let bindings = &mut cx.input.bindings;
    bindings.add("jump", Key::Space).add("jump", GamepadButton::South);
    bindings.add("move", Binding::WASD).add("move", Binding::Stick(Side::Left));
    bindings.add("gas", Binding::axis(GamepadButton::LeftTrigger, GamepadButton::RightTrigger));
    cx.on_named_press(cx.tree.root(), "jump", |log, _| log.note("jump"));
    Ok(Log::default())
}

fn input(game: &Harness) -> &Input {
    &game.cx::<Log>().input
}

#[test]
fn two_controls_of_one_name_press_it_once_and_replay() -> Result<()> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = App::new("").record(file.path()).harness(bound)?;
    game.hold_button(GamepadButton::South);
    assert!(input(&game).just_pressed("jump"));
    game.press_key(Key::Space);
    assert!(input(&game).is_held("jump"));
    game.release_button(GamepadButton::South);
    assert!(input(&game).just_released("jump"));
    assert_eq!(drain(&mut Harness::replay(file.path(), bound)?), ["jump"]);
    Ok(())
}

#[test]
fn sticks_triggers_and_keys_give_values_outside_the_dead_zone() -> Result<()> {
    let mut game = Harness::new(bound)?;
    game.tilt_stick(Side::Left, (0.1, 0.1));
    assert_eq!(input(&game).vector("move"), Vec2::ZERO);
    game.tilt_stick(Side::Left, (0.0, 0.55));
    assert_near(input(&game).vector("move"), (0.0, 0.5), 1e-5);
    game.hold_key(Key::A);
    game.pull_trigger(Side::Left, 0.25);
    assert_eq!((input(&game).value("move"), input(&game).value("gas")), (-1.0, -0.25));
    Ok(())
}

#[test]
fn unplugging_or_losing_focus_cancels_what_is_held() -> Result<()> {
    let unplug = |game: &mut Harness| game.gamepad(GamepadId(0), GamepadChange::Disconnected);
    for interrupt in [unplug, |game: &mut Harness| game.set_focus(false)] {
        let mut game = Harness::new(bound)?;
        game.tilt_stick(Side::Left, (1.0, 0.0));
        game.hold_button(GamepadButton::South);
        game.with(|_: &mut Log, cx| {
            cx.on_gamepad(cx.tree.root(), |log, _, e| log.note(format!("{:?}", e.change)))
        });
        interrupt(&mut game);
        assert_eq!(drain(&mut game)[1], "Button(South, Cancelled)");
        assert!(!input(&game).is_held("jump") && !input(&game).just_released("jump"));
        assert_eq!(input(&game).vector("move"), Vec2::ZERO);
    }
    Ok(())
}

#[test]
fn a_fixed_step_sees_a_brief_on_screen_press_exactly_once() -> Result<()> {
    struct Jumps(u32);
    impl Scene for Jumps {
        fn fixed_update(&mut self, cx: &mut Ctx<Self>, _: f32) {
            self.0 += u32::from(cx.input.just_pressed("jump"));
        }
    }
    let mut game = Harness::new(|cx| {
        cx.input.bindings.declare("jump");
        cx.time.fixed_step = 0.2;
        cx.on_press(cx.tree.root(), |_, cx, _| cx.input.drive_button("jump", true));
        cx.on_release(cx.tree.root(), |_, cx, _| cx.input.drive_button("jump", false));
        Ok(Jumps(0))
    })?;
    game.tap((50.0, 50.0));
    game.step_by(1.0);
    assert_eq!(game.scene::<Jumps>().0, 1);
    Ok(())
}

#[test]
fn a_captured_key_fires_nothing_and_the_new_binding_can_be_stored() -> Result<()> {
    let mut game = Harness::new(bound)?;
    game.with(|_: &mut Log, cx| {
        cx.on_next_control(cx.tree.root(), |_, cx, control| {
            cx.input.bindings.get_mut("jump")[0] = control.into();
        })
    });
    game.press_key(Key::J);
    game.press_key(Key::Space);
    assert!(drain(&mut game).is_empty());
    let stored = serde_json::to_string(&input(&game).bindings).unwrap();
    let mut next = Harness::new(bound)?;
    next.with(|_: &mut Log, cx| cx.input.bindings.restore(serde_json::from_str(&stored).unwrap()));
    next.press_key(Key::J);
    assert_eq!(drain(&mut next), ["jump"]);
    Ok(())
}

#[test]
fn a_misspelt_name_panics_with_the_nearest() -> Result<()> {
    let game = Harness::new(bound)?;
    let message = panic_message(|| _ = input(&game).is_held("jmup"));
    assert_eq!(message, "no input is named \"jmup\"; the nearest is \"jump\"");
    Ok(())
}
