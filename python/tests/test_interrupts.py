import random
import signal
import threading
import time
from itertools import groupby

import pytest

import pyhence
from pyhence import lab


def noise(side):
    """A nonogram of random cells, which no search decides in minutes."""
    draw = random.Random(1).random
    rows = [[draw() < 0.35 for _ in range(side)] for _ in range(side)]

    def clues(lines):
        blocks = ([len(list(run)) for filled, run in groupby(line) if filled] for line in lines)
        return "\n".join(",".join(map(str, clue)) for clue in blocks)

    columns = clues(zip(*rows, strict=True))
    return f"width {side}\nheight {side}\nrows\n{clues(rows)}\ncolumns\n{columns}\n"


LONG = noise(60)


@pyhence.rule(difficulty=1, on="line")
def endless(grid):
    while True:
        pass


def interrupted(call):
    """The timer is a Python thread, so it fires only if the call has released the lock."""
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()


@pytest.fixture(autouse=True)
def _ctrl_c():
    # A shell starts a background job with the signal ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def is_idle():
    before = time.process_time()
    time.sleep(0.2)
    return time.process_time() - before < 0.005


@pytest.mark.parametrize(
    "call",
    [
        lambda: pyhence.solve(LONG),
        lambda: pyhence.explain_all([LONG] * 2000, jobs=3),
        lambda: pyhence.explain(LONG, endless),
        lambda: pyhence.generate(size=25, count=1000),
        lambda: lab.compare([LONG] * 3, shuffles=1000),
    ],
)
def test_ctrl_c_stops_the_call_and_its_threads(call, capfd):
    interrupted(call)
    assert any(is_idle() for _ in range(15))
    assert pyhence.explain("@3").outcome == "solved"
    assert capfd.readouterr().err == ""


def test_a_stopped_run_is_not_journalled(tmp_path):
    interrupted(lambda: lab.compare(["@3", LONG], [[endless, "basic"]], out=tmp_path, jobs=1))
    summary = lab.report(tmp_path)
    assert (summary.complete, summary.marked) == (False, 0)
    assert summary.puzzles <= 1
