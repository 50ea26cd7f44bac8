//! Looking without moving: a hint, the steps that are available, and two orders side by side.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::game::{GameEnd, Move, NewMoves, OpenGame};
use super::manual;
use super::plan::PageOrder;
use super::view::{Presenter, Remark};
use crate::step::Step;
use crate::{Degree, Hint, Narrator, Order, Outcome, Solver};

/// The most steps of one rule that a survey lists.
const LISTED: usize = 60;

/// An answer, and the moves that it offers.
pub(super) type Advice = (Json, Vec<NewMoves>);

impl Presenter<'_> {
    /// Mistakes if there are any, and otherwise the next step at each degree.
    pub(super) fn hint(
        &self,
        game: &OpenGame,
        at: usize,
        plan: &PageOrder,
        time: Duration,
    ) -> Result<Advice, String> {
        let (puzzle, mut grid, order) = (game.puzzle_at(at)?, game.position(at), plan.order()?);
        let words = |hint: &Hint, degree| {
            Narrator::new(self.lang).hint(&puzzle, hint, degree).trim_end().replace('\n', " ")
        };
        let plain = match order.is_by_priority() {
            true => order.clone(),
            false => Order::by_priority(order.name(), order.settings().cloned().collect()),
        };
        let mut solver = Solver::new(plain).with_timeout(time);
        let (remark, offer) = match solver.hint(&puzzle) {
            Hint::Step(first) => {
                // Under another policy, it is the step that Step would make.
                let own = (!order.is_by_priority()).then(|| game.follow(at, plan, false, time));
                let own = own.transpose()?.filter(|own| !own.moves.is_empty());
                let mut offer = own.unwrap_or_else(|| NewMoves::step(first, plan));
                let step = &offer.moves[0].step;
                let (figure, hint) =
                    (self.canvas.whereabouts(&grid, step), Hint::Step(step.clone()));
                let degrees = [Degree::Where, Degree::Technique].map(|degree| Remark {
                    tone: "hint",
                    text: words(&hint, degree),
                    figure: figure.clone(),
                });
                let frame = self.frame(&mut grid, &offer.moves[0]);
                let advice = json!({"remarks": degrees, "frames": [frame]});
                offer.moves.extend(manual::blanks(&grid, plan));
                return Ok((advice, vec![offer]));
            }
            hint @ Hint::Mistakes { .. } => {
                // What rules deduced from a mistake is wrong too, but is not the player's to mend.
                let (entries, erased) = game.standing(at).own();
                let own = game.puzzle.clone().with_progress(entries, erased);
                let own = own.ok().map(|own| solver.hint(&own));
                let own = own.filter(|own| matches!(own, Hint::Mistakes { .. }));
                let Hint::Mistakes { entries, erased } = own.unwrap_or(hint) else {
                    unreachable!("both are mistakes")
                };
                let is_wrong = |c, entered| if entered { &entries } else { &erased }.contains(&c);
                (self.mistakes(game, &grid, &entries, &erased), game.mend(at, plan, is_wrong))
            }
            Hint::NoSolution(_) => (self.verdict(game, time), None),
            hint => (Remark::new("note", words(&hint, Degree::Where)), None),
        };
        let advice = json!({"remarks": [remark], "frames": [], "mends": offer.is_some()});
        Ok((advice, Vec::from_iter(offer)))
    }

    /// Every step that the plan's rules see at the cursor.
    pub(super) fn survey(
        &self,
        game: &OpenGame,
        at: usize,
        plan: &PageOrder,
        time: Duration,
    ) -> Result<Advice, String> {
        let survey = Solver::new(plan.order()?).with_timeout(time).steps(&game.puzzle_at(at)?);
        let by_rule = || survey.steps.chunk_by(|a, b| a.rule() == b.rule());
        let steps: Vec<Step> =
            by_rule().flat_map(|steps| steps.iter().take(LISTED)).cloned().collect();
        let moves: Vec<Move> = steps.iter().map(|step| Move::deduced(step.clone(), None)).collect();
        let grid = game.position(at);
        let frames: Vec<_> =
            moves.iter().map(|offered| self.frame(&mut grid.clone(), offered)).collect();
        let groups: Vec<_> =
            by_rule().map(|steps| [steps.len().min(LISTED), steps.len()]).collect();
        let remark = match survey.conflict {
            conflict @ Some(_) => {
                let ending = GameEnd {
                    outcome: Outcome::Contradiction,
                    conflict,
                    cut_short: Vec::new(),
                    skipped: Vec::new(),
                };
                Some(self.outcome(&grid, &ending))
            }
            None => {
                let more = self.lang.pick(
                    "Time ran out: the hardest rules may see more. ",
                    "Le temps est écoulé : les règles les plus dures en voient peut-être d'autres. ",
                );
                let text = if survey.timed_out { more } else { "" }.to_owned()
                    + &Narrator::new(self.lang).cut_short(&survey.cut_short)
                    + &Narrator::new(self.lang).skipped(&survey.skipped);
                (!text.is_empty()).then(|| Remark::new("note", text.trim_end()))
            }
        };
        let offers = steps.into_iter().map(|step| NewMoves::step(step, plan)).collect();
        Ok((json!({"remarks": remark.as_slice(), "frames": frames, "groups": groups}), offers))
    }

    /// The traces of two plans from the game's start, and where they part.
    pub(super) fn compare(
        &self,
        game: &OpenGame,
        plans: &[PageOrder; 2],
        time: Duration,
    ) -> Result<Json, String> {
        let traces = [plans[0].order()?, plans[1].order()?]
            .map(|order| Solver::new(order).with_timeout(time / 2).explain(&game.puzzle));
        let (diff, games) = (traces[0].diff(&traces[1]), traces.each_ref().map(OpenGame::of));
        let timelines = games.each_ref().map(|game| self.timeline(game, 0));
        Ok(
            json!({"reels": timelines, "common": diff.common, "only": diff.only, "likeness": diff.likeness.name()}),
        )
    }
}
