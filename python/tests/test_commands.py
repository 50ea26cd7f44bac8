import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pyhence

FOUR = "1..4.4..2..3..2."
INPUTS = [FOUR, "1" + "." * 15, "12....3." + "." * 7 + "3", "@3-5", "puzzles/porch.kakuro"]
INPUTS += ["puzzles/key.non"]


@pytest.mark.parametrize("name", ["solve", "explain", "hint", "rate"])
def test_results_are_the_commands_json(name, command):
    results = getattr(pyhence, f"{name}_all")(INPUTS, jobs=2)
    assert len(results) == 8
    assert list(results) == command(name, *INPUTS)


def test_fields_are_attributes():
    answer, trace = pyhence.solve(FOUR), pyhence.explain(FOUR, order="naked-single")
    assert (answer.kind, answer.verdict, answer.other) == ("sudoku", "unique", None)
    assert (trace.outcome, trace.grid, trace.warnings) == ("solved", answer.solution, [])
    assert (trace.steps[0].rule, trace.steps[0].eliminations) == ("naked-single", [])
    assert trace.counters.total == len(trace.steps) == 10
    assert pyhence.solve([[1, 0, 0, 4], [0, 4, 0, 0], [2, 0, 0, 3], [0, 0, 2, 0]]) == answer
    with pytest.raises(AttributeError, match="verdit"):
        _ = answer.verdit


def test_options_are_the_commands(command, run):
    trace = pyhence.explain(FOUR, ["basic"], without="hidden-single", variant=["latin"])
    options = ["--order", "basic", "--without", "hidden-single", "--variant", "latin"]
    assert [trace] == command("explain", FOUR, *options)
    assert str(pyhence.explain(FOUR)).strip() == run("explain", FOUR).stdout.strip()
    assert "ligne" in str(pyhence.explain(FOUR, lang="fr"))
    assert [pyhence.hint(FOUR, level=1)] == command("hint", FOUR, "--level", 1)
    assert [pyhence.hint(FOUR, cell="r4c4")] == command("hint", FOUR, "--cell", "r4c4")
    assert pyhence.explain("@3", timeout=0).outcome == "timeout"


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("11" + "." * 79, {}),
        ("1" * 80, {}),
        ("no/such/file.sdk", {}),
        ("@9-2", {}),
        (FOUR, {"order": "basik"}),
        (FOUR, {"without": "x-wig"}),
        (FOUR, {"variant": "spiral"}),
        (FOUR, {"kind": "chess"}),
    ],
)
def test_bad_input_has_the_commands_cause(puzzle, options, run):
    with pytest.raises(pyhence.InputError) as caught:
        pyhence.explain(puzzle, **options)
    flags = [f"--{name}={value}" for name, value in options.items()]
    assert f"error: {caught.value}\n" == run("explain", puzzle, *flags).stderr


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: pyhence.solve("@3-5"), pyhence.InputError, "there are 3"),
        (lambda: pyhence.solve(""), pyhence.InputError, "empty"),
        (lambda: pyhence.solve(FOUR, jobs=0), pyhence.InputError, "jobs"),
        (lambda: pyhence.solve(FOUR, timeout=-1), pyhence.InputError, "timeout"),
        (lambda: pyhence.solve(FOUR, lang="de"), pyhence.InputError, "language"),
        (lambda: pyhence.solve(FOUR, job=1), TypeError, "unknown option 'job'"),
        (lambda: pyhence.solve_all([FOUR, None]), TypeError, "not None"),
        (lambda: pyhence.hint(FOUR, level=0), pyhence.InputError, "level"),
        (lambda: pyhence.hint(FOUR, cell="r9c9"), pyhence.InputError, "no cell r9c9"),
        (lambda: pyhence.generate("chess"), pyhence.InputError, "chess"),
        (lambda: pyhence.generate(size=-4), pyhence.InputError, "size"),
        (lambda: pyhence.verify("{"), pyhence.InputError, "<argument>:1.*cut short"),
    ],
)
def test_wrong_usage_is_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_batch_has_a_bad_puzzle_in_its_place(tmp_path, command):
    (tmp_path / "a.txt").write_text(f"{FOUR}\n11..............\n{FOUR}\n")
    (tmp_path / "b.txt").write_text("." * 16)
    answers = pyhence.solve_all(tmp_path)
    assert list(answers) == command("solve", tmp_path)
    assert [it.verdict for it in answers] == ["unique", "invalid", "unique", "multiple"]
    assert answers[1:].errors == {0: answers[-3].error}
    for frame in answers.to_pandas(), answers.to_polars():
        assert list(frame["verdict"]) == ["unique", "invalid", "unique", "multiple"]
        assert frame["input"][0] == FOUR
    assert pyhence.explain_all(tmp_path).table()["steps"] == [10, None, 10, 0]


def test_a_list_is_read_as_its_items_are():
    good = pyhence.solve("@3").solution
    for texts in [good, "11" + "." * 79, "0" + good[1:]], [good, "?" * 81, good[:79] + "\n."]:
        alone = [answer.verdict for text in texts for answer in pyhence.solve_all(text)]
        assert pyhence.solve_all(texts).table()["verdict"] == alone


def test_verify_takes_traces_text_and_files(tmp_path, command):
    traces = pyhence.explain_all("@3-4", "basic")
    path = tmp_path / "traces.json"
    path.write_text(f"{traces[0].to_json()}\n{json.dumps(traces[1], indent=2)}\n")
    assert list(pyhence.verify_all(path)) == command("verify", path)
    assert [it.checked for it in pyhence.verify_all(traces)] == traces.table()["steps"]

    trace = pyhence.explain(FOUR)
    assert pyhence.verify(trace)
    placement = trace.steps[0].placements[0]
    placement[1] = "1" if placement[1] != "1" else "2"
    audit = pyhence.verify(trace)
    assert (bool(audit), audit.step) == (False, 1)


def test_generate_makes_the_commands_puzzles(command):
    puzzles = pyhence.generate("sudoku", 3, seed=7, size=6, symmetry="rotational")
    made = command(
        "generate", "sudoku", "--count=3", "--seed=7", "--size=6", "--symmetry=rotational"
    )
    assert puzzles == pyhence.read_all(made) == pickle.loads(pickle.dumps(puzzles))
    with pytest.raises(pyhence.BudgetError, match="0 of 1 made with seed 1"):
        pyhence.generate(size=4, needs="x-wing", budget=2, seed=1)


@pytest.mark.parametrize("name", ["four.sdk", "key.non", "porch.kakuro"])
def test_things_draw_themselves(name, run):
    path = Path("puzzles", name)
    trace = pyhence.explain(path)
    drawn = [trace.input, trace.steps[1], trace, pyhence.hint(path), pyhence.solve(path)]
    pictures = [it._repr_svg_() for it in drawn]
    assert all(ElementTree.fromstring(it).tag.endswith("svg") for it in pictures)
    assert len(set(pictures[:4])) == 4
    assert pictures[1] == run("explain", path, "--format=svg", "--step=2").stdout
    assert "<script" not in trace._repr_html_()
    assert pyhence.hint(trace.position(1)).step.placements == trace.steps[1].placements


def test_a_hint_draws_no_more_than_it_tells():
    assert pyhence.hint(FOUR, level=2)._repr_svg_() is None
