//! Makes a nonogram: paint a random picture, then touch it up where its clues leave doubt.

use super::clues::Clues;
use super::palette::Palette;
use crate::draft::{Attempt, Draft, around, left_open};
use crate::graph::Value;
use crate::read::Fault;
use crate::verdict::Verdict;

const SIDE_LIMIT: usize = 200;

const COLOURS: [(&str, char); 8] = [
    ("black", '#'),
    ("red", 'r'),
    ("blue", 'b'),
    ("green", 'g'),
    ("orange", 'o'),
    ("purple", 'p'),
    ("yellow", 'y'),
    ("cyan", 'c'),
];

/// A search is asked only once whole lines leave at most this many cells open.
const SEARCH_UP_TO: usize = 400;

/// A round touches up one cell for every so many that are open.
const OPEN_PER_TOUCH: usize = 60;

pub(super) fn draft(attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
    attempt.options().refuse_variants("nonogram")?;
    let ((width, height), colours) =
        (attempt.size().unwrap_or((15, 15)), attempt.colours().unwrap_or(1));
    if width.min(height) == 0 || width.max(height) > SIDE_LIMIT {
        return Err(Fault::new(format!("each side of a new nonogram must be 1 to {SIDE_LIMIT}")));
    } else if !(1..=COLOURS.len()).contains(&colours) {
        return Err(Fault::new(format!("a new nonogram can have 1 to {} colours", COLOURS.len())));
    } else if colours > width * height {
        return Err(Fault::new(format!("the grid is too small for {colours} colours")));
    }
    let mut palette = Palette::default();
    for (name, glyph) in &COLOURS[..colours] {
        palette.add(name, Some(*glyph), None)?;
    }
    let orbits = attempt.symmetry().unwrap_or_default().orbits(width, height)?;
    let mut picture = paint(width, &orbits, colours, attempt);
    if !(1..=colours).all(|colour| picture.contains(&Value::new(colour))) {
        return Ok(Draft::Failed);
    }
    // Touches only add paint, so this ends.
    while !attempt.is_abandoned() {
        let puzzle = Clues::of_picture(&picture, width, palette.clone()).puzzle()?;
        let mut doubts = left_open(&puzzle);
        let open = doubts.iter().filter(|&&doubt| doubt).count();
        match (open <= SEARCH_UP_TO).then(|| attempt.solve(&puzzle)) {
            Some(Verdict::Unique(_)) => return Ok(Draft::Finished(puzzle)),
            Some(Verdict::Multiple(one, other)) => {
                let differs = |at: usize| one[at] != picture[at] || other[at] != picture[at];
                doubts = (0..picture.len()).map(differs).collect();
            }
            _ => {}
        }
        let wants_paint = |&at: &usize| doubts[at] && picture[at] == Value::BACKGROUND;
        let mut bare: Vec<_> =
            orbits.iter().filter(|orbit| orbit.iter().any(wants_paint)).collect();
        if bare.is_empty() {
            break;
        }
        attempt.shuffle(&mut bare);
        for orbit in &bare[..=bare.len() / OPEN_PER_TOUCH] {
            let near = around(orbit[0], width, height).map(|at| picture[at]);
            let colour = near.max().unwrap_or(Value::BACKGROUND).max(Value::new(1));
            orbit.iter().for_each(|&at| picture[at] = colour);
        }
    }
    Ok(Draft::Failed)
}

/// Noise, in which cells then copy their neighbours to form patches. The density and the size of the
/// patches vary, and the difficulty with them.
fn paint(
    width: usize,
    orbits: &[Vec<usize>],
    colours: usize,
    attempt: &mut Attempt<'_>,
) -> Vec<Value> {
    let count: usize = orbits.iter().map(Vec::len).sum();
    let (density, rounds) =
        (40 + attempt.below(25), attempt.below(4) + width.max(count / width) / 8);
    let mut picture = vec![Value::BACKGROUND; count];
    for round in 0..=rounds {
        for orbit in orbits {
            let value = if round > 0 {
                let near: Vec<_> = around(orbit[0], width, count / width).collect();
                let [a, b] = [(); 2].map(|()| picture[attempt.pick(&near).unwrap_or(orbit[0])]);
                if a == b { a } else { picture[orbit[0]] }
            } else if attempt.below(100) < density {
                Value::new(1 + attempt.below(colours))
            } else {
                Value::BACKGROUND
            };
            orbit.iter().for_each(|&at| picture[at] = value);
        }
    }
    picture
}
