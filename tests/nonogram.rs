//! Nonograms of our own: formats, colour, conversion, the search and the policies.

mod support;

use std::time::Duration;

use hence::graph::Value;
use hence::puzzle::Credit;
use hence::read::{Options, Picture, Reader};
use hence::{Order, Outcome, Puzzle, Solver, Verdict};
use support::{hence, pipe, puzzles, solution, solver};

/// Wider than high, and unlike its mirror images, so that no mix-up of the lists goes unseen.
const TINY: &str = "##./#.#";

const COLOURED: &str = "title \"A &amp; B\"\nby \"Someone\"\nlicense CC0-1.0\nwidth 3\nheight 2\n\
    color red FF0000 r\ncolor green 0F0 0\nrows\nred 2 green 1\ngreen 1 1\n\
    columns\nred 1 green 1\nred 1\ngreen 2\n";

fn read(name: &str, text: &str) -> Result<Vec<Puzzle>, String> {
    let reader = Reader::new(name, text.as_bytes(), Options::default());
    reader.map(|read| read.map_err(|error| error.to_string())).collect()
}

fn depict(picture: &str) -> Puzzle {
    Options::default().depict(&Picture::from_text(picture).unwrap()).unwrap()
}

fn random(seed: u64, width: usize, height: usize, glyphs: &str) -> String {
    let (mut rng, glyphs) = (fastrand::Rng::with_seed(seed), glyphs.as_bytes());
    let mut row = |_| {
        (0..width).map(|_| char::from(glyphs[rng.u32(..glyphs.len() as u32) as usize])).collect()
    };
    (0..height).map(&mut row).collect::<Vec<String>>().join("/")
}

fn is_solution(puzzle: &Puzzle, values: &[Value]) -> bool {
    let graph = puzzle.graph();
    graph.units().map(|unit| graph.unit(unit)).all(|unit| {
        let held: Vec<_> = unit.cells().iter().map(|cell| values[cell.index()]).collect();
        unit.constraint().accepts(&held)
    })
}

fn xml(inside: &str) -> String {
    format!("<puzzleset>\n<puzzle>\n{inside}\n</puzzle></puzzleset>")
}

#[test]
fn every_format_gives_the_same_picture() {
    let lines = "<clues type='columns'><line><count>2</count></line><line><count>1</count></line>\
        <line><count>1</count></line></clues><clues type='rows'><line><count>2</count></line>\
        <line><count>1</count><count>1</count></line></clues>";
    let forms = [
        ("a.mk", "2 3\n2\n1 1\n#\n2\n1\n1\n"),
        ("a.nin", "3 2\n2\n1 1\n2\n1\n1\n"),
        ("a.nin", "3,2\n2\n1,1\n2\n1\n1\n"),
        ("a.cwd", "2\n3\n2\n1 1\n\n2\n1\n1\n"),
        ("a.g", "Free text\n: rows\n2\n1 1\n: columns\n2\n1\n1\n: end\nmore text\n"),
        ("a.txt", "3x2:2/1/1/2/1.1"),
        ("a.txt", "https://puzz.link/p?nonogram/3/2/2112g11"),
        ("a.xml", &xml(lines)),
        ("a.xml", &xml("<solution><image>|XX.| |X.X|</image></solution>")),
    ];
    for (name, text) in forms {
        for name in [name, "<stdin>"] {
            assert_eq!(solution(&read(name, text).unwrap()[0]), TINY, "{text}");
        }
    }
}

#[test]
fn the_empty_rows_of_a_spreadsheet_are_settled_by_the_size_or_warned_of() {
    let (two, three) = ("height|2\n", "height|3\n");
    for (size, rows, columns, picture, is_warned) in [
        (three, "|\n1|1\n3|", "2|\n1|\n2|", ".../#.#/###", false),
        (three, "1|1\n|\n3|", "1|1\n1|\n1|1", "#.#/.../###", false),
        (three, "1|1\n3|\n|", "2|\n1|\n2|", "#.#/###/...", false),
        (two, "|\n1|1\n3|\n|", "2|\n1|\n2|", "#.#/###", false),
        ("", "0|\n1|1\n3|\n|", "2|\n1|\n2|\n|", ".../#.#/###", false),
        ("", "1|1\n|\n3|", "1|1\n1|\n1|1", "#.#/.../###", false),
        ("", "|\n1|1\n3|", "2|\n1|\n2|", ".../#.#/###", true),
        ("", "1|1\n3|\n|", "2|\n1|\n2|", "#.#/###", true),
        (two, "1|1\n3|", "2|\n1|\n2|\n|\n|", "#.#/###", true),
    ] {
        for separator in ["\t", ",", ";"] {
            let text =
                format!("{size}rows|\n{rows}\ncolumns|\n{columns}\n").replace('|', separator);
            let puzzle = read("f", &text).expect(&text).remove(0);
            assert_eq!(solution(&puzzle), picture, "{text}");
            assert_eq!(puzzle.warnings(hence::Lang::En).len(), usize::from(is_warned), "{text}");
        }
    }
}

#[test]
fn one_line_formats_keep_their_details() {
    // The blocks of a puzz.link line come last first.
    assert_eq!(solution(&"https://puzz.link/p?nonogram/4/1/1g1121".parse().unwrap()), "#.##");
    // Only the known cell tells the two diagonals apart.
    assert_eq!(solution(&"2x2:1/1/1/1,Bc".parse().unwrap()), ".#/#.");
    assert_eq!(solution(&"2x2:1/1/1/1,bc".parse().unwrap()), "#./.#");
}

#[test]
fn a_file_may_hold_several_puzzles_and_a_puzzle_several_notices() {
    let first = COLOURED.replace("width", "copyright one\ncopyright two\nwidth");
    let second = COLOURED.replace("title \"A &amp; B\"\n", "");
    assert_eq!(read("a.non", &(first + &second)).unwrap().len(), 2);
}

#[test]
fn other_xml_is_left_to_other_families() {
    let text = "<?xml version='1.0'?>\n<games>\n1..4.4..2..3..2.\n</games>";
    let first = Reader::new("a.xml", text.as_bytes(), Options::default()).next().unwrap();
    assert_ne!(first.map_or_else(|error| error.fault().kind, |p| Some(p.kind())), Some("nonogram"));
}

#[test]
fn colours_are_read_in_each_dialect() {
    assert_eq!(solution(&COLOURED.parse().unwrap()), "rr0/0.0");
    let suffixed =
        "width 2\nheight 1\ncolor a #ff0000\ncolor b #00f\nrows\n1a,1b\ncolumns\n1a\n1b\n";
    assert_eq!(solution(&suffixed.parse().unwrap()), "ab");
    let olsak = "#d\n0:  #FFFFFF white\n1:* #000000 black\nr:% red\n: rows\n1 1r\n: columns\n1\n1r\n: end\n";
    assert_eq!(solution(&olsak.parse().unwrap()), "*%");
}

#[test]
fn bad_input_gets_its_place_and_its_cause() {
    let bomb = "<?xml version='1.0'?>\n<!DOCTYPE a [<!ENTITY b 'x'><!ENTITY c '&b;&b;'>]>\n";
    let outside = "<?xml version='1.0'?>\n<!DOCTYPE a [<!ENTITY c SYSTEM 'Cargo.toml'>]>\n";
    let cases = [
        ("a.nin", "3 2\n2\n1 x\n2\n1\n1\n", "a.nin:3: `x` is no length"),
        ("a.nin", "3 2\n2\n1 1\n2\n1\n", "a.nin:1: the grid is 3 wide and 2 high, but"),
        ("a.mk", "2 3\n2\n1 1\n2\n1\n1\n", "a.mk:1: no `#`"),
        ("a.g", "#d\nt:> black/white\n:\n1\n:\n1\n:\n", "a.g:2: cells that are cut into triangles"),
        ("a", "\n3x2:2/1/1/2", "a:2: 4 clues are given"),
        ("a", "p?nonogram/3/2/2.12g11", "a:1: clues with hidden numbers"),
        (
            "a",
            &COLOURED.replace("red 2 green", "red 2 blue"),
            "a:9: the colour `blue` is not declared",
        ),
        ("a", &COLOURED.replace("green 2", "red 2"), "a:1: in the colour `red`, the rows total 2"),
        (
            "a",
            &xml("<clues type='rows'><line>\n<count>x</count></line></clues>"),
            "a:4: `x` is no length",
        ),
        ("a", &xml("<title>"), "a:4:1: bad XML"),
        ("a", &xml(&"<a>".repeat(100_000)), "a:3: elements are nested"),
        ("a", &format!("{bomb}{}", xml("<title>&c;</title>")), "a:5:8: bad XML: unknown entity"),
        ("a", &format!("{outside}{}", xml("<title>&c;</title>")), "a:5:8: bad XML: unknown entity"),
    ];
    for (name, text, expected) in cases {
        let error = read(name, text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn xml_knows_html_entities_and_holds_many_puzzles() {
    let puzzle =
        "<puzzle><title>&copy; &lt;1&gt;</title><solution><image>|X|</image></solution></puzzle>";
    let text = format!(
        "<?xml version='1.0'?>\n<!DOCTYPE pbn SYSTEM 'absent.dtd'><puzzleset>{puzzle}{puzzle}</puzzleset>"
    );
    let read = read("a.xml", &text).unwrap();
    assert_eq!(read.iter().map(Puzzle::title).collect::<Vec<_>>(), [Some("© <1>"); 2]);
}

#[test]
fn conversion_keeps_clues_colours_progress_and_credits() {
    let plain = std::fs::read_to_string("puzzles/teapot.non").unwrap();
    for text in [COLOURED, &format!("{COLOURED}saved \"r??0.?\""), &plain] {
        let original: Puzzle = text.parse().unwrap();
        for format in ["non", "xml", "json"] {
            let copy: Puzzle =
                pipe(&["convert", "-", "--to", format], text).stdout.parse().unwrap();
            assert_eq!(copy.to_json(), original.to_json(), "{format}");
            for credit in [Credit::Title, Credit::Author, Credit::Licence] {
                assert_eq!(copy.credit(credit), original.credit(credit), "{format}");
            }
        }
    }
    assert_eq!(COLOURED.parse::<Puzzle>().unwrap().credit(Credit::Licence), Some("CC0-1.0"));
    let svg = pipe(&["convert", "-", "--to", "svg", "--solved"], COLOURED).stdout;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let cells = svg.descendants().filter(|node| node.attribute("width") == Some("20"));
    assert_eq!(cells.count(), 5);
    assert!(svg.descendants().any(|node| node.text() == Some("A & B")));
}

#[test]
fn conversion_knows_no_family() {
    let dot = hence(&["convert", "puzzles/four.sdk", "--to", "dot"]).stdout;
    assert!(dot.contains("\"row 1\" -- { r1c1 r1c2 r1c3 r1c4 }"), "{dot}");
    let refused = hence(&["convert", "puzzles/four.sdk", "--to", "non"]);
    assert_eq!(refused.status, 2);
    assert!(refused.stderr.contains("json, dot"), "{}", refused.stderr);
}

#[test]
fn a_picture_becomes_a_puzzle() {
    let made = |input: &[u8]| pipe(&["convert", "-", "--to", "non"], input);
    assert_eq!(solution(&made(b"XX.\nX.X\n").stdout.parse().unwrap()), TINY);

    let (red, black, white, clear) = ([255, 0, 0, 255], [0, 0, 0, 255], [255; 4], [0; 4]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 2);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = [red, red, clear, black, white, red].concat();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    assert_eq!(solution(&made(&file).stdout.parse().unwrap()), "aa./#.a");
    assert!(made(&file[..40]).stderr.contains("bad PNG"));
}

#[test]
fn a_line_takes_colours_and_lists_its_patterns() {
    let run = hence(&["line", "--format", "json", "--list", "2a 1b", "????"]);
    assert_eq!(run.json()[0]["list"], serde_json::json!(["aab.", "aa.b", ".aab"]));
    assert_eq!(run.json()[0]["full"], "?a??");
}

#[test]
fn grids_take_31_colours_and_255_cells_a_side() {
    let glyphs = "abcdefghijklmnopqrstuvwxyzABCDE";
    for picture in [random(1, 40, 40, glyphs), random(2, 255, 255, "#########.")] {
        let puzzle = depict(&picture);
        assert!(is_solution(&puzzle, solver("default").solve(&puzzle).solution().unwrap()));
    }
    let too_many = Picture::from_text(&format!("{glyphs}F")).unwrap();
    assert!(Options::default().depict(&too_many).unwrap_err().cause.contains("31 colours"));
}

/// Sparse random grids outlast the descent's head start, so the SAT solver takes its turns.
#[test]
fn hard_searches_give_true_solutions_and_the_same_each_time() {
    for (seed, side, glyphs) in
        [(1, 24, "##..."), (2, 24, "#.."), (3, 22, "#.."), (4, 24, "ab......")]
    {
        let puzzle = depict(&random(seed, side, side, glyphs));
        let verdict = solver("default").solve(&puzzle);
        let Verdict::Multiple(a, b) = &verdict else { panic!("{seed} is {}", verdict.name()) };
        assert!(a != b && is_solution(&puzzle, a) && is_solution(&puzzle, b));
        assert_eq!(solver("default").solve(&puzzle), verdict);
    }
}

#[test]
fn the_search_obeys_the_clock() {
    let puzzle = depict(&random(1, 70, 70, "#.."));
    let mut solver = solver("default").with_timeout(Duration::from_millis(300));
    assert_eq!(solver.solve(&puzzle), Verdict::Unknown);
}

#[test]
fn probing_deeper_goes_further_and_still_verifies() {
    let eliminated = |order: &str, puzzle: &Puzzle| {
        let trace = solver(order).explain(puzzle);
        assert!(trace.verify().is_complete(), "{:?}", trace.verify().flaw);
        trace.grid().matches(['#', '.']).count()
    };
    let gains = (0..30).filter(|&seed| {
        let puzzle = depict(&random(seed, 9, 9, "#.."));
        eliminated("line-patterns,two-way-logic:depth=2", &puzzle);
        eliminated("line-patterns,contradiction:depth=2", &puzzle)
            > eliminated("line-patterns,contradiction", &puzzle)
    });
    assert!(gains.count() > 0);
}

#[test]
fn policies_change_the_path_and_not_the_end() {
    for (file, rules) in [
        ("teapot.non", "'overlap', 'line-patterns'"),
        ("sunday.sdk", "'hidden-single', 'naked-single', 'contradiction'"),
    ] {
        let puzzle = &puzzles(format!("puzzles/{file}"))[0];
        let traces = ["priority", "most-changed", "least-slack"].map(|policy| {
            let order =
                Order::from_toml("test", &format!("policy = '{policy}'\nrules = [{rules}]"));
            Solver::new(order.unwrap()).explain(puzzle)
        });
        assert!(traces.iter().all(|t| t.outcome() == Outcome::Solved && t.verify().is_complete()));
        assert!(traces[1..].iter().all(|trace| trace.steps() != traces[0].steps()), "{file}");
    }
}

#[test]
fn a_large_grid_that_its_clues_leave_free_has_several_solutions() {
    let ones = vec![[1]; 150];
    let puzzle: Puzzle =
        serde_json::json!({"rows": ones, "columns": ones}).to_string().parse().unwrap();
    assert_eq!(solver("default").solve(&puzzle).name(), "multiple");
}

#[test]
fn a_long_line_answers_as_a_fresh_one_would_after_changes_and_undoing() {
    let mut rng = fastrand::Rng::with_seed(1);
    for len in [63, 64, 65, 128, 200, 270] {
        let picture = Vec::from_iter((0..len).map(|_| rng.u8(..5) > 0));
        let blocks = picture.split(|&filled| !filled).map(<[bool]>::len).filter(|&len| len > 0);
        let columns = Vec::from_iter(picture.iter().map(|&filled| [usize::from(filled)]));
        let clues = serde_json::json!({"rows": [Vec::from_iter(blocks)], "columns": columns});
        let puzzle: Puzzle = clues.to_string().parse().unwrap();
        let mut grid = puzzle.grid();
        let row = grid.graph().units().find(|&unit| grid.unit(unit).cells().len() == len).unwrap();
        let cells = grid.unit(row).cells().to_vec();
        let answer = |grid: &hence::state::Grid| {
            let line = grid.line(row)?;
            Some((Vec::from_iter(line.blocks()), Vec::from_iter(line.narrowed()), line.runs()))
        };
        for turn in 0..2 * len {
            let at = rng.usize(..len);
            if turn == len {
                grid = puzzle.grid();
            }
            grid.place(hence::graph::Candidate::new(cells[at], Value::new(picture[at].into())));
            let kept = answer(&grid).unwrap();
            // Another thread has solved no line yet.
            let fresh = std::thread::scope(|scope| scope.spawn(|| answer(&grid)).join().unwrap());
            assert_eq!(Some(&kept), fresh.as_ref());
            let filled = (0..len).filter(|&at| grid.value(cells[at]) == Some(Value::new(1)));
            assert!(kept.2.iter().flat_map(|run| run.0.clone()).eq(filled));
            assert!(kept.2.windows(2).all(|runs| runs[0].0.end < runs[1].0.start));
        }
    }
}
