//! The scene that is played.

use super::arcade::{Game, Outcome, add_pause, add_screen};
use super::cast::Cast;
use super::controls::Controls;
use super::course::Course;
use super::effects::Effects;
use super::fox::STEP;
use super::hud::{Clock, Hud};
use super::lookout::Lookout;
use super::music;
use super::run::{Event, Run, Stage};
use super::scenery::{GLOW, add_map, decorate_title};
use nucifera::prelude::*;

pub struct Level {
    pub course: Course,
    pub run: Run,
    events: Vec<Event>,
    controls: Controls,
    lookout: Lookout,
    cast: Cast,
    effects: Effects,
    hud: Hud,
}

impl Game for Level {
    const NAME: &str = "Foxglow";
    const HELP: &str = "Run home before dark. Gather coins, light lanterns and land on the bugs.";
    const BASE: Color = Color::hex(0x33204a);
    const ACCENT: Color = GLOW;

    fn start(cx: &mut Ctx<Self>) -> Result<Self> {
        cx.time.fixed_step = STEP;
        let (map, map_node) = add_map(cx)?;
        let course = Course::new(&map)?;
        let cast = Cast::new(cx, map_node, &course)?;
        let run = Run::new(&course);
        music::play(cx)?;

        let screen = add_screen(cx);
        add_pause(cx, screen);
        cx.on_touch(cx.tree.root(), |level, cx, touch| level.controls.touch(cx, touch));
        Ok(Self {
            lookout: Lookout::new(&mut cx.tree, &run.fox),
            events: Vec::new(),
            controls: Controls::new(cx, screen),
            effects: Effects::new(cx, &course)?,
            hud: Hud::new(cx, screen, &map)?,
            run,
            cast,
            course,
        })
    }

    fn decorate<S: Scene>(cx: &mut Ctx<S>, emblem: Id) -> Result<()> {
        decorate_title(cx, emblem)
    }
}

impl Scene for Level {
    fn fixed_update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        let intent = self.controls.intent(cx, self.run.fox.feet);
        self.run.step(&self.course, intent, &mut self.events);
        self.cast.follow(cx, &self.course, &self.run);
        self.lookout.follow(&mut cx.tree, &self.run.fox);
        for event in self.events.drain(..) {
            self.cast.show(cx, event);
            self.effects.show(cx, &self.course, &self.run, event);
        }
    }

    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        self.hud.follow(cx, &self.run);
        let heading = match self.run.stage {
            Stage::Won => "Home at last!",
            Stage::Lost => "Out of hearts",
            _ => return,
        };
        let (coins, total) = (self.run.coins(), self.course.coins.len());
        let detail = format!("{coins} of {total} coins in {}", Clock(self.run.seconds()));
        Outcome { heading, detail, score: self.run.score() }.save(cx).show(cx);
    }

    fn lifecycle(&mut self, _: &mut Ctx<Self>, _: Lifecycle) {
        self.controls.forget_mouse();
    }
}
