//! Saved games in the browser's storage.

use crate::chromium::Graphics;
use crate::site::Site;
use crate::tab::Tab;

#[test]
fn a_saved_game_survives_a_reload_and_a_damaged_one_is_kept_aside() {
    let (mut tab, site) = Tab::with_subject(Graphics::WebGl2);
    assert_eq!(tab.next_line(&["launch"]), "launch 1 with 0 saves");
    // The second is too soon after the first to be written before the page is left.
    for _ in 0..2 {
        tab.strike('s', None);
        tab.next_line(&["key S"]);
    }
    tab.play(&site);
    assert_eq!(tab.next_line(&["launch"]), "launch 2 with 2 saves");

    tab.prepare("localStorage[localStorage.key(0)] = '((('");
    tab.play(&site);
    assert_eq!(tab.next_line(&["launch"]), "launch 1 with 0 saves");
    let aside = "localStorage[Object.keys(localStorage).find((key) => key.endsWith('damaged-1'))]";
    assert_eq!(tab.run(aside), "(((");
}

#[test]
fn a_game_plays_where_storage_is_forbidden() {
    let (mut tab, site) = (Tab::new(Graphics::WebGl2, (400, 300), 1.0), Site::subject());
    tab.prepare("Object.defineProperty(window, 'localStorage', { get() { throw Error('no') } })");
    tab.play(&site);
    assert!(tab.next_line(&["cannot load"]).ends_with("no; nothing will be saved in this run"));
}
