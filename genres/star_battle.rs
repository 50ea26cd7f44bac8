//! Star battle: each row, column and region holds so many stars, and no two touch, even at a corner.

use hence::genre::{About, Clues, Code, Genre, Setter, Square};
use hence::graph::{GraphBuilder, Look, Meaning, Role, Symbol};
use hence::prelude::*;
use hence::puzzle::Decor;
use hence::read::Fault;

#[derive(Debug)]
struct StarBattle;

hence::genre!(StarBattle, built_in);

const STARS: [&str; 12] = [
    "1-star", "2-stars", "3-stars", "4-stars", "5-stars", "6-stars", "7-stars", "8-stars",
    "9-stars", "10-stars", "11-stars", "12-stars",
];
const FRENCH: [&str; 12] = [
    "1 étoile",
    "2 étoiles",
    "3 étoiles",
    "4 étoiles",
    "5 étoiles",
    "6 étoiles",
    "7 étoiles",
    "8 étoiles",
    "9 étoiles",
    "10 étoiles",
    "11 étoiles",
    "12 étoiles",
];
const ABOUT: About = About::new("star-battle", ["Star battle", "Bataille d'étoiles"], [1, 10, 100])
    .square()
    .regions()
    .addresses(&["starbattle"])
    .variants(&STARS, &FRENCH);

const STAR: Meaning = Meaning::new(
    Look::Star,
    ["star", "stars", "is a star", "are stars"],
    ["étoile", "étoiles", "porte une étoile", "portent des étoiles"],
);
const EMPTY: Meaning = Meaning::new(
    Look::Cross,
    ["empty square", "empty squares", "is empty", "are empty"],
    ["case vide", "cases vides", "est vide", "sont vides"],
);

const ROW: Role = Role::ROW.broken(&[
    "row {row} gets the wrong number of stars",
    "la ligne {row} n'a pas son compte d'étoiles",
]);
const COLUMN: Role = Role::COLUMN.broken(&[
    "column {column} gets the wrong number of stars",
    "la colonne {column} n'a pas son compte d'étoiles",
]);
const REGION: Role = Role::new("region", "la région", Course::Area)
    .called(&["the region of {at}", "la région de {at}"])
    .broken(&[
        "the region of {at} gets the wrong number of stars",
        "la région de {at} n'a pas son compte d'étoiles",
    ]);
const BLOCK: Role = Role::new("block", "le carré", Course::Area)
    .called(&["the 2×2 block from {at}", "le carré 2×2 depuis {at}"])
    .broken(&[
        "two stars touch in the 2×2 block from {at}",
        "deux étoiles se touchent dans le carré 2×2 depuis {at}",
    ]);

fn stars(clues: &Clues) -> Option<usize> {
    Some(STARS.iter().position(|&name| Some(name) == clues.variant)? + 1)
}

/// Grows a random area around each star, and joins those into regions of so many stars.
fn regions(clues: &Clues, own: &[Value], stars: usize, setter: &mut Setter) -> Option<Vec<usize>> {
    let mut regions =
        Vec::from_iter((0..own.len()).map(|at| (own[at] == Value::MARK).then_some(at)));
    // Some areas grow much faster than others, and the small ones give a way in.
    let pace = Vec::from_iter(own.iter().map(|_| 1 << setter.below(5)));
    let mut edge = Vec::from_iter(regions.iter().flatten().copied());
    while !edge.is_empty() {
        let rank = setter.below(edge.len());
        let (from, free) = (
            regions[edge[rank]],
            Vec::from_iter(clues.around(edge[rank]).filter(|&it| regions[it].is_none())),
        );
        match setter.pick(&free) {
            None => drop(edge.swap_remove(rank)),
            Some(next) if setter.below(16) < pace[from?] => {
                regions[next] = from;
                edge.push(next);
            }
            Some(_) => {}
        }
    }
    let mut regions: Vec<usize> = regions.into_iter().collect::<Option<_>>()?;
    let mut is_free = Vec::from_iter(own.iter().map(|&value| value == Value::MARK));
    let free_beside = |region: usize, regions: &[usize], is_free: &[bool]| {
        let pairs = clues
            .borders()
            .flat_map(|[a, b]| [[a, b], [b, a]])
            .map(|pair| pair.map(|at| regions[at]));
        let mut others = Vec::from_iter(
            pairs.filter(|&[a, b]| a == region && b != a && is_free[b]).map(|it| it[1]),
        );
        others.sort_unstable();
        others.dedup();
        others
    };
    // An area with few free neighbours is the likeliest to be left alone, so it goes first.
    let loneliest = |areas: Vec<usize>, regions: &[usize], is_free: &[bool]| {
        areas.into_iter().min_by_key(|&it| free_beside(it, regions, is_free).len())
    };
    while stars > 1
        && let Some(first) =
            loneliest((0..own.len()).filter(|&it| is_free[it]).collect(), &regions, &is_free)
    {
        is_free[first] = false;
        for _ in 1..stars {
            let next = loneliest(free_beside(first, &regions, &is_free), &regions, &is_free)?;
            is_free[next] = false;
            regions.iter_mut().filter(|region| **region == next).for_each(|region| *region = first);
        }
    }
    Some(regions)
}

/// Gives a square to the region of a neighbour, if its own stays in one piece.
fn hand_over(clues: &mut Clues, at: usize, setter: &mut Setter) -> bool {
    let others =
        clues.around(at).map(|next| clues.regions[next]).filter(|&it| it != clues.regions[at]);
    let other = setter.pick(&Vec::from_iter(others));
    let other = other
        .filter(|_| clues.is_one_piece(|it| it != at && clues.regions[it] == clues.regions[at]));
    other.map(|other| clues.regions[at] = other).is_some()
}

impl Genre for StarBattle {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn check(&self, clues: &Clues) -> Result<(), Fault> {
        match 4 * stars(clues).unwrap_or(1) {
            least if least > clues.width => Err(Fault::new(format!(
                "a new star battle needs a side of 4 for each star, so {least} or more"
            ))),
            _ => Ok(()),
        }
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        let (side, areas, count) = (clues.width, clues.areas(), clues.areas().len());
        let stars = stars(clues).ok_or_else(|| {
            Fault::worded(|lang| {
                say!(
                    lang,
                    "say how many stars a row has, as in `--variant 1-star` or the heading `Star battle {side}x{side}, 1 star`",
                    "précisez le nombre d'étoiles d'une ligne, par `--variant 1-star` ou par le titre `Bataille d'étoiles {side}x{side}, 1 étoile`"
                )
            })
        })? as i32;
        if count != side {
            return Err(Fault::worded(|lang| {
                say!(
                    lang,
                    "there are {count} regions for {side} rows",
                    "il y a {count} régions pour {side} lignes"
                )
            }));
        }
        let mut builder =
            GraphBuilder::new([Symbol::new('.').means(&EMPTY), Symbol::new('*').means(&STAR)]);
        (0..clues.squares.len()).for_each(|square| _ = builder.cell(clues.position(square)));
        if let Some(at) = clues.squares.iter().position(|&square| square != Square::BLANK) {
            return Err(clues.fault(at, |lang| {
                say!(
                    lang,
                    "a square has a region, and no clue",
                    "une case a une région, et aucun indice"
                )
            }));
        }
        let roles =
            [ROW, COLUMN, REGION].into_iter().flat_map(|role| std::iter::repeat_n(role, side));
        for (squares, role) in clues.lines().map(Vec::from_iter).chain(areas).zip(roles) {
            let count = builder.count(squares.len(), Value::MARK, stars..=stars);
            builder.clue(
                role,
                (clues.position(squares[0]), 0),
                squares.into_iter().map(CellId::new),
                count,
            );
        }
        let count = builder.count(4, Value::MARK, 0..=1);
        for at in (0..side * (side - 1)).filter(|at| at % side + 1 < side) {
            let cells = [at, at + 1, at + side, at + side + 1].map(CellId::new);
            builder.clue(BLOCK, (clues.position(at), 0), cells, count.clone());
        }
        Ok(builder)
    }

    fn decor(&self, clues: &Clues, _: &Graph) -> Vec<Decor> {
        clues
            .areas()
            .into_iter()
            .map(|area| Decor::Wall(area.into_iter().map(CellId::new).collect()))
            .collect()
    }

    /// After the number of stars, each digit has five walls: first those side by side, then the others.
    fn read_address(&self, clues: &mut Clues, code: &mut Code) -> Result<(), Fault> {
        let stars = code
            .number()?
            .and_then(|stars| STARS.get((stars as usize).checked_sub(1)?))
            .filter(|_| code.eat('/'));
        let most = STARS.len();
        clues.variant = Some(stars.ok_or_else(|| {
            Fault::worded(|lang| {
                say!(
                    lang,
                    "the sizes must be followed by a number of stars, from 1 to {most}",
                    "les dimensions doivent être suivies d'un nombre d'étoiles, de 1 à {most}"
                )
            })
        })?);
        let (borders, mut open) = (Vec::from_iter(clues.borders()), Vec::new());
        let (across, down) = borders.split_at(borders.len() / 2);
        for five in across.chunks(5).chain(down.chunks(5)) {
            let walls = code.digit(32)?;
            open.extend(
                (0..five.len()).filter(|rank| walls << rank & 16 == 0).map(|rank| five[rank]),
            );
        }
        clues.join(open);
        Ok(())
    }

    fn write_address(&self, clues: &Clues) -> Option<String> {
        let walls = Vec::from_iter(
            clues.borders().map(|[a, b]| u32::from(clues.regions[a] != clues.regions[b])),
        );
        let (across, down) = walls.split_at(walls.len() / 2);
        let digit = |five: &[u32]| {
            char::from_digit((0..).zip(five).map(|(rank, wall)| wall << (4 - rank)).sum(), 32)
        };
        Some(format!(
            "{}/{}",
            stars(clues)?,
            across.chunks(5).chain(down.chunks(5)).map(digit).collect::<Option<String>>()?
        ))
    }

    /// Where another solution has a star, a square goes to another region.
    fn invent(&self, mut clues: Clues, setter: &mut Setter) -> Option<Clues> {
        let stars = stars(&clues).unwrap_or(((clues.width - 1) / 4).clamp(1, STARS.len()));
        (clues.variant, clues.regions) =
            (Some(STARS[stars - 1]), (0..clues.squares.len()).map(|at| at / clues.width).collect());
        let own = setter.solution(&clues)?;
        clues.regions = regions(&clues, &own, stars, setter)?;
        for _ in 0..4 * own.len() {
            let Some(rival) = setter.rival(&clues, &own) else { break };
            let mut extra = Vec::from_iter((0..own.len()).filter(|&at| rival[at] > own[at]));
            setter.shuffle(&mut extra);
            let near = Vec::from_iter(
                extra.iter().flat_map(|&at| clues.around(at)).filter(|&at| own[at] != Value::MARK),
            );
            extra.into_iter().chain(near).find(|&at| hand_over(&mut clues, at, setter))?;
        }
        Some(clues)
    }
}
