//! Typed text, the clipboard and sound.

use crate::chromium::Graphics;
use crate::site::Site;
use crate::tab::Tab;
use serde_json::json;

#[test]
fn keys_and_an_input_method_each_type_once() {
    let (mut tab, _site) = Tab::with_subject(Graphics::WebGl2);
    let next = |tab: &mut Tab| tab.next_line(&["text", "composing", "key", "unfocused"]);
    tab.strike('t', None);
    assert_eq!([next(&mut tab), next(&mut tab)], ["key T", "text Typed(\"t\")"]);
    tab.wait_for("document.activeElement.tagName == 'TEXTAREA'");
    tab.tap((20, 20));
    tab.strike('a', None);
    assert_eq!([next(&mut tab), next(&mut tab)], ["key A", "text Typed(\"a\")"]);

    let composition = json!({ "text": "にほ", "selectionStart": 2, "selectionEnd": 2 });
    tab.browser.call("Input.imeSetComposition", composition);
    assert_eq!(next(&mut tab), "composing にほ");
    // The first ends the composition, and the second is as from an on-screen keyboard.
    for text in ["日本", "é"] {
        tab.browser.call("Input.insertText", json!({ "text": text }));
        assert_eq!(tab.next_line(&["text"]), format!("text Typed({text:?})"));
    }
    tab.run("document.activeElement.blur()");
    assert_eq!(next(&mut tab), "unfocused");
}

#[test]
fn what_the_game_copies_is_pasted_by_the_shortcut_and_otherwise_only_with_permission() {
    let (mut tab, _site) = Tab::with_subject(Graphics::WebGl2);
    let permit = |tab: &mut Tab, name, setting| {
        let permission = json!({ "permission": { "name": name }, "setting": setting });
        tab.browser.call("Browser.setPermission", permission);
    };
    permit(&mut tab, "clipboard-write", "granted");
    permit(&mut tab, "clipboard-read", "granted");
    tab.strike('c', None);
    tab.wait_for("navigator.clipboard.readText().then((text) => text == 'from the game')");
    tab.strike('w', None);
    assert_eq!(tab.next_line(&["text Pasted"]), "text Pasted(\"from the game\")");

    permit(&mut tab, "clipboard-read", "denied");
    tab.strike('w', None);
    tab.next_line(&["cannot paste"]);
    tab.strike('v', Some("paste"));
    assert_eq!(tab.next_line(&["text", "cannot paste"]), "text Pasted(\"from the game\")");
}

/// Keeps the page's audio outputs, and the loudest sample that it has given them.
const WATCH_SOUND: &str = "{
    window.outputs = [];
    window.loudest = 0;
    AudioContext = class extends AudioContext {
        constructor(...options) { super(...options); outputs.push(this); }
    };
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...times) {
        loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
        start.apply(this, times);
    };
}";

/// A second of a square wave: mono, 8 bits, 8 kHz.
fn hum() -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let parts: [Vec<u8>; 7] = [
        b"RIFF".into(),
        words(&[36 + 8000]),
        b"WAVEfmt ".into(),
        words(&[16, 0x1_0001, 8000, 8000, 0x8_0001]),
        b"data".into(),
        words(&[8000]),
        [[64; 20], [192; 20]].concat().repeat(200),
    ];
    parts.concat()
}

#[test]
fn a_sound_that_is_already_playing_is_heard_from_the_first_touch() {
    let (mut tab, site) = (Tab::new(Graphics::WebGl2, (400, 300), 1.0), Site::subject());
    site.write("assets/added by a test.wav", hum());
    site.replace_in("assets.txt", "assets/star", "assets/added by a test.wav\nassets/star");
    tab.prepare(WATCH_SOUND);
    tab.play(&site);
    tab.run("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))");
    assert_eq!(tab.run("outputs.length"), 0);
    tab.tap((20, 20));
    tab.wait_for("outputs.some((output) => output.state == 'running') && loudest > 0.1");
}
