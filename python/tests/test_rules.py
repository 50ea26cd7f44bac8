import gc
import os

import pytest

import pyhence
from pyhence import lab, reasons

FOUR = "1..4.4..2..3..2."
SMALL = {"positions": 25, "kind": "sudoku", "timeout": 0.5}


@pyhence.rule(difficulty=2.3, on="all-different", example=FOUR)
def lone_candidate(grid):
    for cell in grid.open_cells:
        if len(grid.candidates(cell)) == 1:
            yield pyhence.place(cell, grid.candidates(cell), reasons.count([cell]))


@pyhence.rule(difficulty=1, on="all-different", example="12" + "." * 14)
def greedy(grid):
    for cell in grid.open_cells:
        yield pyhence.place(cell, grid.candidates(cell)[-1], reasons.count([cell]))


def test_a_rule_runs_in_an_order_and_its_steps_are_proven():
    ours, theirs = pyhence.explain("@3", [lone_candidate]), pyhence.explain("@3", "naked-single")
    assert ours.compact().count("lone-candidate r") == len(theirs.steps) > 0
    assert [it.placements for it in ours.steps] == [it.placements for it in theirs.steps]
    assert pyhence.verify(ours, strict=True).checked == len(ours.steps)
    assert "lone-candidate" in set(pyhence.rules()) - set(pyhence.rules("default"))
    assert pyhence.explain("puzzles/key.non", "lone-candidate").steps == []


def test_a_rule_sees_lines_and_sums():
    line = pyhence.read("puzzles/key.non").grid().units[0]
    assert (line.kind, line.course, line.blocks[0][1]) == ("line", "across", "#")
    assert all(unit.total for unit in pyhence.read("puzzles/porch.kakuro").grid().units)
    grid = pyhence.read(FOUR).grid()
    row, box = grid.units_holding(["r1c1", "r1c2"])
    assert (grid.needs(row), grid.places(box, "2")) == ("23", ["r1c2"])
    assert (grid.value("r1c1"), grid.value("r1c2")) == ("1", None)


def test_the_check_passes_a_sound_rule_and_fails_an_unsound_one():
    report = pyhence.check(lone_candidate, on="@3", **SMALL)
    assert report
    assert (report.independent > 0, report.unchecked) == (True, 0)
    report = pyhence.check(greedy, **SMALL)
    assert not report
    assert str(report).startswith("FAIL  greedy")
    assert pyhence.explain(report.position, greedy).steps


def test_the_check_holds_a_rule_to_its_counter_examples():
    pyhence.rule(name="eager", difficulty=2, example=FOUR, counter_examples=[FOUR])(lone_candidate)
    assert pyhence.check("eager", **SMALL).failure.defect == "fires-on-counter-example"


@pytest.mark.parametrize(
    "call",
    [
        lambda: pyhence.explain(FOUR, "broken"),
        lambda: pyhence.hint_all([FOUR] * 9, "broken", jobs=3),
        lambda: pyhence.check("broken", **SMALL),
        lambda: pyhence.generate(size=4, needs="broken", order="broken,basic"),
        lambda: lab.compare([FOUR] * 9, ["basic", "broken,basic"]),
    ],
)
def test_an_exception_is_reported_under_the_rules_name(call, capfd):
    @pyhence.rule(difficulty=1)
    def broken(grid):
        yield 1 / 0

    with pytest.raises(pyhence.RuleError, match="`broken` raised ZeroDivisionError") as caught:
        call()
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert (caught.value.rule, caught.value.grid.cells[0]) == ("broken", "r1c1")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("found", "cause"),
    [
        (("r1c2", "2"), "must yield findings"),
        (pyhence.place("r9c9", "2"), "r9c9"),
        (pyhence.place("r1c2", 2), "integer `2`"),
        (pyhence.place("r1c2", "2", {"because": {}}), "because"),
    ],
)
def test_a_faulty_finding_is_reported(found, cause):
    faulty = pyhence.rule(name="faulty", difficulty=1)(lambda grid: [found])
    with pytest.raises(pyhence.RuleError, match=f"`faulty` .*{cause}"):
        pyhence.explain(FOUR, faulty)


@pytest.mark.parametrize("name", ["x-wing", "basic", "Not Kebab"])
def test_a_name_that_cannot_serve_is_refused(name):
    with pytest.raises(pyhence.InputError, match=name):
        pyhence.rule(name=name, difficulty=1)(lambda grid: [])
    assert pyhence.explain(FOUR, "basic").outcome == "solved"


@pytest.mark.parametrize(
    "edit",
    [
        "@rule(difficulty=1)\ndef draft(grid): return []",
        "def helper(grid): return []",
        "LIMITS['open'] = 0",
    ],
)
def test_a_journal_does_not_outlive_an_edit(edit, tmp_path):
    notebook = {"rule": pyhence.rule, "lone": lone_candidate}
    first = (
        "LIMITS = {'open': 99}\n"
        "def helper(grid): return lone(grid) if len(grid.open_cells) < LIMITS['open'] else []\n"
        "@rule(difficulty=1)\ndef draft(grid): return helper(grid)"
    )
    for _ in range(2):
        exec(first, notebook)
        assert lab.compare(FOUR, ["draft"], out=tmp_path).orders[0].solved == 1
    exec(edit, notebook)
    with pytest.raises(pyhence.InputError, match="code"):
        lab.compare(FOUR, ["draft"], out=tmp_path)
    assert lab.compare(FOUR, ["draft"]).orders[0].solved == 0


def test_the_lab_gives_the_commands_figures_and_tables(command, tmp_path):
    summary = lab.compare("@3-6", ["basic", "basic@fifo"], shuffles=1, verify=True, out=tmp_path)
    orders = ["--order=basic", "--order=basic@fifo"]
    [theirs] = command("lab", "compare", *orders, "--shuffles=1", "@3-6")
    assert summary.passed
    for key in "name", "solved", "steps", "work":
        assert summary.table("orders")[key] == [order[key] for order in theirs["orders"]]
    for name in "puzzles", "runs", "rules", "steps":
        rows = command("lab", "report", tmp_path, "--table", name)
        assert lab.report(tmp_path).to_polars(name).to_dicts() == rows
        assert summary.to_pandas(name).shape == (len(rows), len(rows[0]))


def test_the_lab_places_a_rule_and_names_an_unsound_one():
    summary = lab.place(lone_candidate, "@3-4", "hidden-single,pointing")
    assert {it.objective for it in summary.places} == {"work", "steps", "effort"}
    summary = lab.compare("@3-4", ["basic", [greedy, "basic"]], verify=True)
    assert (summary.passed, summary.unsound[0].rule) == (False, "greedy")


def test_the_other_experiments(tmp_path):
    order = "hidden-single,naked-single,pointing"
    assert len(lab.ablate("@3-4", order).orders) > 3
    assert lab.confluence("@3-4", order, tries=2).divergent == 0
    found = lab.search("@3-8", order, trials=3, objective="steps")
    assert set(pyhence.rules(found.order)) <= set(order.split(","))
    shards = [tmp_path / name for name in "12"]
    for shard in shards:
        lab.compare("@3-5", [order], shard=f"{shard.name}/2", out=shard)
    assert lab.merge(shards).table()["puzzle"] == [1, 2, 3]


def test_a_summary_takes_its_temporary_journal_with_it(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    summary = lab.compare(FOUR, ["basic"])
    assert os.listdir(tmp_path)
    del summary
    gc.collect()
    assert not os.listdir(tmp_path)
