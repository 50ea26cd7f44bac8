//! Looking without moving: a hint, the steps that are available, and two orders side by side.

use std::time::Duration;

use serde_json::{Value as Json, json};

use super::game::{GameEnd, Move, OpenGame};
use super::plan::PageOrder;
use super::view::{Presenter, Remark};
use crate::step::Step;
use crate::{Degree, Hint, Narrator, Outcome, Solver};

/// The most steps of one rule that a survey lists.
const LISTED: usize = 60;

/// An answer, and the steps that it offers.
pub(super) type Advice = (Json, Vec<Step>);

impl Presenter<'_> {
    /// Mistakes if there are any, and otherwise the next step at each degree.
    pub(super) fn hint(
        &self,
        game: &OpenGame,
        at: usize,
        plan: &PageOrder,
        time: Duration,
    ) -> Result<Advice, String> {
        let (puzzle, mut grid) = (game.puzzle_at(at)?, game.position(at));
        let hint = Solver::new(plan.order()?).with_timeout(time).hint(&puzzle);
        let words = |degree| {
            Narrator::new(self.lang).hint(&puzzle, &hint, degree).trim_end().replace('\n', " ")
        };
        Ok(match &hint {
            Hint::Step(step) => {
                let figure = self.canvas.whereabouts(&grid, step);
                let degrees = [Degree::Where, Degree::Technique].map(|degree| Remark {
                    tone: "hint",
                    text: words(degree),
                    figure: figure.clone(),
                });
                let offered = Move::deduced(step.clone(), None);
                let frame = self.frame(&mut grid, &offered);
                (json!({"remarks": degrees, "frames": [frame]}), vec![step.clone()])
            }
            Hint::Mistakes { .. }
                if let Some(remark) = self.own_mistakes(game, at, &hint, time) =>
            {
                (json!({"remarks": [remark], "frames": []}), Vec::new())
            }
            _ => (
                json!({"remarks": [Remark::new("note", words(Degree::Where))], "frames": []}),
                Vec::new(),
            ),
        })
    }

    /// What rules deduced from a mistake is wrong too, but is not the player's to mend.
    fn own_mistakes(
        &self,
        game: &OpenGame,
        at: usize,
        hint: &Hint,
        time: Duration,
    ) -> Option<Remark> {
        let Hint::Mistakes { entries, erased } = hint else { return None };
        let by_hand = game.moves[..at].iter().filter(|made| made.by_hand);
        let lost: Vec<_> = by_hand.flat_map(|made| made.step.eliminations()).copied().collect();
        let grid = game.position(at);
        if let crate::Verdict::Unique(solution) = game.verdict(time) {
            let needed = lost.into_iter().filter(|c| solution[c.cell().index()] == c.value());
            let needed: Vec<_> = needed.collect();
            if !needed.is_empty() {
                return Some(self.mistakes(game, &grid, &[], &needed));
            }
        }
        Some(self.mistakes(game, &grid, entries, erased))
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
        Ok((json!({"remarks": remark.as_slice(), "frames": frames, "groups": groups}), steps))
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
