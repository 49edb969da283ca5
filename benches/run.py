#!/usr/bin/env python3
"""Measure kokodakh against hand-written C++, and print the tables of docs/performance.md."""
import argparse
import shutil
import subprocess
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import geometric_mean

from harness import HERE, KOKODAKH, WORK, build, heading, output, prepare, race
from tiny import tiny
from workloads import WORKLOADS

COSTS = ("ms", "CPU ms", "MB", "C++ ms", "C++ CPU ms", "C++ MB")


def workload(name: str, make: Callable[[Random], str], seed: str) -> Path:
    path = WORK / f"{name}-{seed}.in"
    if not path.exists():
        path.write_text(make(Random(seed)))
    return path


def baseline(problem: str, *flags: str) -> list[str]:
    return [build(HERE / "baselines" / f"{problem}.cpp", *flags)]


def row(label: str, problem: str, theirs: list[str], source: Path, rounds: int, piped: bool = False) -> float:
    ours = [KOKODAKH, "run", problem]
    if output(ours, source) != output(theirs, source):
        raise SystemExit(f"the outputs differ on {source}")
    ratio, own, other = race(ours, theirs, source, rounds, piped)
    print(f"| {label} | {ratio:.2f}× | {own} | {other} |", flush=True)
    return ratio


def table(title: str, sources: dict[str, Path], rounds: int, piped: bool = False) -> None:
    heading(title, "Ratio", *COSTS)
    ratios = [row(problem, problem, baseline(problem), source, rounds, piped) for problem, source in sources.items()]
    print(f"| **geometric mean** | **{geometric_mean(ratios):.2f}×** |" + " |" * len(COSTS))


def edited_logik(source: Path, rounds: int) -> None:
    """An edited grammar is interpreted, where the built-in one is compiled."""
    copy = WORK / "edited-logik"
    shutil.rmtree(copy, ignore_errors=True)
    subprocess.run([KOKODAKH, "copy", "logik", copy], stdout=subprocess.DEVNULL, check=True)
    with (copy / "grammar" / "logik.pest").open("a") as grammar:
        grammar.write("// edited\n")
    ratio, _, _ = race([KOKODAKH, "run", "logik"], [KOKODAKH, "run", str(copy / "specs" / "logik.toml")], source, rounds)
    print(f"\nWith an edited grammar, logik takes {ratio:.2f} times as long.")


def start_up(rounds: int) -> None:
    slowest = (0.0, "")
    for spec in sorted((HERE.parent / "specs").glob("*.toml")):
        sample = WORK / "sample.in"
        sample.write_text(tomllib.loads(spec.read_text())["samples"][0]["input"])
        _, own, idle = race([KOKODAKH, "run", spec.stem], ["/bin/true"], sample, rounds)
        slowest = max(slowest, (own.wall - idle.wall, spec.stem))
    print(f"\nA run on a sample takes at most {slowest[0] * 1e3:.2f} ms more than `/bin/true` ({slowest[1]}).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", default=list(WORKLOADS))
    parser.add_argument("--seed", default="1")
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    seed, rounds = arguments.seed, arguments.rounds
    prepare()
    large = {problem: workload(problem, WORKLOADS[problem], seed) for problem in arguments.problems}
    table("From a file", large, rounds)
    if "logik" in large:
        row("logik, against one assignment at a time", "logik", baseline("logik", "-DONE_AT_A_TIME"), large["logik"], 5)
        edited_logik(large["logik"], rounds)
    table("From a pipe", large, rounds, piped=True)
    table("100,000 tiny cases", {name: workload(f"tiny-{name}", partial(tiny, name), seed) for name in large}, rounds)
    heading("`validate`", "Time, of the C++ solution's", *COSTS)
    for problem in sorted(large.keys() & {"mocneni", "patnactka"}):
        ratio, own, other = race([KOKODAKH, "validate", problem], baseline(problem), large[problem], rounds)
        print(f"| {problem} | {1 / ratio:.2f} | {own} | {other} |")
    start_up(5 * rounds)


if __name__ == "__main__":
    main()
