//! Getting a frame's quads to the GPU. They go straight into mapped memory as they are made.

use super::gpu::{Gpu, graphics_error};
use crate::tree::Quad;
use crate::{Error, Result};

const QUAD: usize = size_of::<Quad>();
const LEAST_QUADS: usize = 512;
/// A shader may read this many quads after the one that it is given.
const SPARE: usize = 2;

/// A stretch of staging memory.
struct Segment {
    buffer: wgpu::Buffer,
    offset: u64,
    used: usize,
}

pub(super) struct Instances {
    belt: wgpu::util::StagingBelt,
    segments: Vec<Segment>,
    /// The last segment's memory.
    mapped: Option<wgpu::BufferViewMut>,
    len: usize,
    last_len: usize,
    buffer: wgpu::Buffer,
}

impl Instances {
    pub fn new(gpu: &Gpu) -> Self {
        let least = (LEAST_QUADS * QUAD) as u64;
        Self {
            belt: wgpu::util::StagingBelt::new(gpu.device.clone(), least),
            segments: Vec::new(),
            mapped: None,
            len: 0,
            last_len: 0,
            buffer: gpu.buffer("quads", least, wgpu::BufferUsages::VERTEX),
        }
    }

    pub fn len(&self) -> u32 {
        self.len as u32
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    pub fn push(&mut self, gpu: &Gpu, quads: &[Quad]) -> Result<()> {
        let mut bytes: &[u8] = bytemuck::cast_slice(quads);
        while !bytes.is_empty() {
            match self.mapped.as_mut().zip(self.segments.last_mut()) {
                Some((mapped, segment)) if segment.used < mapped.len() => {
                    let (now, later) = bytes.split_at(bytes.len().min(mapped.len() - segment.used));
                    mapped.slice(segment.used..segment.used + now.len()).copy_from_slice(now);
                    (segment.used, self.len, bytes) =
                        (segment.used + now.len(), self.len + now.len() / QUAD, later);
                }
                _ => self.open_segment(gpu)?,
            }
        }
        Ok(())
    }

    /// One segment holds a frame like the last; a busier one doubles its room as it goes.
    #[cold]
    fn open_segment(&mut self, gpu: &Gpu) -> Result<()> {
        self.mapped = None;
        let most = most_quads(gpu);
        let quads =
            self.len.max(self.last_len).max(LEAST_QUADS).next_power_of_two().min(most - self.len);
        let size = wgpu::BufferSize::new((quads * QUAD) as u64).ok_or_else(|| {
            Error::Graphics(format!(
                "more than {most} sprites are in view, which is this adapter's limit"
            ))
        })?;
        let slice = self
            .belt
            .allocate(size, const { wgpu::BufferSize::new(wgpu::COPY_BUFFER_ALIGNMENT).unwrap() });
        self.mapped = Some(slice.get_mapped_range_mut().map_err(graphics_error)?);
        self.segments.push(Segment {
            buffer: slice.buffer().clone(),
            offset: slice.offset(),
            used: 0,
        });
        Ok(())
    }

    /// Copies the frame's quads to the vertex buffer when `encoder` is submitted.
    pub fn finish(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        self.mapped = None;
        self.last_len = std::mem::take(&mut self.len);
        if self.buffer.size() < ((self.last_len + SPARE) * QUAD) as u64 {
            let quads = self.last_len.next_power_of_two().min(most_quads(gpu)) + SPARE;
            self.buffer = gpu.buffer("quads", (quads * QUAD) as u64, wgpu::BufferUsages::VERTEX);
            self.belt.discard_free_chunks();
        }
        let mut at = 0;
        for segment in self.segments.drain(..) {
            encoder.copy_buffer_to_buffer(
                &segment.buffer,
                segment.offset,
                &self.buffer,
                at,
                segment.used as u64,
            );
            at += segment.used as u64;
        }
        self.belt.finish_and_recall_on_submit(encoder);
    }
}

fn most_quads(gpu: &Gpu) -> usize {
    gpu.device.limits().max_buffer_size.min(u32::MAX.into()) as usize / QUAD - SPARE
}
