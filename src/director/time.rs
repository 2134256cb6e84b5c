/// The game's clock. For one part of a scene, see [`Tree::set_time_scale`](crate::Tree::set_time_scale).
#[derive(Clone, Debug, PartialEq)]
pub struct Time {
    /// Game seconds to each real second.
    pub scale: f32,
    /// Stops actions, timers and every kind of update. Input, drawing and transitions go on.
    pub paused: bool,
    /// The length of a fixed step, in game seconds. It starts at 1/60; zero turns them off.
    pub fixed_step: f32,
    /// The most fixed steps in one frame; at first 8. The rest of a stall is dropped, so catching
    /// up cannot itself cause another.
    pub max_fixed_steps: u32,
    pub(super) elapsed: f64,
    pub(super) frame: u64,
    pub(super) real_dt: f32,
}

impl Default for Time {
    fn default() -> Self {
        Self {
            scale: 1.0,
            paused: false,
            fixed_step: 1.0 / 60.0,
            max_fixed_steps: 8,
            elapsed: 0.0,
            frame: 0,
            real_dt: 0.0,
        }
    }
}

impl Time {
    /// Game seconds since the first scene began, this frame's included.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// How many frames have begun.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// This frame's length before any scale or pause.
    pub fn real_dt(&self) -> f32 {
        self.real_dt
    }

    /// This frame's length in game time, or `None` if that stands still.
    pub(super) fn dt(&self) -> Option<f32> {
        Some(self.real_dt * self.scale)
            .filter(|dt| !self.paused && self.scale > 0.0 && dt.is_finite())
    }
}
