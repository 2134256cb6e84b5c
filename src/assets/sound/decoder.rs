//! A sound's samples, one packet at a time.

use crate::error::Cause;
use std::io::Cursor;
use std::sync::Arc;
use symphonia::core::codecs::{CodecParameters, audio::AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

pub(crate) struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    packet: Vec<f32>,
    channels: usize,
    next: usize,
}

impl Decoder {
    pub fn new(file: Arc<[u8]>) -> Result<Self, Cause> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
        let (hint, format, metadata) = Default::default();
        let reader = symphonia::default::get_probe().probe(&hint, source, format, metadata)?;
        let track = reader.default_track(TrackType::Audio).ok_or("it has no sound track")?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
            return Err("its encoding is not known".into());
        };
        let codecs = symphonia::default::get_codecs();
        let codec = codecs.make_audio_decoder(parameters, &Default::default())?;
        Ok(Self { track: track.id, reader, codec, packet: Vec::new(), channels: 1, next: 0 })
    }
}

/// Gives left and right. As in a music player, a damaged packet is skipped and a cut file ends early.
impl Iterator for Decoder {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        while self.next >= self.packet.len() {
            let packet = self.reader.next_packet().ok()??;
            match (packet.track_id == self.track).then(|| self.codec.decode(&packet)) {
                Some(Ok(samples)) => {
                    samples.copy_to_vec_interleaved(&mut self.packet);
                    (self.channels, self.next) = (samples.num_planes().max(1), 0);
                }
                None | Some(Err(Error::DecodeError(_))) => {}
                Some(Err(_)) => return None,
            }
        }
        let frame = self.packet.get(self.next..self.next + self.channels)?;
        self.next += self.channels;
        let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
        Some([frame[0], frame[self.channels - 1]].map(tame))
    }
}
