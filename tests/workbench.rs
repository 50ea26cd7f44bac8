//! The workbench without a browser: its answers, its guards, and the files that it writes.
//! `tests/browser` drives the page itself.

mod support;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;
use std::time::Duration;

use hence::library::{self, Store};
use hence::rule::Rule;
use hence::web::{self, Server, Workbench};
use hence::{Hint, Lang, Order, Outcome, Puzzle};
use serde_json::{Value as Json, json};
use support::{hence, puzzles, solution, solver};

const MARKUP: &str = r#"</script></title><img src=x onerror="alert(1)"> <!-- ]]> &amp;"#;

/// A workbench and one game on it, held as the page holds it.
struct Player {
    address: String,
    whole: Json,
    game: Json,
    at: usize,
    plan: Json,
    store: Option<tempfile::TempDir>,
}

fn workbench(order: &str, store: &tempfile::TempDir) -> Workbench {
    Workbench::new(order.parse().unwrap(), Store::in_folder(store))
}

fn ask(address: &str, request: Json) -> Result<Json, String> {
    let response = post(address, &request.to_string());
    let answer: Json = serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
    match answer["error"].as_str() {
        Some(error) => Err(error.to_owned()),
        None => Ok(answer),
    }
}

fn text(text: &str) -> Json {
    let bytes: String = text.bytes().map(char::from).collect();
    json!({"text": {"name": "text", "bytes": bytes}})
}

impl Player {
    fn on(workbench: Workbench, source: Json) -> Player {
        Player::at(server(workbench), source)
    }

    fn at(address: String, source: Json) -> Player {
        let whole = ask(&address, json!({"ask": "open", "source": source})).unwrap();
        let plan = if whole["plan"].is_null() { &whole["plans"][0] } else { &whole["plan"] };
        let (game, at) = (whole["game"].clone(), whole["at"].as_u64().unwrap() as usize);
        Player { address, game, at, plan: plan.clone(), whole, store: None }
    }

    fn new(order: &str, puzzle: &Puzzle) -> Player {
        let store = tempfile::tempdir().unwrap();
        let workbench = workbench(order, &store).with_puzzle(puzzle.clone());
        Player { store: Some(store), ..Player::on(workbench, json!("start")) }
    }

    fn try_to(&mut self, action: Json) -> Result<Json, String> {
        let request = json!({"ask": "at", "game": self.game, "at": self.at, "plan": self.plan, "action": action});
        let answer = ask(&self.address, request)?;
        if let Some(at) = answer["at"].as_u64() {
            (self.game, self.at) = (answer["game"].clone(), at as usize);
        }
        Ok(answer)
    }

    fn act(&mut self, action: Json) -> Json {
        self.try_to(action).unwrap()
    }

    /// Keeps these digits in these cells, and gives the remark if that is refused.
    fn narrow(&mut self, cells: &[usize], digits: &[usize]) -> Option<String> {
        let keep: Vec<usize> = digits.iter().map(|digit| digit - 1).collect();
        let answer = self.act(json!({"narrow": {"cells": cells, "keep": keep}}));
        answer["reel"].is_null().then(|| answer["remark"]["text"].as_str().unwrap().to_owned())
    }

    /// Makes the move that a hint offers.
    fn take(&mut self, hint: &Json) {
        let take = json!({"ask": "take", "game": hint["game"], "rank": 0, "plan": self.plan});
        let taken = ask(&self.address, take).unwrap();
        (self.game, self.at) = (taken["game"].clone(), taken["at"].as_u64().unwrap() as usize);
    }

    /// The candidates of each cell at the cursor, as bits.
    fn candidates(&self) -> Vec<u64> {
        let whole = self.view();
        let changes = frames(&whole)[..self.at].iter().map(|frame| &frame["changes"]);
        let changes = [&whole["sheet"]["start"]].into_iter().chain(changes);
        let mut cells = vec![0; whole["sheet"]["start"].as_array().unwrap().len()];
        for change in changes.flat_map(|changes| changes.as_array().unwrap()) {
            cells[change[0].as_u64().unwrap() as usize] = change[1].as_u64().unwrap();
        }
        cells
    }

    fn view(&self) -> Json {
        ask(&self.address, json!({"ask": "view", "game": self.game})).unwrap()
    }
}

fn frames(answer: &Json) -> &[Json] {
    answer["reel"]["frames"].as_array().unwrap()
}

fn first(path: &str) -> Puzzle {
    puzzles(path).remove(0)
}

#[test]
fn frames_lead_through_the_positions_of_the_trace() {
    for name in ["sunday.sdk", "teapot.non", "porch.kakuro", "variants/killer.toml"] {
        let puzzle = first(&format!("puzzles/{name}"));
        let (mut player, trace) =
            (Player::new("default", &puzzle), solver("default").explain(&puzzle));
        let run = player.act(json!({"run": "all"}));
        assert_eq!(frames(&run).len(), trace.steps().len());
        let (mut cells, mut grid) = (player.whole["sheet"]["start"].clone(), puzzle.grid());
        for (frame, step) in frames(&run).iter().zip(trace.steps()) {
            grid.apply(step);
            for change in frame["changes"].as_array().unwrap() {
                cells[change[0].as_u64().unwrap() as usize] = change.clone();
            }
            for cell in puzzle.graph().cells() {
                let bits: u32 = grid.candidates(cell).iter().map(|value| 1 << value.index()).sum();
                assert_eq!(cells[cell.index()][1], bits);
                assert_eq!(cells[cell.index()][2] == 0, grid.is_open(cell));
            }
        }
        assert_eq!(run["reel"]["ending"]["tone"], trace.outcome().name());
    }
}

#[test]
fn single_steps_make_the_trace_and_keep_the_moves_that_they_repeat() {
    let mut player = Player::new("default", &first("puzzles/sunday.sdk"));
    let steps: Vec<Json> = (0..20)
        .map(|_| frames(&player.act(json!({"run": "step"})))[0]["sentence"].clone())
        .collect();
    player.at = 0;
    let run = player.act(json!({"run": "all"}));
    assert!(frames(&run).iter().zip(&steps).all(|(frame, told)| frame["sentence"] == *told));
    player.at = 3;
    let again = player.act(json!({"run": "step"}));
    assert_eq!((player.at, &again["reel"]["keep"]), (4, &json!(frames(&run).len())));
}

#[test]
fn phases_count_their_runs_as_the_command_does() {
    let puzzle = first("puzzles/beyond-basic.sdk");
    let (mut player, trace) =
        (Player::new("sudokurb", &puzzle), solver("sudokurb").explain(&puzzle));
    let run = player.act(json!({"run": "all"}));
    assert_eq!(run["reel"]["ending"]["tone"], "stuck");
    let total = trace.counters().total_runs.unwrap();
    assert_eq!(run["reel"]["runs"].as_array().unwrap().len(), total);

    let idle = player.act(json!({"run": {"phase": "E"}}));
    assert!(frames(&idle).is_empty());
    assert_eq!(idle["reel"]["runs"], run["reel"]["runs"]);
    assert_eq!(idle["reel"]["ending"]["tone"], "stuck");
}

#[test]
fn single_steps_and_hints_follow_the_policy_of_the_order() {
    for (order, name) in [
        ("sudokurb", "beyond-basic.sdk"),
        ("sudokurb", "sunday.sdk"),
        ("basic@random:seed=7", "beyond-basic.sdk"),
        ("default", "sunday.sdk"),
        ("default@short:width=2", "sunday.sdk"),
    ] {
        let puzzle = first(&format!("puzzles/{name}"));
        let (mut player, trace) = (Player::new(order, &puzzle), solver(order).explain(&puzzle));
        for step in trace.steps() {
            let hint = player.act(json!("hint"));
            let made = &player.act(json!({"run": "step"}))["reel"]["frames"][0];
            assert_eq!(made["rule"], step.rule(), "{order} on {name}");
            assert_eq!(made["sentence"], hint["frames"][0]["sentence"]);
            let struck = count(
                &format!("<g>{}</g>", made["figure"]["over"].as_str().unwrap()),
                "token removed",
            );
            assert!(!step.placements().is_empty() || struck == step.eliminations().len());
        }
        let runs = player.act(json!({"run": "step"}))["reel"]["runs"].take();
        let runs = runs.as_array().unwrap();
        assert_eq!(runs.len(), trace.counters().total_runs.unwrap_or(0), "{order} on {name}");
        for (phase, &count) in trace.counters().runs.iter().flatten() {
            assert_eq!(runs.iter().filter(|run| run["phase"] == *phase).count(), count, "{phase}");
        }
    }
}

#[test]
fn the_short_path_is_on_offer_and_hints_keep_to_it_after_moves_by_hand() {
    let puzzle = first("puzzles/sunday.sdk");
    let (mut player, solution) = (Player::new("default", &puzzle), solution(&puzzle));
    player.plan = player.whole["plans"][1].clone();
    assert_eq!(player.plan["name"], "default@short");
    let (mut grid, mut short) = (puzzle.grid(), solver("default@short"));
    let mut departs = false;
    while !grid.is_full() {
        let position = puzzle.at(&grid).unwrap();
        let Hint::Step(step) = short.hint(&position) else { panic!("the path ends early") };
        departs |= !matches!(solver("default").hint(&position), Hint::Step(it) if it == step);
        let hint = player.act(json!("hint"));
        assert_eq!(hint["frames"][0]["rule"], step.rule());
        // The player writes each digit that is hinted at, and lets the page strike candidates.
        if let [placed] = step.placements() {
            let cell = placed.cell().index();
            let digit = usize::from(solution.as_bytes()[cell] - b'0');
            assert_eq!(player.narrow(&[cell], &[digit]), None);
            grid.place(*placed);
        } else {
            player.take(&hint);
            grid.apply(&step);
        }
    }
    assert!(departs && player.view()["reel"]["ending"]["tone"] == "solved");
}

#[test]
fn an_easy_placement_does_not_wait_for_a_short_path() {
    let store = tempfile::tempdir().unwrap();
    let endless = workbench("default@short:width=4096:budget=1000000", &store);
    let mut player = Player::on(endless, json!({"number": 120}));
    assert_eq!(frames(&player.act(json!({"run": "step"})))[0]["rule"], "hidden-single");
}

#[test]
fn a_wrong_entry_that_came_with_the_puzzle_is_mended_too() {
    let givens = "1..4.4..2..3..2.";
    for wrong in ["13", "11"] {
        let position = json!({"givens": givens, "cells": format!("{wrong}{}", &givens[2..])});
        let mut player = Player::new("basic", &position.to_string().parse().unwrap());
        let hint = player.act(json!("hint"));
        assert_eq!(hint["remarks"][0]["tone"], "mistake");
        player.take(&hint);
        assert_eq!(player.act(json!({"run": "all"}))["reel"]["ending"]["tone"], "solved");
    }
}

#[test]
fn mending_a_mistake_takes_back_what_rested_on_it_in_every_family() {
    let coloured = library::entries().find(|entry| entry.number() == 512).unwrap();
    let others = ["sunday.sdk", "porch.kakuro", "variants/killer.toml"];
    let others = others.map(|name| first(&format!("puzzles/{name}")));
    for puzzle in others.into_iter().chain([coloured.puzzle().unwrap()]) {
        let mut player = Player::new("default", &puzzle);
        let start = player.candidates();
        player.act(json!({"run": "all"}));
        let solved = player.candidates();
        let mut wide = (0..start.len()).filter(|&cell| start[cell].count_ones() > 2);
        let (cell, other) = (wide.next().unwrap(), wide.next_back().unwrap());
        let value = |cell: usize| solved[cell].trailing_zeros() as usize + 1;

        player.at = 0;
        let wrong = Vec::from_iter((1..=9).filter(|&digit| digit != value(cell)));
        assert_eq!(player.narrow(&[cell], &wrong), None);
        assert_eq!(player.narrow(&[other], &[value(other)]), None);
        assert_eq!(player.act(json!({"run": "all"}))["reel"]["ending"]["tone"], "contradiction");
        let hint = player.act(json!("hint"));
        player.take(&hint);

        let now = player.candidates();
        assert!(now.iter().zip(&solved).all(|(held, right)| held & right != 0));
        assert_eq!(now[other], solved[other]);
        assert_eq!(player.act(json!({"run": "all"}))["reel"]["ending"]["tone"], "solved");
        player.act(json!({"save": "mended"}));
        let resumed = Player::at(player.address.clone(), json!({"saved": "mended"}));
        assert_eq!(resumed.whole["reel"], player.view()["reel"]);
    }
}

#[test]
fn a_hint_that_fills_the_last_cell_of_a_picture_solves_it() {
    const CORNER: &str = r#"{"rows": [[2], [0]], "columns": [[1], [1], [0]]}"#;
    let mut player = Player::new("default", &CORNER.parse().unwrap());
    assert_eq!(player.narrow(&[0], &[2]), None);
    for _ in 0..4 {
        if player.candidates()[1] == 2 {
            break;
        }
        let hint = player.act(json!("hint"));
        player.take(&hint);
    }
    assert_eq!(player.view()["reel"]["ending"]["tone"], "solved");
}

#[test]
fn a_long_game_evicts_no_other() {
    let mut idle = Player::new("basic", &first("puzzles/sunday.sdk"));
    idle.act(json!({"run": "step"}));
    let mut busy = Player::at(idle.address.clone(), json!({"number": 511}));
    (0..300).for_each(|_| drop(busy.act(json!({"run": "step"}))));
    assert_eq!(busy.at, 300);
    assert_eq!(idle.act(json!({"save": "kept"}))["name"], "kept");
    assert_eq!(frames(&idle.view()).len(), 1);
}

#[test]
fn an_autosave_of_format_1_opens_and_a_later_one_is_left_alone() {
    let store = tempfile::tempdir().unwrap();
    let (path, mut file) = (
        store.path().join("playing.sqlite"),
        include_bytes!("fixtures/playing-v1.sqlite").to_vec(),
    );
    std::fs::write(&path, &file).unwrap();
    let player = Player::on(workbench("default", &store), json!("latest"));
    let titles = Vec::from_iter(frames(&player.whole).iter().map(|frame| &frame["title"]));
    assert_eq!(titles[..3], ["By hand", "Naked single", "Mended"]);
    assert_eq!((player.at, &player.plan["name"]), (3, &json!("sudokurb")));

    // SQLite's header ends its `user_version` with this byte.
    file[63] = 2;
    let later = tempfile::tempdir().unwrap();
    let path = later.path().join("playing.sqlite");
    std::fs::write(&path, &file).unwrap();
    let player = Player::on(workbench("default", &later), json!("latest"));
    assert!(player.whole["unkept"].as_str().unwrap().contains("newer Hence"));
    assert_eq!(std::fs::read(path).unwrap(), file);
}

/// That page sent only the rules that suit its puzzle, and took any id for its game's.
#[test]
fn the_requests_of_the_released_page_are_answered() {
    let mut player = Player::new("default", &first("puzzles/sunday.sdk"));
    let rules = json!([{"spec": "hidden-single", "on": true}]);
    let phases = json!([{"name": "", "title": "", "rules": rules}]);
    player.plan = json!({"name": "default*", "policy": "priority", "phases": phases});
    player.game = player.act(json!("hint"))["game"].take();
    for _ in 0..2 {
        assert_eq!(frames(&player.act(json!({"run": "step"})))[0]["rule"], "hidden-single");
        player.act(json!({"save": "twice"}));
    }
    let saved = ask(&player.address, json!({"ask": "saved"})).unwrap();
    assert_eq!((&saved[0]["done"], &saved[1]), (&json!([29, 81]), &Json::Null));
    assert_eq!(ask(&player.address, json!({"ask": "forget", "name": "twice"})), Ok(json!([])));
}

#[test]
fn only_a_cell_left_with_one_wrong_digit_is_refused() {
    let puzzle = first("puzzles/sunday.sdk");
    let (mut player, grid, solution) =
        (Player::new("default", &puzzle), puzzle.grid(), solution(&puzzle));
    let cell = puzzle.graph().cells().find(|&cell| grid.candidates(cell).len() == 3).unwrap();
    let (name, right) = (
        puzzle.graph().cell_name(cell, Lang::En),
        usize::from(solution.as_bytes()[cell.index()] - b'0'),
    );
    let wrong: Vec<usize> =
        grid.candidates(cell).iter().map(|v| v.index() + 1).filter(|&d| d != right).collect();
    let cell = [cell.index()];

    assert_eq!(
        player.narrow(&cell, &wrong[..1]).unwrap(),
        format!("The {} in {name} is wrong.", wrong[0])
    );
    assert!(player.narrow(&cell, &[]).unwrap().contains("none of its candidates"));
    assert_eq!(player.at, 0);

    // Two wrong digits may stay. A hint then blames the erasure, whatever the rules made of it.
    assert_eq!(player.narrow(&cell, &wrong), None);
    assert_eq!(player.act(json!({"run": "all"}))["reel"]["ending"]["tone"], "contradiction");
    let hint = player.act(json!("hint"));
    assert_eq!(hint["remarks"][0]["text"], format!("{name} has lost a candidate that it needs."));

    player.at = 0;
    assert_eq!(player.narrow(&cell, &[right]), None);
    assert_eq!(player.act(json!({"run": "all"}))["reel"]["ending"]["tone"], "solved");
}

#[test]
fn with_several_solutions_only_what_none_allows_is_refused() {
    // The first two cells are 1 and 2 either way round, and so are those of the third row.
    let puzzle: Puzzle = "..343412..434321".parse().unwrap();
    for digit in [1, 2] {
        let mut player = Player::new("basic", &puzzle);
        assert_eq!(player.narrow(&[0, 9], &[digit]), None);
        assert_eq!(player.act(json!({"run": "all"}))["reel"]["ending"]["tone"], "solved");
    }
    let refusal = Player::new("basic", &puzzle).narrow(&[0, 1], &[1]);
    assert_eq!(refusal.unwrap(), "No solution has all of these values together.");

    // The 1 of the first box must lie in its top row, though r2c1 still has the candidate.
    let mut player = Player::new("basic", &"..23............".parse().unwrap());
    assert_eq!(player.narrow(&[4], &[1]).unwrap(), "The 1 in r2c1 is wrong.");
    assert_eq!(player.narrow(&[4], &[2]), None);
}

#[test]
fn hints_give_away_a_step_by_degrees_and_offers_can_be_taken() {
    let puzzle = first("puzzles/sunday.sdk");
    let mut player = Player::new("basic", &puzzle);
    let hint = player.act(json!("hint"));
    let (place, title) = (&hint["remarks"][0], hint["frames"][0]["title"].as_str().unwrap());
    assert!(!place["text"].as_str().unwrap().contains(title) && place["figure"]["over"] == "");
    assert!(hint["remarks"][1]["text"].as_str().unwrap().contains(title));

    let survey = player.act(json!("survey"));
    let seen: u64 =
        survey["groups"].as_array().unwrap().iter().map(|group| group[1].as_u64().unwrap()).sum();
    assert_eq!(seen as usize, solver("basic").steps(&puzzle).steps.len());
    let take = json!({"ask": "take", "game": survey["game"], "rank": 7, "plan": player.plan});
    assert_eq!(
        frames(&ask(&player.address, take).unwrap())[0]["sentence"],
        survey["frames"][7]["sentence"]
    );
}

#[test]
fn an_edited_order_runs_compares_and_reads_back() {
    let mut player = Player::new("basic", &first("puzzles/sunday.sdk"));
    let original = player.plan.clone();
    let phases = player.plan["phases"].as_array_mut().unwrap();
    phases.reverse();
    for rules in phases.iter_mut().map(|phase| phase["rules"].as_array_mut().unwrap()) {
        rules.reverse();
        rules.iter_mut().for_each(|rule| rule["on"] = (rule["spec"] != "pointing").into());
    }
    let file = player.act(json!({"export": "order"}));
    let order = Order::from_toml("edited", file["text"].as_str().unwrap()).unwrap();
    let mut expected: Vec<_> = "basic".parse::<Order>().unwrap().rules().map(Rule::name).collect();
    expected.retain(|&name| name != "pointing");
    assert!(order.rules().map(Rule::name).eq(expected.into_iter().rev()));

    let compare = |other: &Json| {
        ask(
            &player.address,
            json!({"ask": "compare", "game": player.game, "plans": [original, other]}),
        )
        .unwrap()
    };
    assert_eq!(compare(&original)["likeness"], "identical");
    assert_eq!(compare(&player.plan)["likeness"], "different");
}

#[test]
fn a_saved_game_resumes_in_another_workbench() {
    let (store, puzzle) = (tempfile::tempdir().unwrap(), first("puzzles/sunday.sdk"));
    let mut player =
        Player::on(workbench("sudokurb", &store).with_puzzle(puzzle.clone()), json!("start"));
    assert_eq!(player.narrow(&[1], &[usize::from(solution(&puzzle).as_bytes()[1] - b'0')]), None);
    player.act(json!({"run": "all"}));
    player.at = 9;
    player.act(json!({"save": MARKUP}));

    let resumed = Player::on(workbench("default", &store), json!({"saved": MARKUP}));
    assert_eq!((resumed.at, &resumed.plan), (9, &player.plan));
    assert_eq!(resumed.whole["reel"], player.view()["reel"]);
    // The other commands read the position at the cursor.
    let position = Store::in_folder(&store).game(MARKUP).unwrap().puzzle().unwrap();
    let placed =
        frames(&resumed.whole)[..9].iter().flat_map(|frame| frame["changes"].as_array().unwrap());
    assert_eq!(position.progress().placed.len(), placed.filter(|change| change[2] != 0).count());
}

#[test]
fn histories_of_formats_1_and_2_open_and_a_later_one_is_refused() {
    let store = tempfile::tempdir().unwrap();
    let mut extra: Json = serde_json::from_str(include_str!("fixtures/history-v1.json")).unwrap();
    let address = server(workbench("default", &store));
    let resume = |extra: &Json| {
        Store::in_folder(&store)
            .save(&library::Game::new("old", &first("puzzles/four.sdk"), extra.clone()))
            .unwrap();
        ask(&address, json!({"ask": "open", "source": {"saved": "old"}}))
    };
    let whole = resume(&extra).unwrap();
    assert_eq!(
        (&frames(&whole)[0]["hand"], &frames(&whole)[1]["phase"]),
        (&json!(true), &json!("C"))
    );
    assert_eq!(whole["reel"]["ending"]["tone"], "solved");
    // Its order gets the rules of other families back, unless it was not just the preset.
    assert!(whole["plans"].as_array().unwrap().contains(&whole["plan"]));
    extra["workbench"]["plan"]["phases"][0]["rules"][0]["spec"] = "full-house".into();
    assert_eq!(resume(&extra).unwrap()["plan"], extra["workbench"]["plan"]);

    extra = serde_json::from_str(include_str!("fixtures/history-v2.json")).unwrap();
    assert_eq!(frames(&resume(&extra).unwrap())[2]["title"], "Mended");
    extra["workbench"]["version"] = 3.into();
    assert!(resume(&extra).unwrap_err().contains("format 3"));
    assert!(frames(&resume(&Json::Null).unwrap()).is_empty());
}

#[test]
fn previews_tell_how_an_input_reads() {
    let address = server(workbench("default", &tempfile::tempdir().unwrap()));
    let preview =
        |source: Json| ask(&address, json!({"ask": "preview", "source": source})).unwrap();
    assert_eq!(preview(text("1..4.4..2..3..2."))["verdict"]["tone"], "unique");
    assert_eq!(preview(text("##.\n.##"))["sheet"]["kind"], "Nonogram 3×2");
    assert_eq!(
        preview(json!({"typed": {"blank": 0, "givens": [[0, 0]]}}))["verdict"]["tone"],
        "multiple"
    );
    let clash = preview(json!({"typed": {"blank": 0, "givens": [[0, 0], [5, 0]]}}));
    assert_eq!(clash["fault"], "1 twice in row 1: r1c1 and r1c6");
    let twice = json!({"typed": {"blank": 0, "givens": [[0, 0], [5, 0]]}});
    let clash = ask(&address, json!({"ask": "preview", "lang": "fr", "source": twice})).unwrap();
    assert!(clash["fault"].as_str().unwrap().contains("L1C6"), "{clash}");
    let ladder = preview(text(include_str!("../puzzles/ladder.sdm")));
    assert_eq!(ladder["count"], puzzles("puzzles/ladder.sdm").len());
    let huge = preview(text(&format!("{}\n", "#".repeat(300)).repeat(300)));
    assert!(huge["fault"].as_str().unwrap().contains("at most 65536"));

    // What a flag settles for the command, a field settles here.
    let with = |grid: &str, key: &str, setting: Json| {
        let mut source = text(grid);
        source["text"][key] = setting;
        preview(source)
    };
    let (tall, zeros) = (format!("1.......1{}", ".".repeat(27)), format!("012{}", ".".repeat(78)));
    assert!(preview(text(&tall))["fault"].as_str().unwrap().contains("--boxes"));
    assert_eq!(with(&tall, "boxes", json!([3, 2]))["sheet"]["givens"], 2);
    assert!(with(&tall, "boxes", json!([usize::MAX, usize::MAX]))["fault"].is_string());
    assert_eq!(with(&zeros, "symbols", json!("012345678"))["sheet"]["givens"], 3);
    assert_eq!(with(&zeros, "symbols", json!("123456789"))["sheet"]["givens"], 2);
}

#[test]
fn the_picker_lists_the_collection_in_each_language() {
    let address = server(workbench("default", &tempfile::tempdir().unwrap()));
    for (code, lang) in [("en", Lang::En), ("fr", Lang::Fr)] {
        let answer = ask(&address, json!({"ask": "library", "lang": code})).unwrap();
        let listed = answer["entries"].as_array().unwrap().iter();
        let listed: Vec<_> = listed.map(|row| json!([row["number"], row["hardest"]])).collect();
        let expected = library::entries()
            .map(|entry| json!([entry.number(), entry.hardest().map(|rule| rule.title(lang))]));
        assert_eq!(listed, expected.collect::<Vec<_>>());
    }
}

#[test]
fn no_request_names_a_file_or_breaks_a_game() {
    let mut player = Player::new("basic", &first("puzzles/four.sdk"));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/rules/presets/basic.toml");
    assert!(player.try_to(json!({"run": {"rule": path}})).unwrap_err().contains("unknown rule"));
    let open = |source: Json| ask(&player.address, json!({"ask": "open", "source": source}));
    assert!(open(text("puzzles/four.sdk")).is_err());
    assert!(
        open(json!({"text": {"name": "puzzles/four.sdk", "bytes": ""}}))
            .unwrap_err()
            .contains("empty")
    );
    assert!(open(json!({"typed": {"blank": 0, "givens": [[81, 0]]}})).is_err());
    assert!(
        ask(&player.address, json!({"ask": "view", "game": 1})).unwrap_err().contains("no longer")
    );
    assert_eq!(player.narrow(&[16, usize::MAX], &[1, 99]).unwrap(), "That changes nothing.");
    assert!(player.try_to(json!({"run": {"phase": "Z"}})).is_err());
    player.at = 1;
    assert_eq!(player.try_to(json!({"run": "step"})).unwrap_err(), "the game has no move 1");
}

/// The first step of a rule on its own example, drawn.
fn drawing(rule: &Rule) -> Option<String> {
    let trace = solver(rule.name()).explain(&rule.example()?.parse().unwrap());
    web::svg(&trace, Some(1), Lang::En)
}

fn count(svg: &str, class: &str) -> usize {
    let document = roxmltree::Document::parse(svg).unwrap();
    document.descendants().filter(|node| node.attribute("class") == Some(class)).count()
}

#[test]
fn every_rule_is_drawn_from_its_pattern_or_its_reason() {
    for rule in Rule::all().unwrap() {
        let Some(svg) = drawing(rule) else { continue };
        let concluded: usize = ["token placed", "token last", "token removed"]
            .iter()
            .map(|class| count(&svg, class))
            .sum();
        let reasoned = [r#"class="tint "#, r#"class="frame "#, r#"class="arrow "#];
        // The page's legend must have words for each sort of mark.
        for kind in ["tint", "frame", "token", "arrow", "bar"] {
            for rest in svg.split(&format!(r#"class="{kind} "#)).skip(1) {
                let (name, _) = rest.split_once('"').unwrap();
                let has = |key: String| include_str!("../src/web/page/legend.js").contains(&key);
                assert!(has(format!(" {name}: say(")) || has(format!("{name:?}: say(")), "{name}");
            }
        }
        assert!(concluded > 0 && reasoned.iter().any(|mark| svg.contains(mark)), "{}", rule.name());
    }
    let marks = |rule: &str, classes: [&str; 2]| {
        classes.map(|class| count(&drawing(Rule::named(rule).unwrap()).unwrap(), class))
    };
    assert_eq!(marks("x-wing", ["frame unit", "frame cover"]), [2, 2]);
    assert_eq!(marks("naked-pair", ["token pattern", "arrow strong"]), [4, 0]);
    assert_eq!(marks("xy-wing", ["arrow strong", "arrow weak"]), [3, 2]);
    assert_eq!(marks("aic", ["arrow strong", "arrow weak"]), [5, 4]);
    assert_eq!(marks("als-xz", ["arrow strong", "arrow weak"]), [2, 1]);
    assert_eq!(marks("unique-rectangle-1", ["frame swap", "arrow weak"]), [4, 0]);
    assert_eq!(marks("finned-x-wing", ["token fin", "arrow strong"]), [2, 0]);
    assert_eq!(marks("death-blossom", ["frame pivot", "token true"]), [1, 0]);
    assert_eq!(marks("dual-two-string-kite", ["arrow strong", "arrow weak"]), [4, 2]);
    assert_eq!(marks("cell-forcing-chain", ["case hue0", "case hue1"]), [2, 2]);
    assert_eq!(marks("fireworks", ["frame unit", "frame cover"]), [2, 1]);
    assert_eq!(marks("junior-exocet", ["frame unit", "frame cover"]), [3, 2]);
    assert_eq!(marks("sk-loop", ["frame set", "frame cover"]), [1, 8]);
    assert_eq!(marks("tridagon", ["frame pivot", "token placed"]), [1, 1]);
    assert_eq!(marks("band-count", ["frame unit", "frame cover"]), [1, 1]);
    let colours = marks("3d-medusa", ["token one-colour", "token other-colour"]);
    assert!(colours.iter().all(|&count| count > 1), "{colours:?}");
    // These are no chains, and none of their candidates is true for a while.
    for rule in ["locked-pair", "locked-triple", "naked-quad", "hidden-quad", "sue-de-coq"] {
        assert_eq!(marks(rule, ["token true", "arrow strong"]), [0, 0], "{rule}");
    }
    assert_eq!(marks("crossing-runs", ["token true", "frame unit"]), [0, 2]);
    assert_eq!(marks("overlap", ["bar earliest", "bar latest"]), [1, 1]);
}

#[test]
fn titles_stay_text_in_pages_and_pictures() {
    let trace = solver("default").explain(&first("puzzles/key.non").with_title(MARKUP));
    let svg = web::svg(&trace, None, Lang::En).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert!(title.text().unwrap().ends_with(MARKUP));

    let html = web::html(&trace, Lang::En);
    assert_eq!((html.matches("</script>").count(), html.matches("<!--").count()), (3, 0));
    let data = html.split(r#"<script type="application/json">"#).nth(1).unwrap();
    let (data, rest) = data.split_once("</script>").unwrap();
    assert_eq!(serde_json::from_str::<Json>(data).unwrap()["sheet"]["title"], MARKUP);
    assert!(!rest.contains("<img") && trace.outcome() == Outcome::Solved);
}

#[test]
fn explain_writes_one_page_or_one_picture() {
    let page = hence(&["explain", "--format", "html", "@1", "<b>\n", "puzzles/key.non"]);
    assert_eq!((page.status, page.stdout.matches("<!doctype").count()), (2, 1));
    assert_eq!(page.stdout.matches(r#"<script type="application/json">"#).count(), 2);

    let step = hence(&["explain", "--format", "svg", "--step", "2", "--lang", "fr", "@1"]);
    assert!(step.status == 0 && step.stdout.contains(">2. ") && step.stdout.contains("Singleton"));
    for wrong in [
        &["explain", "--format", "svg", "@1-2"][..],
        &["explain", "--format", "svg", "--step", "999", "@1"],
        &["explain", "--format", "html", "--order", "nothing", "@1"],
        &["explain", "--format", "html", "no puzzle\n"],
        &["explain", "--format", "svg", "no puzzle\n"],
        &["explain", "--step", "1", "@1"],
        &["solve", "--format", "html", "@1"],
        &["serve", "--no-open", "no-such-file.sdk"],
    ] {
        let run = hence(wrong);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{wrong:?}");
    }
}

/// A server of our own, and its `host:port`.
fn server(workbench: Workbench) -> String {
    Server::start(workbench, 0).unwrap().url().replace("http://", "").replace('/', "")
}

/// Sends a request's line, headers and body, and gives the whole response.
fn send(address: &str, line: &str, headers: &str, body: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    let length = body.len();
    let request = format!(
        "{line} HTTP/1.1\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    );
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

fn post(address: &str, body: &str) -> String {
    send(
        address,
        "POST /api",
        &format!("Host: {address}\r\nContent-Type: application/json\r\n"),
        body,
    )
}

#[test]
fn the_server_answers_only_its_own_page() {
    let address = server(workbench("default", &tempfile::tempdir().unwrap()));
    let (ours, hello) = (format!("Host: {address}\r\n"), r#"{"ask": "hello"}"#);
    let status = |line: &str, headers: &str| send(&address, line, headers, hello)[9..12].to_owned();
    let from = |origin: &str| {
        status(
            "POST /api",
            &format!("{ours}Origin: {origin}\r\nContent-Type: application/json\r\n"),
        )
    };
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!(from(&format!("http://{address}")), "200");
    assert_eq!(["http://other.test", "http://127.0.0.1:1", "null"].map(from), ["403"; 3]);
    assert_eq!(status("GET /", &ours.replace("127.0.0.1", "localhost")), "200");
    assert_eq!(status("GET /", &ours.replace("127.0.0.1", "other.test")), "403");
    assert_eq!(status("POST /api", &format!("{ours}Content-Type: text/plain\r\n")), "415");
    assert_eq!(
        ["GET /Cargo.toml", "GET /../mod.rs", "GET /api"].map(|line| status(line, &ours)),
        ["404"; 3]
    );
    assert_eq!(&post(&address, &" ".repeat((8 << 20) + 1))[9..12], "413");
    assert!(post(&address, "{").contains("bad request"));

    // A file of the page that the binary lacks would show only in a browser.
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert_eq!(
            status(&format!("GET /{name}"), &ours) == "200",
            !name.ends_with(".d.ts"),
            "{name}"
        );
    }
}

#[test]
fn the_server_answers_head_and_holds_to_its_limits() {
    let address = server(workbench("default", &tempfile::tempdir().unwrap()));
    let ours = format!("Host: {address}\r\n");
    let head = send(&address, "HEAD /", &ours, "");
    assert!(head.contains(" 200 ") && head.contains("text/html") && head.ends_with("\r\n\r\n"));
    let status = |length| send(&address, &format!("GET /?{}", "1".repeat(length)), &ours, "");
    assert!(status(8000).contains(" 200 ") && status(8200).contains(" 400 "));

    // One more connection than the limit waits for another to close.
    let mut silent = Vec::from_iter((0..128).map(|_| TcpStream::connect(&address).unwrap()));
    let (done, answered) = mpsc::channel();
    std::thread::spawn(move || done.send(send(&address, "HEAD /", &ours, "")));
    assert!(answered.recv_timeout(Duration::from_millis(200)).is_err());
    silent.clear();
    assert!(answered.recv().unwrap().contains(" 200 "));
}

/// Says that the rule below has begun, and holds it until the sender is dropped.
static GATE: std::sync::Mutex<Option<(mpsc::Sender<()>, mpsc::Receiver<()>)>> =
    std::sync::Mutex::new(None);

hence::rule! {
    /// Waits at the gate, if there is one, and finds nothing.
    name: "dawdle",
    difficulty: 99.0,
    watches: Grid,
    find: dawdle,
    in_default: false,
}

fn dawdle(_: &hence::state::Grid, _: &mut hence::rule::Findings) -> hence::rule::Flow {
    let gate = GATE.lock().unwrap().take();
    if let Some((begun, release)) = gate {
        begun.send(()).unwrap();
        release.recv_timeout(Duration::from_secs(120)).unwrap_err();
    }
    hence::rule::CONTINUE
}

#[test]
fn a_slow_request_blocks_no_other_even_on_its_own_game() {
    let Player { address, game, plan, store: _kept, .. } =
        Player::new("basic", &first("puzzles/sunday.sdk"));
    let run = |scope: Json| {
        post(
            &address,
            &json!({"ask": "at", "game": game, "at": 0, "plan": plan, "action": {"run": scope}})
                .to_string(),
        )
    };
    let ((begin, begun), (hold, release)) = (mpsc::channel(), mpsc::channel());
    *GATE.lock().unwrap() = Some((begin, release));
    std::thread::scope(|scope| {
        let slow = scope.spawn(|| run(json!({"rule": "dawdle"})));
        begun.recv().unwrap();
        assert!(run(json!("step")).contains(r#""at":1"#) && !slow.is_finished());
        drop(hold);
        assert!(slow.join().unwrap().contains(r#""at":0"#));
    });
}

#[test]
fn a_request_stops_at_its_time_limit() {
    let store = tempfile::tempdir().unwrap();
    let workbench = workbench("default", &store).with_timeout(Duration::ZERO);
    let run = Player::on(workbench, json!({"number": 1})).act(json!({"run": "all"}));
    assert_eq!(run["reel"]["ending"]["tone"], "timeout");
}

#[test]
fn an_order_keeps_its_seed() {
    let (order, puzzle) = ("basic@random:seed=7", &puzzles("puzzles/sunday.sdk")[0]);
    let played = Player::new(order, puzzle).act(json!({"run": "all"}));
    let rules: Vec<_> = frames(&played).iter().filter_map(|frame| frame["rule"].as_str()).collect();
    let trace = |order| solver(order).explain(puzzle);
    assert!(trace(order).steps().iter().map(|step| step.rule()).eq(rules.iter().copied()));
    assert!(trace("basic@random").steps().iter().map(|step| step.rule()).ne(rules));
}
