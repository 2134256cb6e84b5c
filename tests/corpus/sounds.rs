use crate::files;
use crate::support::logged;

#[test]
fn every_sound_loads_and_is_heard_for_as_long_as_its_header_says() {
    for path in files("audio", &["wav", "ogg", "mp3", "flac"]) {
        let (mut game, seconds) = logged(|cx| {
            let sound = cx.assets.sound(&path).unwrap();
            cx.audio.play(&sound).sound().duration()
        });
        assert!((0.1..5.0).contains(&seconds), "{path:?} lasts {seconds}");
        #[cfg(feature = "audio")]
        {
            let mix = game.listen(|game| game.advance(seconds + 0.2));
            let last = mix.samples.iter().rposition(|pair| *pair != [0.0; 2]).unwrap();
            let heard = last as f32 / nucifera::Mix::RATE as f32;
            assert!(mix.peak()[0] > 0.05, "{path:?} is silent");
            assert!((0.5..1.01).contains(&(heard / seconds)), "{path:?}: {heard} of {seconds}");
        }
        assert_eq!(game.take_played().len(), 1);
    }
}

#[test]
fn a_damaged_sound_loads_or_is_refused_by_name() {
    let mut rng = nucifera::Rng::new(1);
    for path in
        files("audio/pew", &["wav", "ogg", "flac"]).into_iter().chain(files("audio", &["mp3"]))
    {
        let whole = std::fs::read(path).unwrap();
        for at in 0..120 {
            let mut bytes =
                whole[..if at % 4 == 0 { at * 9 } else { whole.len().min(4800) }].to_vec();
            if let Some(byte) = bytes.get_mut(at) {
                *byte = [0, 255, rng.bits() as u8][at % 3];
            }
            let (_, outcome) = logged(|cx| {
                cx.assets.embed([("damaged", &*bytes.leak())]);
                cx.assets.sound("damaged")
            });
            assert!(outcome.err().is_none_or(|error| error.to_string().contains("damaged")));
        }
    }
}
