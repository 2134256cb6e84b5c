//! The stack of scenes, and the changes and transitions between them.

use super::changes::{SceneChange, Step};
use super::ctx::{Parts, Services};
use super::stage::Stage;
use super::{Builder, Ctx, Frame, Recorder, Scene, Start, Transition, Window};
use crate::Result;
use crate::action::SLACK;
use crate::assets::Assets;
use crate::callback::{Callbacks, Topic};
use crate::geometry::Color;
use crate::input::{CloseRequest, InputEvent, first_listener};
use crate::render::{DrawCall, FrameStats, Scenery, Shot};
use crate::saved::SavedGame;
use crate::tree::{Lifecycle, Tree};
use std::ops::Range;

/// A transition under way.
struct Passage {
    transition: Transition,
    seconds: f32,
    elapsed: f64,
    /// The scenes that are ending, bottom first. With none, the old scene is still on the stack.
    ending: Vec<Stage>,
    /// How many scenes of the stack were there before.
    kept: usize,
}

/// Runs a game: everything that reaches it from outside comes through [`frame`](Self::frame).
pub(crate) struct Director {
    /// Never empty: after the game quits, its last scene stays to be looked at.
    stack: Vec<Stage>,
    passage: Option<Passage>,
    /// The trees of scenes that have ended, until the textures that they wait for are drawn.
    departed: Vec<Tree>,
    /// Stand-ins, except during a change: the real services are with the top scene.
    spare: Services,
    background: Color,
    has_quit: bool,
    recorder: Option<Recorder>,
    /// Shows the debug marks, once there have been any.
    chalkboard: Option<Box<Tree>>,
    /// How many times the running scene has changed.
    changes: u64,
}

impl Director {
    /// `saved` holds what `start` says that the saved game does.
    pub fn new(
        start: &Start,
        saved: SavedGame,
        first: Builder,
        recorder: Option<Recorder>,
    ) -> Result<Self> {
        let mut spare = Services { saved, ..Services::new(start.view(), start.seed) };
        spare.window.fullscreen = start.fullscreen;
        let stack = vec![Stage::build(first, &mut spare, start.background)?];
        let mut director = Self {
            stack,
            passage: None,
            departed: Vec::new(),
            spare,
            background: start.background,
            has_quit: false,
            recorder,
            chalkboard: None,
            changes: 0,
        };
        announce(
            director.stack.last_mut(),
            &mut director.spare,
            &[Lifecycle::Enter, Lifecycle::EnterFinished],
        );
        director.prepare_first_picture();
        director.exchange();
        Ok(director)
    }

    fn top(&mut self) -> &mut Stage {
        self.stack.last_mut().expect("the stack is never empty")
    }

    /// Lends the services to the top scene, or takes them back.
    fn exchange(&mut self) {
        let top = self.stack.len() - 1;
        self.stack[top].host.exchange(&mut self.spare);
    }

    fn prepare_first_picture(&mut self) {
        self.exchange();
        self.top().prepare_first_picture();
        self.exchange();
    }

    /// The trees that wait for a texture to be drawn or read, those that asked first coming first.
    fn waiting_trees(&self) -> impl Iterator<Item = &Tree> {
        let ending = self.passage.iter().flat_map(|passage| &passage.ending);
        let staged = ending.chain(&self.stack).map(|stage| stage.host.picture().0);
        self.departed.iter().chain(staged).filter(|tree| tree.awaits_drawing())
    }

    /// Whether the game could tell if this frame were not drawn.
    pub fn awaits_drawing(&self) -> bool {
        self.waiting_trees().next().is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn is_in_transition(&self) -> bool {
        self.passage.is_some()
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    pub fn tree(&self) -> &Tree {
        self.stack[self.stack.len() - 1].host.picture().0
    }

    pub fn registry(&mut self) -> (&Tree, &Callbacks) {
        let (tree, callbacks) = self.top().host.registry();
        (tree, callbacks)
    }

    /// The running scene, or the name of its type if that is not `S`.
    pub fn scene<S: Scene>(&self) -> Result<(&S, &Ctx<S>), &'static str> {
        let top = &self.stack[self.stack.len() - 1];
        top.downcast_ref().map(|hand| (&hand.scene, &hand.cx)).ok_or(top.host.name())
    }

    pub fn scene_mut<S: Scene>(&mut self) -> Result<(&mut S, &mut Ctx<S>), &'static str> {
        let name = self.top().host.name();
        self.top().downcast().map(|hand| (&mut hand.scene, &mut hand.cx)).ok_or(name)
    }

    /// Lays out and wakes behaviours, after changes that were made between frames.
    pub fn catch_up(&mut self) {
        let tree = self.top().host.parts().tree;
        tree.lay_out();
        if tree.has_waiting_behaviours() {
            self.top().settle();
        }
    }

    pub fn assets(&mut self) -> &mut Assets {
        self.top().host.parts().assets
    }

    pub fn saved(&self) -> &SavedGame {
        self.stack[self.stack.len() - 1].host.saved()
    }

    /// Writes the saved game now, for a program that the system may end without warning.
    pub fn flush_saved(&mut self) {
        self.top().host.parts().saved.flush_or_report();
    }

    pub fn parts(&mut self) -> Parts<'_> {
        self.top().host.parts()
    }

    pub fn window(&self) -> &Window {
        self.stack[self.stack.len() - 1].host.window()
    }

    /// Whether the scene wants to decide what the window's close button does.
    pub fn hears_close(&mut self) -> bool {
        first_listener(&mut *self.top().host, Topic::of::<CloseRequest>()).is_some()
    }

    pub fn set_stats(&mut self, stats: FrameStats, draw_calls: &[DrawCall]) {
        let parts = self.parts();
        *parts.stats = stats;
        draw_calls.clone_into(&mut parts.debug.draw_calls);
    }

    /// Is another number once another scene is running.
    pub fn scene_identity(&self) -> u64 {
        self.changes
    }

    /// Plays one frame, and empties its events.
    pub fn frame(&mut self, frame: &mut Frame) -> Result<()> {
        frame.dt = if frame.dt.is_finite() { frame.dt.max(0.0) } else { 0.0 };
        frame.events.retain(InputEvent::is_valid);
        frame.jobs = frame.jobs.min(self.assets().pending_jobs());
        let result = if self.has_quit { Ok(()) } else { self.play(frame) };
        frame.events.clear();
        result
    }

    fn play(&mut self, frame: &Frame) -> Result<()> {
        if let Some(recorder) = &mut self.recorder {
            recorder.write(frame)?;
        }
        if frame.closes {
            self.exchange();
            self.end_all();
            self.exchange();
            return Ok(());
        }
        let is_muted = self.passage.is_some();
        let parts = self.top().host.parts();
        (parts.input.is_muted, parts.time.real_dt, parts.time.frame) =
            (is_muted, frame.dt, parts.time.frame + 1);
        // In a replay nobody has served this: what was pasted is in the frame.
        parts.window.wants_paste = false;
        parts.debug.clear();
        parts.assets.begin_frame(frame.jobs);
        #[cfg(feature = "reload")]
        if !parts.assets.reloaded().is_empty() {
            let mut assets = std::mem::take(parts.assets);
            for stage in self.stages() {
                let tree = stage.host.parts().tree;
                tree.update_instances();
                tree.update_fonts(&mut assets);
            }
            *self.assets() = assets;
        }
        self.top().frame(&frame.events, frame.dt);

        self.exchange();
        if let Some(passage) = &mut self.passage {
            passage.elapsed += f64::from(frame.dt);
            if passage.elapsed + SLACK >= f64::from(passage.seconds) {
                self.end_passage();
            }
        }
        let result = self.apply_changes();
        let view = self.spare.view;
        self.spare.assets.follow(&view);
        self.spare.saved.tick(frame.dt, &mut self.spare.assets);
        let ending = self.passage.iter_mut().flat_map(|passage| &mut passage.ending);
        for stage in self.stack.iter_mut().chain(ending) {
            let tree = stage.host.parts().tree;
            if *tree.view() != view {
                tree.set_view(view);
                // It may show under an overlay, so its resize handlers cannot wait for its return.
                stage.host.exchange(&mut self.spare);
                stage.settle();
                stage.host.exchange(&mut self.spare);
            }
        }
        self.exchange();
        let parts = self.parts();
        let is_suspended = parts.is_suspended();
        parts.audio.advance(frame.dt, is_suspended);
        result
    }

    /// Ends every scene, as closing the window does.
    pub fn close(&mut self) -> Result<()> {
        self.frame(&mut Frame { closes: true, ..Frame::default() })
    }

    fn stages(&mut self) -> impl Iterator<Item = &mut Stage> {
        self.stack.iter_mut().chain(self.passage.iter_mut().flat_map(|passage| &mut passage.ending))
    }

    /// What a scene asks for as it enters waits for the end of its own first frame.
    fn apply_changes(&mut self) -> Result<()> {
        let asked = std::mem::take(&mut self.top().host.parts().works.changes);
        SceneChange::chosen(asked).map_or(Ok(()), |change| self.apply(change))
    }

    fn apply(
        &mut self,
        SceneChange { step, transition, shows_below, also_ends }: SceneChange,
    ) -> Result<()> {
        self.end_passage();
        let depth = self.stack.len();
        let left = (depth - 1).saturating_sub(also_ends);
        let (kept, builder) = match step {
            Step::Push(builder) => (depth, Some(builder)),
            Step::Replace(builder) => (left, Some(builder)),
            Step::PopToRoot if depth == 1 => {
                // The scene stays, but the input that was dropped may have ended a touch.
                self.exchange();
                self.top().let_go();
                self.exchange();
                return Ok(());
            }
            Step::PopToRoot => (1, None),
            Step::Pop if left > 0 => (left, None),
            Step::Pop | Step::Quit => {
                self.end_all();
                return Ok(());
            }
        };
        let new = builder
            .map(|builder| Stage::build(builder, &mut self.spare, self.background))
            .transpose()?;
        announce(self.stack.last_mut(), &mut self.spare, &[Lifecycle::ExitStarted]);
        let (ending, is_new) = (self.stack.split_off(kept), new.is_some());
        self.changes += 1;
        self.spare.debug.forget_scene();
        self.stack.extend(new.map(|stage| stage.showing_below(shows_below)));
        match transition {
            Some((transition, seconds)) => {
                self.passage = Some(Passage { transition, seconds, elapsed: 0.0, ending, kept });
                announce(self.stack.last_mut(), &mut self.spare, &[Lifecycle::Enter]);
            }
            None => {
                self.see_off(ending, kept);
                announce(
                    self.stack.last_mut(),
                    &mut self.spare,
                    &[Lifecycle::Enter, Lifecycle::EnterFinished],
                );
            }
        }
        if is_new {
            self.prepare_first_picture();
        }
        Ok(())
    }

    fn end_passage(&mut self) {
        if let Some(Passage { ending, kept, .. }) = self.passage.take() {
            self.see_off(ending, kept);
            announce(self.stack.last_mut(), &mut self.spare, &[Lifecycle::EnterFinished]);
        }
    }

    /// Tells the old top scene that it has left, and cleans up those that end.
    fn see_off(&mut self, mut ending: Vec<Stage>, kept: usize) {
        announce(
            ending.last_mut().or(self.stack[..kept].last_mut()),
            &mut self.spare,
            &[Lifecycle::Exit],
        );
        for stage in ending.iter_mut().rev() {
            announce(Some(stage), &mut self.spare, &[Lifecycle::Cleanup]);
            let tree = stage.host.parts().tree;
            if tree.awaits_drawing() {
                tree.show_poses_at(stage.step_fraction);
                self.departed.push(std::mem::take(tree));
            }
        }
    }

    fn end_all(&mut self) {
        if !std::mem::replace(&mut self.has_quit, true) {
            self.end_passage();
            announce(
                self.stack.last_mut(),
                &mut self.spare,
                &[Lifecycle::ExitStarted, Lifecycle::Exit],
            );
            for stage in self.stack.iter_mut().rev() {
                announce(Some(stage), &mut self.spare, &[Lifecycle::Cleanup]);
            }
        }
    }

    /// Lends `draw` what is to be seen now.
    pub fn show<R>(&mut self, draw: impl FnOnce(Shot) -> R) -> R {
        self.stages().for_each(|stage| stage.host.parts().tree.show_poses_at(stage.step_fraction));
        let top = self.stack.len() - 1;
        let Parts { tree, debug, .. } = self.stack[top].host.parts();
        let has_marks = !debug.is_empty();
        if has_marks {
            debug.chalk(self.chalkboard.get_or_insert_default(), tree);
        }
        let (mut below, mut old_below) = (Vec::new(), Vec::new());
        let new = scenery(|index| &self.stack[index], 0..self.stack.len(), &mut below);
        let shot = match &self.passage {
            None => Shot::Plain(new),
            Some(Passage { transition, seconds, elapsed, ending, kept }) => {
                let stage = |index: usize| {
                    index
                        .checked_sub(*kept)
                        .map_or_else(|| &self.stack[index], |above| &ending[above])
                };
                transition.shot(
                    scenery(stage, 0..kept + ending.len(), &mut old_below),
                    new,
                    *elapsed as f32 / seconds,
                )
            }
        };
        let waiting: Vec<_> = self.waiting_trees().collect();
        let shot = Shot::Preceded(&shot, &waiting);
        let marks = self.chalkboard.as_deref().filter(|_| has_marks);
        let result = draw(marks.map_or(shot, |marks| Shot::Overlaid(&shot, marks)));
        self.stages().for_each(|stage| stage.host.parts().tree.restore_poses());
        self.departed.retain(Tree::awaits_drawing);
        result
    }
}

/// The top one of these stages, and those that show through it.
fn scenery<'a: 'b, 'b>(
    stage: impl Fn(usize) -> &'a Stage,
    stages: Range<usize>,
    below: &'b mut Vec<&'a Tree>,
) -> Scenery<'b> {
    let (top, bottom) =
        (stages.end - 1, stages.rev().find(|&index| !stage(index).shows_below).unwrap_or(0));
    below.extend((bottom..top).map(|index| stage(index).host.picture().0));
    Scenery { background: stage(bottom).host.picture().1, below, top: stage(top).host.picture().0 }
}

/// Lends a scene the services while it hears of these steps.
fn announce(stage: Option<&mut Stage>, services: &mut Services, steps: &[Lifecycle]) {
    if let Some(stage) = stage {
        stage.host.exchange(services);
        steps.iter().for_each(|&step| stage.announce(step));
        stage.host.exchange(services);
    }
}
