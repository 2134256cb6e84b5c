use crate::support::{Log, logged};
use nucifera::prelude::*;
use nucifera::{Audio, Voice};

/// A mono sine of 200 Hz and amplitude 0.5.
fn wav(seconds: f32, rate: u32) -> Vec<u8> {
    let sample = |n| (n as f64 / 8000.0 * 200.0 * std::f64::consts::TAU).sin() * 16384.0;
    let count = (seconds * 8000.0) as u32;
    let word = u32::to_le_bytes;
    let header = [*b"RIFF", word(36 + 2 * count), *b"WAVE", *b"fmt ", word(16), [1, 0, 1, 0]];
    let rest = [word(rate), word(2 * rate), [2, 0, 16, 0], *b"data", word(2 * count)];
    let samples = (0..count).flat_map(|n| (sample(n) as i16).to_le_bytes());
    header.into_iter().chain(rest).flatten().chain(samples).collect()
}

fn load(cx: &mut Ctx<Log>, file: Vec<u8>) -> Result<Sound> {
    cx.assets.embed([("tone.wav", &*file.leak())]);
    cx.assets.sound("tone.wav")
}

fn playing(seconds: f32, set_up: impl FnOnce(&mut Voice)) -> (Harness, VoiceId) {
    logged(|cx| {
        let sound = load(cx, wav(seconds, 8000)).unwrap();
        let voice = cx.audio.play(&sound);
        set_up(voice);
        voice.id()
    })
}

#[test]
fn a_sound_ends_by_the_frames_and_its_pitch() {
    let (mut game, id) = playing(1.0, |voice| _ = voice.pitch(2.0));
    game.step_by(0.49);
    assert!(game.cx::<Log>().audio.is_playing(id));
    game.step_by(0.02);
    assert!(!game.cx::<Log>().audio.is_playing(id));
    assert_eq!(game.take_played(), ["tone.wav"].map(std::path::PathBuf::from));
}

#[test]
fn a_flood_of_sounds_is_capped_and_spares_the_music() {
    logged(|cx| {
        let sound = load(cx, wav(0.1, 8000)).unwrap();
        let music = cx.audio.play_music(&sound, 0.0).id();
        (0..200).for_each(|_| _ = cx.audio.play(&sound));
        assert_eq!(cx.audio.voices().count(), Audio::MAX_VOICES_PER_SOUND + 1);
        (0..200).for_each(|_| _ = cx.audio.play(&sound).looping(true));
        assert_eq!(cx.audio.voices().count(), Audio::MAX_VOICES);
        assert_eq!(cx.audio.play_music(&sound, 1.0).id(), music);
    });
}

#[test]
fn bad_files_are_refused_with_their_name_and_the_cause() {
    for (file, cause) in [
        (b"hello".to_vec(), "not a WAV"),
        (b"OggS".to_vec(), "ends inside its header"),
        (wav(0.1, 0), "sample rate is 0"),
        (wav(0.0, 8000), "no samples"),
        (wav(0.1, 8000)[..30].to_vec(), "no data chunk"),
    ] {
        let message = logged(|cx| load(cx, file)).1.unwrap_err().to_string();
        assert!(message.contains("tone.wav") && message.contains(cause), "{message}");
    }
}

#[cfg(feature = "audio")]
mod heard {
    use super::*;

    #[track_caller]
    fn assert_peak(game: &mut Harness, seconds: f32, expected: [f32; 2]) {
        let peak = game.listen(|game| game.advance(seconds)).peak();
        assert!(Vec2::from(peak).abs_diff_eq(expected.into(), 0.02), "{peak:?}");
    }

    #[test]
    fn volumes_multiply_and_pan_picks_a_side() {
        let (mut game, id) = playing(1.0, |voice| _ = voice.volume(0.5));
        assert_peak(&mut game, 0.1, [0.25; 2]);
        game.with(|_: &mut Log, cx| {
            cx.audio.set_volume(SoundGroup::Effects, 0.5);
            cx.audio.set_volume(SoundGroup::Master, 0.8);
            cx.audio.set_volume(SoundGroup::Music, 0.0);
            cx.audio.voice(id).unwrap().pan(-1.0);
        });
        assert_peak(&mut game, 0.1, [0.141, 0.0]);
    }

    #[test]
    fn pitch_multiplies_the_frequency_of_decoded_and_streamed_sounds() {
        for seconds in [1.0, 11.0] {
            let (mut game, _) = playing(seconds, |voice| _ = voice.pitch(1.5));
            let mix = game.listen(|game| game.advance(0.5));
            let rises = mix.samples.windows(2).filter(|w| w[0][0] < 0.1 && w[1][0] >= 0.1);
            assert_eq!((mix.samples.len(), rises.count()), (24_000, 150));
        }
    }

    #[test]
    fn a_fade_is_even_and_a_loop_has_no_gap() {
        let (mut game, _) = playing(0.05, |voice| _ = voice.looping(true).fade_in(0.5));
        for (n, [left, _]) in game.listen(|game| game.step_by(1.0)).samples.iter().enumerate() {
            let time = n as f32 / 48_000.0;
            let wanted = (time * 200.0 * std::f32::consts::TAU).sin() * time.min(0.5);
            assert!((left - wanted).abs() < 0.01, "sample {n} is {left}, not {wanted}");
        }
    }

    #[test]
    fn a_streamed_sound_loops() {
        let (mut game, _) = playing(10.5, |voice| _ = voice.looping(true));
        game.step_by(10.4);
        let mix = game.listen(|game| game.advance(0.3));
        assert!(mix.samples[12_000..].iter().any(|[left, _]| *left > 0.49));
    }

    #[test]
    fn a_pause_keeps_the_place_and_a_fade_out_ends_the_sound() {
        let (mut game, id) = playing(0.5, |voice| _ = voice.paused(true));
        assert_peak(&mut game, 0.6, [0.0; 2]);
        game.with(|_: &mut Log, cx| cx.audio.voice(id).unwrap().paused(false).fade_out(0.2));
        let mix = game.listen(|game| game.advance(0.4));
        assert!(mix.peak()[0] > 0.45);
        assert!(mix.samples[11_000..].iter().all(|pair| *pair == [0.0; 2]));
    }
}
