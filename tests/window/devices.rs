//! Text, the clipboard, a locked mouse and the close button, in a real window.

use crate::desktop::{Desktop, Window};
use crate::program::example;

fn typist(desktop: &Desktop) -> Window<'_> {
    let window = desktop.open(&mut example("window_test_typist"), "typist", 1);
    window.focus();
    assert_eq!(window.next_line(), "focused");
    window
}

#[test]
fn keys_type_but_shortcuts_do_not_and_the_clipboard_gives_back_what_was_copied() {
    let desktop = Desktop::start();
    let window = typist(&desktop);
    window.xdotool("key ctrl+c Return shift+a F1 F2");
    assert_eq!([window.next_line(), window.next_line()], ["typed A", "pasted héllo"]);
}

#[test]
fn a_locked_mouse_reports_its_motion_with_y_up() {
    let desktop = Desktop::start();
    let window = typist(&desktop);
    window.xdotool("key F3 search --sync --name ^locked$");
    window.xdotool("key a");
    assert_eq!(window.next_line(), "typed a");
    window.xdotool("mousemove_relative 5 5");
    assert_eq!(window.next_line(), "moved [1, -1]");
}

#[test]
fn the_game_decides_what_the_close_button_does() {
    let desktop = Desktop::start();
    let window = typist(&desktop);
    window.ask_to_close();
    assert_eq!(window.next_line(), "sure?");
    window.ask_to_close();
    assert_eq!(window.next_line(), "closed");
}

#[test]
fn the_loss_of_focus_does_not_wait_for_a_frame_that_may_never_come() {
    let desktop = Desktop::start();
    let window = typist(&desktop);
    window.xdotool("search --name ^typist$ windowunmap");
    assert_eq!(window.next_line(), "left after 0");
}
