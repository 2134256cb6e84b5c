//! The inspector that F12 opens in debug builds.
//!
//! It is a small game of its own, drawn over the real one. It takes its input before the game, or a
//! recording, sees any, and pauses the game by giving it no frames. So it changes nothing that the
//! game can read, and works on a replay too.

mod board;
mod facts;
mod marks;
mod outline;
mod routing;
mod timings;

use crate::Result;
use crate::director::{Director, Frame, Start, builder};
use crate::geometry::ScreenPoint;
use crate::input::{InputEvent, Key, KeyEvent, KeyState};
use crate::render::Shot;
use crate::saved::SavedGame;
use crate::tree::Tree;
use board::{Board, Tab};
use routing::Routing;
use web_time::Instant;

const STEP: f32 = 1.0 / 60.0;

#[derive(Default)]
pub(crate) struct Inspector {
    open: Option<Box<Open>>,
    /// Where the mouse was last seen, since a press does not say.
    mouse: Option<ScreenPoint>,
}

struct Open {
    ui: Director,
    next: Frame,
    routing: Routing,
    /// The game's input, while it is paused.
    waiting: Vec<InputEvent>,
}

impl Inspector {
    /// Takes its own input out of `frame`, and has `play` give the game the rest, unless it is
    /// paused.
    pub fn frame(
        &mut self,
        game: &mut Director,
        frame: &mut Frame,
        play: impl FnOnce(&mut Director, &mut Frame) -> Result<()>,
    ) -> Result<()> {
        if !cfg!(debug_assertions) {
            return play(game, frame);
        }
        if take_presses(&mut frame.events, Key::F12) % 2 == 1 {
            match self.open.take() {
                Some(open) => open.close(game, frame),
                None => self.open = Some(Box::new(Open::new(game, self.mouse)?)),
            }
        }
        for event in &frame.events {
            if let InputEvent::MouseMoved(at) = *event {
                self.mouse = Some(at);
            }
        }
        match &mut self.open {
            Some(open) => open.frame(game, frame, play),
            None => play(game, frame),
        }
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.open.as_ref().map(|open| open.ui.tree())
    }

    /// Lends `draw` what is to be seen now.
    pub fn show<R>(&self, game: &mut Director, draw: impl FnOnce(Shot) -> R) -> R {
        game.show(|shot| draw(self.tree().map_or(shot, |tree| Shot::Overlaid(&shot, tree))))
    }
}

/// Removes all of a key's events, and counts its presses.
fn take_presses(events: &mut Vec<InputEvent>, key: Key) -> usize {
    let press = InputEvent::Key(KeyEvent { key, state: KeyState::Pressed });
    let is_its = |event: &mut InputEvent| matches!(event, InputEvent::Key(it) if it.key == key);
    events.extract_if(.., is_its).filter(|event| *event == press).count()
}

impl Open {
    fn new(game: &Director, mouse: Option<ScreenPoint>) -> Result<Self> {
        let view = game.tree().view();
        let (window_size, scale_factor) = (view.window_size(), view.scale_factor());
        let start = Start { window_size, scale_factor, ..Start::default() };
        Ok(Self {
            ui: Director::new(&start, SavedGame::new(), builder(Board::new), None)?,
            next: Frame {
                events: Vec::from_iter(mouse.map(InputEvent::MouseMoved)),
                ..Frame::default()
            },
            routing: Routing::new(mouse),
            waiting: Vec::new(),
        })
    }

    fn close(self, game: &mut Director, frame: &mut Frame) {
        frame.events.splice(..0, self.waiting);
        game.parts().tree.set_traced(false);
    }

    fn board(&mut self) -> &mut Board {
        self.ui.scene_mut::<Board>().expect("the inspector has one scene").0
    }

    fn frame(
        &mut self,
        game: &mut Director,
        frame: &mut Frame,
        play: impl FnOnce(&mut Director, &mut Frame) -> Result<()>,
    ) -> Result<()> {
        let (pauses, steps) =
            [Key::F9, Key::F10].map(|key| take_presses(&mut frame.events, key)).into();
        let board = self.board();
        board.is_paused = board.is_paused != (pauses % 2 == 1) || steps > 0;
        board.wants_step |= steps > 0;
        let (panel, is_picking) = (board.panel_pixels, board.is_picking);
        for event in frame.events.drain(..) {
            self.routing.route(
                event,
                panel,
                is_picking,
                [&mut self.next.events, &mut self.waiting],
            );
        }

        let is_resized = self.waiting.iter().any(|it| matches!(it, InputEvent::Resized { .. }));
        let is_closing = self.waiting.contains(&InputEvent::CloseRequested);
        let (real_dt, board) = (frame.dt, self.board());
        let dt = match (board.is_paused, std::mem::take(&mut board.wants_step)) {
            (false, _) => Some(real_dt),
            (true, true) => Some(STEP),
            (true, false) => (is_resized || is_closing).then_some(0.0),
        };
        if let Some(dt) = dt {
            frame.dt = dt;
            frame.events.append(&mut self.waiting);
            let began = Instant::now();
            play(game, frame)?;
            self.board().timings.add(real_dt, began.elapsed().as_secs_f32());
        }
        self.next.dt = real_dt;
        self.look_at(game)
    }

    /// Plays the inspector's own frame, with the game's tree lent to it.
    fn look_at(&mut self, game: &mut Director) -> Result<()> {
        let Routing { pointer, last_press, .. } = self.routing;
        let (picked, scene) = (self.routing.picked.take(), game.scene_identity());
        let board = self.board();
        board.follow_scene(scene);
        (board.pointer, board.picked) = (pointer, picked);
        let (tree, callbacks) = game.registry();
        board.explain_press(tree, callbacks, last_press);
        let parts = game.parts();
        board.stats = *parts.stats;
        board.draw_calls.clear();
        board.draw_calls.extend_from_slice(parts.debug.draw_calls());
        parts.tree.set_traced(board.tab == Tab::DrawCalls);

        std::mem::swap(&mut board.game, parts.tree);
        let result = self.ui.frame(&mut self.next);
        std::mem::swap(&mut self.board().game, parts.tree);
        result
    }
}
