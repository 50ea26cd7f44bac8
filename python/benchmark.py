"""Times batches through pyhence and through `hence … --format json`, side by side.

    python -P python/benchmark.py target/release/hence [FILE]

Both must be release builds. With -P, Python takes the installed package, and not the sources beside
this file. FILE holds sudoku, one to a line; without it, some are generated.
The status is 1 if a batch takes more than 1.2 times the command's time.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import pyhence

TARGET = 1.2


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("hence", help="the command")
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5, help="the best of so many is kept")
    args = parser.parse_args()
    jobs = args.jobs

    def command(*words: object) -> subprocess.CompletedProcess[bytes]:
        line = [args.hence, *map(str, words), f"--jobs={jobs}", "--format=json"]
        done = subprocess.run(line, stdout=subprocess.DEVNULL)
        if done.returncode > 1:
            sys.exit("the command refused its input")
        return done

    made = [args.hence, "generate", "sudoku", "--count=2000", "--seed=1", "--format=line"]
    text = args.file.read_text() if args.file else subprocess.check_output(made, text=True)
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]

    print(f"{'batch':16}{'puzzles':>9}{'command':>10}{'pyhence':>10}{'ratio':>7}")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.txt")
        races: list[tuple[str, int, list[str], Callable[[], object]]] = [
            ("solve", 200_000, ["solve"], lambda: pyhence.solve_all(path, jobs=jobs)),
            ("solve, a list", 200_000, ["solve"], lambda: pyhence.solve_all(batch, jobs=jobs)),
            ("explain", 10_000, ["explain"], lambda: pyhence.explain_all(path, jobs=jobs)),
            ("hint", 20_000, ["hint"], lambda: pyhence.hint_all(path, jobs=jobs)),
            ("rate", 1_000, ["rate"], lambda: pyhence.rate_all(path, jobs=jobs)),
            (
                "lab compare",
                5_000,
                ["lab", "compare"],
                lambda: pyhence.lab.compare(path, jobs=jobs),
            ),
        ]
        for name, count, words, call in races:
            batch = list(islice(cycle(lines), count))
            path.write_text("\n".join(batch) + "\n")
            pair = (partial(command, *words, path), call)
            rounds = [[seconds(work) for work in pair] for _ in range(args.rounds)]
            theirs, ours = map(min, zip(*rounds, strict=True))
            worst = max(worst, ours / theirs)
            print(f"{name:16}{count:9}{theirs:9.3f}s{ours:9.3f}s{ours / theirs:7.2f}", flush=True)
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
