//! The screen after a win or a loss.

use super::dialog::{add_menu, add_panel};
use super::{BEST, Game, Title, go_to};
use nucifera::prelude::*;

const COUNT_SECONDS: f32 = 0.8;

/// How a game ended.
#[derive(Clone)]
pub struct Outcome {
    /// Such as "You win!".
    pub heading: &'static str,
    /// A line under the score.
    pub detail: String,
    pub score: u32,
}

/// An outcome whose score is safe, however long the game takes to show it.
#[derive(Clone)]
pub struct Ending {
    outcome: Outcome,
    /// The best score before this one.
    best: u32,
}

impl Outcome {
    /// Keeps the score if it is the best. Do it as soon as the game is decided.
    pub fn save<G: Game>(self, cx: &mut Ctx<G>) -> Ending {
        let best = cx.saved.get_or(BEST, 0_u32);
        cx.saved.set(BEST, best.max(self.score));
        Ending { outcome: self, best }
    }
}

impl Ending {
    /// Shows it over the game, which stands still.
    pub fn show<G: Game>(&self, cx: &mut Ctx<G>) {
        let this = self.clone();
        let show = move |cx: &mut Ctx<G>| {
            let this = this.clone();
            cx.push(move |cx| ending::<G>(cx, this)).overlay();
        };
        show(cx);
        // A pause that was asked for earlier in this frame goes first.
        cx.on_frame(cx.tree.root(), move |_, cx, _| show(cx));
    }
}

fn ending<G: Game>(cx: &mut Ctx<()>, Ending { outcome, best }: Ending) -> Result<()> {
    let Outcome { heading, detail, score } = outcome;
    let panel = add_panel::<G>(cx, heading);
    let count = cx.tree.add(panel, Label::new(0).font_size(52.0).bold().named("score"));
    let show = move |tree: &mut Tree, _, part: f32| {
        tree.set_text(count, (f64::from(part) * f64::from(score)).round());
    };
    cx.run(count, tween(COUNT_SECONDS, 0.0, 1.0, show).ease(Easing::QUAD_OUT));
    cx.tree.add(panel, Label::new(detail).font_size(17.0).align(Align::Center).opacity(0.8));

    let record = if score > best { "New best!".into() } else { format!("Best {best}") };
    cx.tree.add(panel, Label::new(record).font_size(20.0).bold().color(G::ACCENT).named("best"));

    let menu = add_menu(cx, panel, "Play again", |_, cx| go_to::<G, _>(cx, G::start))?;
    cx.add_button(menu, "Title screen", |_, cx| go_to::<G, _>(cx, Title::new::<G>));
    Ok(())
}
