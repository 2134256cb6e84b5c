//! A tune played on one short sample, which takes less room than a recording would.

use nucifera::prelude::*;

const BEAT_SECONDS: f32 = 0.25;
/// Eight beats of each chord, in semitones from the sample's own note.
const CHORDS: [[i8; 8]; 8] = [
    [-12, -5, 0, 4, 7, 4, 0, -5],
    [-15, -8, -3, 0, 4, 0, -3, -8],
    [-19, -7, -3, 0, 5, 9, 5, 0],
    [-17, -5, -1, 2, 7, 2, -1, -5],
    [-12, -5, 0, 4, 7, 12, 7, 4],
    [-15, -3, 0, 4, 9, 7, 4, 0],
    [-19, -7, 0, 5, 4, 2, 0, -3],
    [-17, -5, 2, 7, 5, 4, 2, -1],
];

/// It stops whenever the scene does.
pub fn play<S: Scene>(cx: &mut Ctx<S>) -> Result<()> {
    let pluck = cx.assets.sound("platformer/pluck.wav")?;
    let mut notes = CHORDS.into_iter().flatten().cycle();
    cx.every(cx.tree.root(), BEAT_SECONDS, move |_, cx| {
        if let Some(note) = notes.next() {
            cx.audio.play(&pluck).pitch((f32::from(note) / 12.0).exp2()).group(SoundGroup::Music);
        }
    });
    Ok(())
}
