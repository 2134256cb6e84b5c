//! Finds a way home, by trying moves on a copy of the game's rules.

use super::foxglow::course::Course;
use super::foxglow::fox::Intent;
use super::foxglow::run::{Run, Stage};
use std::collections::HashSet;

/// Whether to hold right, and whether to hold jump, in one step.
pub type Buttons = (bool, bool);

/// The steps to wait, and then to hold right and to hold jump, in the order they are tried.
const MOVES: [(usize, usize, usize); 7] = [
    (0, 999, 0),
    (0, 999, 25),
    (0, 999, 8),
    (0, 26, 25),
    (30, 999, 25),
    (70, 999, 25),
    (0, 14, 25),
];
const LEAST_STEPS: usize = 6;

pub fn find(course: &Course, run: &Run) -> Vec<Buttons> {
    let mut route = Vec::new();
    assert!(search(course, run, &mut route, &mut HashSet::new()), "there is no way home");
    route
}

fn search(
    course: &Course,
    from: &Run,
    route: &mut Vec<Buttons>,
    seen: &mut HashSet<[i32; 2]>,
) -> bool {
    let length = route.len();
    MOVES.into_iter().any(|(wait, right, jump)| {
        route.truncate(length);
        let mut run = from.clone();
        for step in 0.. {
            let holds = |steps| (wait..wait + steps).contains(&step);
            let intent = Intent {
                run: f32::from(holds(right)),
                starts_jump: holds(jump) && step == wait,
                holds_jump: holds(jump),
                drops: false,
            };
            route.push((holds(right), holds(jump)));
            run.step(course, intent, &mut Vec::new());
            let is_done = run.fox.is_grounded && step >= wait + jump.max(LEAST_STEPS);
            if is_done || run.stage != Stage::Running {
                break;
            }
        }
        match run.stage {
            Stage::Running => {
                seen.insert((run.fox.feet / 12.0).as_ivec2().into())
                    && search(course, &run, route, seen)
            }
            stage => matches!(stage, Stage::Home { .. }),
        }
    })
}
