//! HoDoKu's score and level.

use hence::rating::{Figure, Measure, Scale};
use hence::{Outcome, Trace};

use Level::{Easy, Extreme, Hard, Medium, Unfair};

hence::inventory::submit!(Scale::new("HoDoKu", "hodoku", super::is_sudoku, FIGURES).built_in());

const FIGURES: &[Figure] = &[
    Figure::new("score", "score", "score", |trace| Some(Measure::Count(score(trace)))),
    Figure::new("level", "level", "niveau", |trace| Some(level(trace).word())).descriptive(),
    // Where these rules get stuck, HoDoKu goes on by brute force, so its score is higher.
    Figure::new("score_complete", "score complete", "score complet", |trace| {
        Some(Measure::Flag(trace.outcome() == Outcome::Solved))
    })
    .descriptive(),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Easy,
    Medium,
    Hard,
    Unfair,
    Extreme,
}

impl Level {
    fn word(self) -> Measure {
        match self {
            Easy => Measure::Word("easy", "facile"),
            Medium => Measure::Word("medium", "moyen"),
            Hard => Measure::Word("hard", "difficile"),
            Unfair => Measure::Word("unfair", "déloyal"),
            Extreme => Measure::Word("extreme", "extrême"),
        }
    }
}

/// The highest score of each level but the last.
const CEILINGS: [(Level, usize); 4] = [(Easy, 800), (Medium, 1000), (Hard, 1600), (Unfair, 1800)];

/// The level and the score of each rule of the preset.
const TECHNIQUES: &[(&str, Level, usize)] = &[
    ("full-house", Easy, 4),
    ("naked-single", Easy, 4),
    ("hidden-single", Easy, 14),
    ("locked-pair", Medium, 40),
    ("locked-triple", Medium, 60),
    ("pointing", Medium, 50),
    ("claiming", Medium, 50),
    ("naked-pair", Medium, 60),
    ("naked-triple", Medium, 80),
    ("hidden-pair", Medium, 70),
    ("hidden-triple", Medium, 100),
    ("naked-quad", Hard, 120),
    ("hidden-quad", Hard, 150),
    ("x-wing", Hard, 140),
    ("swordfish", Hard, 150),
    ("jellyfish", Hard, 160),
    ("remote-pair", Hard, 110),
    ("bug-plus-1", Hard, 100),
    ("skyscraper", Hard, 130),
    ("two-string-kite", Hard, 150),
    ("turbot-fish", Hard, 120),
    ("empty-rectangle", Hard, 120),
    ("w-wing", Hard, 150),
    ("xy-wing", Hard, 160),
    ("xyz-wing", Hard, 180),
    ("unique-rectangle-1", Hard, 100),
    ("unique-rectangle-2", Hard, 100),
    ("unique-rectangle-3", Hard, 100),
    ("unique-rectangle-4", Hard, 100),
    ("unique-rectangle-5", Hard, 100),
    ("unique-rectangle-6", Hard, 100),
    ("hidden-rectangle", Hard, 100),
    ("avoidable-rectangle-1", Hard, 100),
    ("avoidable-rectangle-2", Hard, 100),
    ("finned-x-wing", Hard, 130),
    ("sashimi-x-wing", Hard, 150),
    ("finned-swordfish", Unfair, 200),
    ("sashimi-swordfish", Unfair, 240),
    ("finned-jellyfish", Unfair, 250),
    ("sashimi-jellyfish", Unfair, 260),
    ("sue-de-coq", Unfair, 250),
    ("simple-colors-trap", Hard, 150),
    ("simple-colors-wrap", Hard, 150),
    ("multi-colors-1", Hard, 200),
    ("multi-colors-2", Hard, 200),
    ("x-chain", Unfair, 260),
    ("xy-chain", Unfair, 260),
    ("discontinuous-nice-loop", Unfair, 280),
    ("continuous-nice-loop", Unfair, 280),
    ("aic", Unfair, 280),
    ("grouped-discontinuous-nice-loop", Unfair, 300),
    ("grouped-continuous-nice-loop", Unfair, 300),
    ("grouped-aic", Unfair, 300),
    ("als-xz", Unfair, 300),
    ("als-xy-wing", Unfair, 320),
    ("als-xy-chain", Unfair, 340),
    ("franken-x-wing", Unfair, 300),
    ("franken-swordfish", Unfair, 350),
    ("finned-franken-x-wing", Unfair, 390),
    ("finned-franken-swordfish", Unfair, 410),
    ("cell-forcing-chain", Extreme, 500),
    ("unit-forcing-chain", Extreme, 500),
    ("dynamic-forcing-chain", Extreme, 700),
];

fn techniques(trace: &Trace) -> impl Iterator<Item = &'static (&'static str, Level, usize)> {
    trace.steps().iter().filter_map(|step| TECHNIQUES.iter().find(|known| known.0 == step.rule()))
}

fn score(trace: &Trace) -> usize {
    techniques(trace).map(|technique| technique.2).sum()
}

/// The level of the hardest step, raised while the score is over that level's ceiling.
fn level(trace: &Trace) -> Level {
    let (score, hardest) = (score(trace), techniques(trace).map(|technique| technique.1).max());
    let fits = |&(level, ceiling): &(Level, usize)| Some(level) >= hardest && score <= ceiling;
    let level = CEILINGS.into_iter().find(fits).filter(|_| trace.outcome() == Outcome::Solved);
    level.map_or(Extreme, |(level, _)| level)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_rule_of_the_preset_has_a_score() {
        let listed = include_str!("../presets/hodoku.toml").split('"').skip(1).step_by(2);
        let names: Vec<_> = listed.filter_map(|entry| entry.split(':').next()).collect();
        assert_eq!(names, super::TECHNIQUES.iter().map(|known| known.0).collect::<Vec<_>>());
    }
}
