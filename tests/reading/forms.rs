//! One puzzle of each family as people paste, export and type it, and what must not be guessed.

use hence::Puzzle;
use hence::puzzle::Credit;
use serde_json::json;

use crate::support::{hence, pipe, solution};
use crate::{LINE, each_row, error, read, rows};

/// Fails with every form that is not read as these puzzles, and not only with the first.
fn assert_all_read(forms: &[String], expected: &[&str]) {
    let expected: Vec<_> = expected.iter().map(|&grid| Ok(grid.to_owned())).collect();
    let wrong = forms.iter().filter(|form| read(form) != expected);
    let wrong: Vec<String> = wrong.map(|form| format!("{form}\n{:?}\n", read(form))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn boxed(cells: &[String], gap: &str, wall: &str) -> String {
    cells.chunks(3).map(|cells| cells.join(gap)).collect::<Vec<_>>().join(wall)
}

fn banded(grid: &str, rule: &str) -> String {
    let lines: Vec<&str> = grid.lines().collect();
    lines.chunks(3).map(|band| band.join("\n") + "\n").collect::<Vec<_>>().join(rule)
}

fn prefixed(text: &str, prefix: impl Fn(usize) -> String) -> String {
    (1..).zip(text.lines()).map(|(n, line)| format!("{}{line}\n", prefix(n))).collect()
}

fn letter(n: usize) -> char {
    char::from(b" ABCDEFGHJ"[n])
}

fn spaced() -> String {
    each_row(|cells| cells.join(" "))
}

fn framed() -> String {
    let (rule, rows) =
        ("+-------+-------+-------+\n", each_row(|c| format!("| {} |", boxed(&c, " ", " | "))));
    format!("{rule}{}{rule}", banded(&rows, rule))
}

fn csv() -> String {
    each_row(|cells| cells.join(",").replace('.', ""))
}

#[test]
fn separators_frames_and_marks() {
    let (grid, compact) = (rows().join("\n"), each_row(|cells| boxed(&cells, "", "|")));
    let mut forms = vec![
        rows().join("/"),
        rows().join("|"),
        rows().join(";"),
        rows().join(",").replace('.', "0"),
        LINE.replace("...", "…"),
        grid.replace("...", "…"),
        each_row(|cells| boxed(&cells, " ", " ! ")),
        each_row(|cells| boxed(&cells, "", ",")),
        each_row(|cells| boxed(&cells, " ", "\t")),
        each_row(|cells| format!("\t\t\t{}", cells.join(" "))),
        each_row(|cells| format!("[{}]", cells.join("][").replace('.', " "))),
        each_row(|cells| format!("║ {} ║", boxed(&cells, " │ ", " ║ ").replace('.', " "))),
        each_row(|cells| format!("| {} |", boxed(&cells, " | ", " || "))),
        each_row(|cells| cells.join(" & ") + " \\\\"),
        each_row(|cells| cells.join("\u{a0}")),
        each_row(|cells| cells.join(" ")).replace('.', "-1"),
        banded(&compact, "---+---+---\n"),
        banded(&compact, "___________\n").replace('.', "_"),
        banded(&compact, "===========\n"),
        framed().replace('.', " "),
        framed().replace('.', "-"),
        each_row(|cells| boxed(&cells, " ", " | ").replace('.', " ").trim_end().to_owned()),
        each_row(|cells| format!("|{}|", boxed(&cells, "", "|").replace('.', " "))),
        grid.replace('.', " "),
    ];
    forms.extend(["o", "e", "?", "□", "·", "X"].map(|mark| spaced().replace('.', mark)));
    forms.extend(["o", "?", "・"].map(|mark| LINE.replace('.', mark)));
    assert_all_read(&forms, &[LINE]);
}

#[test]
fn titles_labels_and_ratings() {
    let (grid, header) = (rows().join("\n"), "    1 2 3   4 5 6   7 8 9\n");
    let walled = each_row(|cells| format!("| {} |", boxed(&cells, " ", " | ")));
    let both_sides: String =
        (1..).zip(walled.lines()).map(|(n, row)| format!("{n} {row} {n}\n")).collect();
    let mut forms = vec![
        prefixed(&grid, |n| format!("{n}: ")),
        prefixed(&grid, |n| format!("{n}. ")),
        prefixed(&grid, |n| format!("{n}) ")),
        prefixed(&grid, |n| format!("{n}\t")),
        prefixed(&spaced(), |n| format!("Row {n}: ")),
        prefixed(&spaced(), |n| format!("Ligne {n} : ")),
        prefixed(&spaced(), |n| format!("r{n} ")),
        prefixed(&spaced(), |n| format!("{} ", letter(n))),
        format!("  A B C D E F G H I\n{}", prefixed(&spaced(), |n| format!("{n} "))),
        format!("   c1 c2 c3 c4 c5 c6 c7 c8 c9\n{}", prefixed(&spaced(), |n| format!("r{n} "))),
        format!("{header}{}", prefixed(&walled, |n| format!("{} ", letter(n)))),
        format!("{header}{}", prefixed(&walled.replace('.', " "), |n| format!("{} ", letter(n)))),
        format!("{header}{both_sides}{header}"),
        format!("{header}{}", framed()),
        format!("{header}\n{}", banded(&spaced(), "\n")),
        format!("123456789\n{grid}"),
        grid.replacen('\n', "   <- stuck here\n", 1),
        grid.replace('\n', " // row\n"),
        format!("{grid}\n4.5\n"),
        format!("{grid}\nRating: 4.5, 26 clues\n"),
        format!("12. {LINE}"),
        format!("Puzzle 12: {} (hard)", rows().join(" ")),
        format!("{} ED=4.5/1.2/1.2", rows().join(" ")),
        format!("{},{LINE}", solution(&LINE.parse().unwrap())),
        format!("1\n{LINE}"),
    ];
    let titles = [
        "2024",
        "417",
        "12/03/2024",
        "2024-03-12",
        "No. 12345",
        "9x9",
        "9 9",
        "数独 1",
        "SUDOKU 123",
        "**Sunday**",
        "*** 12 ***",
        "Sunday\n======",
        "Sunday\n---------",
        "LEVEL: EXPERT",
    ];
    forms.extend(
        titles
            .iter()
            .flat_map(|title| [format!("{title}\n{grid}"), format!("{title}\n\n{}", framed())]),
    );
    assert_all_read(&forms, &[LINE]);
}

/// The ways in which a text is quoted, whatever it holds.
fn quoted(text: &str) -> Vec<String> {
    let (text, signature) =
        (text.trim_end(), "-- \nBob, 12 High Street\n________________________________");
    let full_width = |c: char| match c {
        '0'..='9' => char::from_u32(c as u32 + 0xfee0).unwrap(),
        other => other,
    };
    vec![
        format!(
            "On 12 March 2024 at 10:15, Ann wrote:\n{}\nThanks!\n{signature}",
            prefixed(text, |_| "> ".into())
        ),
        prefixed(text, |_| ">> > ".into()),
        format!("Help me with this one:\n\n```text\n{text}\n```\n"),
        format!("~~~\n{text}\n~~~"),
        format!("[quote=\"Ann\"][code]{text}[/code][/quote]\nAny idea? :-)"),
        format!("Code: Select all\n{}", prefixed(text, |_| "    ".into())),
        format!("<pre>{text}</pre>"),
        format!("\u{feff}{}\r\n\u{1a}", text.replace('\n', "\r\n")),
        if text.contains('"') { text.to_owned() } else { text.chars().map(full_width).collect() },
    ]
}

#[test]
fn mail_forums_and_markdown() {
    let table = each_row(|cells| format!("| {} |", cells.join(" | ").replace('.', " ")));
    let (rule, bare) = (format!("|{}\n", ":-:|".repeat(9)), table.replace(' ', ""));
    let header =
        "| | A | B | C | D | E | F | G | H | I |\n|---|---|---|---|---|---|---|---|---|---|\n";
    let texts = [LINE.to_owned(), framed(), csv(), json!({"givens": LINE}).to_string()];
    let mut forms: Vec<String> = texts.iter().flat_map(|text| quoted(text)).collect();
    forms.extend([
        format!("Try `{LINE}` today"),
        format!("- [Sunday](https://example.org/play?{LINE})"),
        format!("https://example.org/sudoku-{}.html", LINE.replace('.', "0")),
        format!("|{}\n{rule}{table}", "   |".repeat(9)),
        table.replacen('\n', &format!("\n{rule}"), 1),
        format!("{header}{}", prefixed(&table, |n| format!("| **{n}** "))),
        table.replace('8', "**8**"),
        bare,
    ]);
    assert_all_read(&forms, &[LINE]);
}

#[test]
fn spreadsheets() {
    let (zeros, gap) = (each_row(|cells| cells.join(",").replace('.', "0")), ",,,,,,,,\n");
    let floats = each_row(|cells| {
        cells.join(".0,").replace("..0", "") + if cells[8] == "." { "" } else { ".0" }
    });
    let flat = LINE.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    let numbers = (0..81).map(|n| n.to_string()).collect::<Vec<_>>().join(",");
    let forms = [
        format!(",0,1,2,3,4,5,6,7,8\n{}", prefixed(&zeros, |n| format!("{},", n - 1))),
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            prefixed(&floats.replace(",.\n", ",\n"), |n| format!("{},", n - 1))
        ),
        format!("0,1,2,3,4,5,6,7,8\n{zeros}"),
        format!("1,2,3,4,5,6,7,8,9\n{}", csv()),
        format!("A,B,C,D,E,F,G,H,I\n{}", csv()),
        format!("Unnamed: 0,0,1,2,3,4,5,6,7,8\n{}", prefixed(&zeros, |n| format!("{},", n - 1))),
        format!("row,c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", prefixed(&csv(), |n| format!("{n},"))),
        format!(
            "Column1;Column2;Column3;Column4;Column5;Column6;Column7;Column8;Column9\n{}",
            csv().replace(',', ";")
        ),
        format!(
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\",\"V6\",\"V7\",\"V8\",\"V9\"\n{}",
            prefixed(&zeros.replace('0', "NA"), |n| format!("\"{n}\","))
        ),
        prefixed(&csv(), |n| format!("Row {n},")),
        format!("sep=,\nSunday,,,,,,,,\n{gap}{}{gap}{gap}", csv()),
        format!(",,,,,,,,,,\n{}", prefixed(&csv(), |_| ",,".into())),
        csv().replace('\n', ",\n"),
        zeros.replace('\n', ",\n").trim_end_matches([',', '\n']).to_owned(),
        banded(&each_row(|cells| boxed(&cells, ",", ",,").replace('.', "")), ",,,,,,,,,,\n"),
        each_row(|cells| format!("\"{}\"", cells.join("\", \"").replace('.', ""))),
        csv().replacen('\n', "\n  \n", 1),
        csv().replace('7', "7.00E+00").replace('4', "4E+00"),
        format!("id;puzzle;level\n3;=\"{}\";hard", LINE.replace('.', "0")),
        format!(",{numbers}\n0,{flat}\n"),
    ];
    assert_all_read(&forms, &[LINE]);
    assert_all_read(&[csv() + gap + &csv(), zeros.repeat(2), framed().repeat(2)], &[LINE; 2]);

    // An empty row and an empty column are the grid's own, and not margins.
    let bare = format!("{}{}", ".".repeat(9), &LINE[9..]).replace(['5', '9'], ".");
    let table: String = bare
        .as_bytes()
        .chunks(9)
        .map(|row| {
            row.iter().map(|&c| String::from(c as char)).collect::<Vec<_>>().join(",") + "\n"
        })
        .collect();
    let table = table.replace('.', "");
    assert_all_read(&[table.clone(), format!("1,2,3,4,5,6,7,8,9\n{table}")], &[&bare]);
    assert!(error(table + gap).contains("no telling which empty rows"));
}

#[test]
fn json_and_the_arrays_of_programs() {
    let list = |open: &str, close: &str, blank: &str| {
        each_row(|cells| format!("  {open}{}{close},", cells.join(", ").replace('.', blank)))
    };
    let number = |c: char| c.to_digit(10).unwrap_or(0);
    let matrix: Vec<Vec<u32>> =
        rows().iter().map(|row| row.chars().map(number).collect()).collect();
    let strings: Vec<Vec<String>> =
        rows().iter().map(|row| row.chars().map(String::from).collect()).collect();
    let forms = [
        format!(
            "import sys\nsteps = [[0, 1], [1, 0]]\n\nboard = [\n{}]\nprint(board)",
            list("[", "]", "None")
        ),
        format!("grid = np.array([\n{}], dtype=int)", list("[", "]", "0")),
        format!("PUZZLE = (\n{})", list("(", ")", "0")),
        format!("int grid[9][9] = {{ // Sunday\n{}}};", list("{", "}", "0")),
        format!("int[][] board = new int[][] {{\n{}}};", list("{", "}", "0")),
        format!("const grid: number[][] = [\n{}];", list("[", "]", "null")),
        format!("let grid = vec![\n{}];", list("vec![", "]", "0")),
        format!("[{}]", list("", "", "0")),
        format!(
            "[{}]",
            each_row(|cells| format!(
                "[{}.]",
                cells.join(" ").replace('.', "0").replace(' ', ". ")
            ))
        ),
        format!("S = [{}];", each_row(|cells| cells.join(" ").replace('.', "0") + ";")),
        list("[", "]", "0"),
        each_row(|cells| format!("  \"{}\",", cells.concat())),
        json!(matrix).to_string(),
        json!(matrix.concat()).to_string(),
        json!(strings).to_string(),
        json!(strings).to_string().replace('"', "'"),
        json!(rows()).to_string(),
        format!("{:#}", json!(matrix)).replace('0', "null"),
        json!({"Board": matrix, "solution": [[1]], "difficulty": "hard"}).to_string(),
        json!({"GRILLE": rows(), "titre": "Dimanche"}).to_string(),
        json!({"version": 2, "size": 9, "grid": matrix}).to_string(),
        json!({"puzzle": rows().join("\n")}).to_string(),
        json!({"data": {"grids": [{"value": matrix, "solution": matrix}], "results": 1}})
            .to_string(),
        format!("// Sunday\n{{givens: '{LINE}',}}"),
    ];
    assert_all_read(&forms, &[LINE]);
    let object = json!({"givens": LINE});
    let pairs = [
        json!([LINE, LINE]).to_string(),
        json!([matrix, matrix]).to_string(),
        format!("{:#}", json!({"puzzles": [object, object]})),
        format!("{LINE}\n{object}"),
        format!("{object}\n{LINE}"),
        format!("<opensudoku><game data='{LINE}'/><game data='{LINE}'/></opensudoku>"),
    ];
    assert_all_read(&pairs, &[LINE; 2]);
    let mixed = format!("{LINE}\n3x2:2/1/1/2/1.1\n{LINE}\n# 4\\ 6\\\n\\3 . .\n\\7 . .\n\n{LINE}");
    assert_eq!(
        read(mixed).into_iter().flatten().collect::<Vec<_>>(),
        [LINE, "???/???", LINE, "....", LINE]
    );
}

#[test]
fn saved_games_keep_entries_and_erasures_apart_from_givens() {
    let (grid, state) = (rows().join("\n"), rows().join("\n").replacen("8.", "86", 1));
    let starred =
        |grid: &str| format!(" *-----------*\n{} *-----------*\n", prefixed(grid, |_| " |".into()));
    let game: Puzzle = format!(":0000:x:8+6{}:213::", &LINE[2..]).parse().unwrap();
    let marks = pipe(&["convert", "-", "--to", "grid"], game.to_record().to_string()).stdout;
    let marks: Vec<&str> = marks.lines().skip(1).take(11).collect();
    let forms = [
        format!("{grid}\n\nI016\nE02002\n"),
        format!(
            "[Puzzle]\n{grid}\n[State]\n{state}\n[PencilMarks]\n,,34,,,,,,\n{}[Colours]\n{grid}",
            ",,,,,,,,\n".repeat(8)
        ),
        format!(
            "{}\n\n{}\n\n*-----*\n{}\n*-----*",
            starred(&grid),
            starred(&state),
            marks.join("\n")
        ),
    ];
    assert_eq!((game.progress().placed.len(), game.progress().removed.len()), (1, 1));
    for form in forms {
        let read: Puzzle = form.parse().unwrap_or_else(|error| panic!("{error}\n{form}"));
        assert_eq!(read.premises().placed, game.premises().placed, "{form}");
        assert_eq!(
            read.graph().cells().map(|c| read.grid().candidates(c)).collect::<Vec<_>>(),
            game.graph().cells().map(|c| game.grid().candidates(c)).collect::<Vec<_>>(),
            "{form}"
        );
    }
    let headed: Puzzle = format!("#AAnn\n#DSunday\n#B2024-03-12\n{grid}").parse().unwrap();
    let credits = [Credit::Author, Credit::Title, Credit::Date].map(|credit| headed.credit(credit));
    assert_eq!(credits, ["Ann", "Sunday", "2024-03-12"].map(Some));
    assert_eq!(format!("#Difficult one\n{grid}").parse::<Puzzle>().unwrap().title(), None);
}

#[test]
fn what_could_be_read_two_ways_names_its_flag() {
    let shifted = |c: char| c.to_digit(10).and_then(|d| char::from_digit(d - 1, 10)).unwrap_or(c);
    let from_zero: String = LINE.chars().map(shifted).collect();
    let tall = "1.....\n..1...\n......\n......\n......\n......";
    let sixteen = format!("1{}", ".".repeat(15) + "\n") + &(".".repeat(16) + "\n").repeat(15);
    for (text, flag, value, heading) in [
        (&*from_zero, "--symbols", "012345678", "Sudoku 9×9"),
        (tall, "--boxes", "3x2", "Sudoku 6×6"),
        (&*sixteen, "--symbols", "123456789ABCDEFG", "Sudoku 16×16"),
    ] {
        assert!(error(text).contains(&format!("`{flag} {value}`")), "{}", error(text));
        assert!(
            pipe(&["steps", "--order", "naked-single", "-", flag, value], text)
                .stdout
                .starts_with(heading)
        );
    }
    let drawn: Puzzle = format!("1.|..|..\n..|1.|..\n{}", "..|..|..\n".repeat(4)).parse().unwrap();
    assert_eq!(drawn.to_json()["boxes"], json!([3, 2]));
    assert_eq!(
        hence(&["solve", "--format", "line", &format!("-{}", &LINE.replace('.', "-")[1..])]).stderr,
        ""
    );
}

#[test]
fn no_cell_is_dropped_padded_or_guessed() {
    let (grid, full) = (rows().join("\n"), solution(&LINE.parse().unwrap()));
    let other: String = LINE.chars().rev().collect();
    let cases = [
        (format!("{grid}\n{}", rows()[0]), "10 rows of 9 cells"),
        (format!("{LINE} {other}"), "f:1:83: a second puzzle"),
        (format!("{},{full}", &LINE[2..]), "79 cells found"),
        (csv().replacen(",,\n", "\n", 1), "line 1 has 7 cells"),
        (csv().replacen('7', "about 7", 1), "f:2:3: symbol `about 7` at r2c3"),
        (csv().replacen('7', "#N/A", 1), "f:2:3: symbol `#N/A` at r2c3"),
        (csv().replacen('7', "7.5", 1), "f:2:3: symbol `7.5` at r2c3"),
        (spaced().replacen("7 2", "72 .", 1), "f:2:5: `72` at r2c3"),
        (prefixed(&spaced(), |n| format!("r{} ", n.max(3))), "row 3 comes after row 3"),
        (framed().replace('.', " ").replacen("| 8 ", "|8  ", 1), "f:"),
        (grid.replace('.', ""), "f:"),
        ("[[1,2,3,4],[3,4,1],[0,0,0,0],[0,0,0,0]]".into(), "row 2 has 3 cells"),
        (
            format!("{{\"givens\": \"{LINE}\", \"Givens\": \"{other}\"}}"),
            "the key `givens` comes twice",
        ),
        (
            "rows\n\n2\n1 1\ncolumns\n2\n1\n1".into(),
            "f:2: this blank line could be spacing or an empty row",
        ),
        (
            "Row 1: 2\nRow 3: 1 1\nCol 1: 2\nCol 2: 1\nCol 3: 1".into(),
            "f:2: this row's number is out of order",
        ),
        ("https://puzz.link/p?nonogram/3/2/2112g111".into(), "goes on past its last clue"),
        ("2x2:1/1/1/1,B".into(), "stop short"),
    ];
    let wrong = cases.map(|(text, cause)| match &read(&text)[..] {
        [Err(error), rest @ ..] if error.contains(cause) && rest.iter().all(Result::is_err) => {
            String::new()
        }
        other => format!("{text}\n{other:?}\n\n"),
    });
    assert_eq!(wrong.concat(), "");
}

#[test]
fn nonograms_and_kakuro_as_people_type_them() {
    let typed = "rows\n2\n1 1\ncolumns\n2\n1\n1\n";
    let forms = [
        "Largeur : 3\nHauteur : 2\nLIGNES :\n2\n1 1\n\nColonnes :\n2\n1\n1",
        "Column clues: 2 | 1 | 1\nRow clues: 2 | 1-1",
        "rows: 2; 1,1\ncols: 2; 1; 1",
        "rows 2\n2\n1 1\ncolumns 3\n2\n1\n1",
        "Row 1: 2\nRow 2: 1 1\n\nColumn 1: 2\nColumn 2: 1\nColumn 3: 1",
        "Rows\n----\n1. 2\n2. 1, 1\nColumns\n-------\n1) 2\n2) 1\n3) 1",
        "## Rows\n- 2\n- 1 1\n\n**Columns:**\n- 2\n- 1\n- 1",
        "rows:\n  - [2]\n  - [1, 1]\ncolumns:\n  - [2]\n  - [1]\n  - [1]",
        "row_clues = [[2], [1, 1]]\ncol_clues = [\n  [2],\n  [1],\n  [1],\n]",
        "width,3\nheight,2\nrows,\n2,\n1,1\ncolumns,\n2,\n1,\n1,",
        "{'Lignes': ['2', '1 1'], 'Colonnes': [2, 1, 1.0]}",
        "See <https://puzz.link/p?nonogram/3/2/2112g11>, and tell me.",
        "https://example.org/pattern.html#3x2%3A2/1/1/2/1.1",
    ];
    let kakuro = "# 4\\ 6\\\n\\3 . .\n\\7 . .";
    let nonograms =
        forms.map(String::from).into_iter().chain(quoted(typed)).map(|form| (form, "##./#.#"));
    let kakuros = [
        kakuro.to_owned(),
        kakuro.replace(' ', ","),
        format!("Sunday,,\n,,\n{}\n,,\n,,", kakuro.replace(' ', ",").replacen('\n', "\n,,\n", 1)),
        format!(",0,1,2\n{}", prefixed(&kakuro.replace(' ', ","), |n| format!("{},", n - 1))),
        format!("X X X X\n{}", prefixed(&kakuro.replace('#', "X"), |_| "X ".into())),
    ];
    let kakuros = kakuros.iter().flat_map(|text| quoted(text)).map(|form| (form, "1234"));
    let wrong = nonograms.chain(kakuros).filter_map(|(form, answer)| {
        let read = form.parse::<Puzzle>().map(|puzzle| solution(&puzzle));
        (read.as_deref() != Ok(answer)).then(|| format!("{form}\n{read:?}\n\n"))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn toml_keys_are_read_in_any_case_and_in_french() {
    let cages = "Taille = 4\nTITRE = \"Un\"\n[[Cages]]\ncases = \"r1c1 r1c2\"\nSomme = 3\n";
    let puzzle: Puzzle = format!("```toml\n{cages}```").parse().unwrap();
    assert_eq!((puzzle.title(), &puzzle.to_json()["cages"][0]["sum"]), (Some("Un"), &json!(3)));
    assert!(error(cages.replace("TITRE = \"Un\"", "size = 4")).contains("`size` comes twice"));
}

#[test]
fn an_address_in_a_title_is_not_the_puzzle() {
    let address = "https://puzz.link/p?slither/4/4/h31bgd31c";
    for title in [format!("after [this]({address})"), format!("x]({address})"), address.into()] {
        let json = serde_json::json!({"givens": "1..4.4..2..3..2.", "title": title});
        let puzzle: hence::Puzzle = json.to_string().parse().unwrap();
        assert_eq!((puzzle.kind(), puzzle.title()), ("sudoku", Some(&*title)));
    }
    let linked: hence::Puzzle = format!("[\"4 by 4\"]({address})").parse().unwrap();
    assert_eq!(linked.kind(), "slitherlink");
}
