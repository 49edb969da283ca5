#!/usr/bin/env python3
"""Measure how fast the emitted validator checks lists of numbers, under each Python that is installed."""
import random
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass

from harness import KOKODAKH, WORK, Cost, heading, prepare, typical

ROUNDS = 3
ONE_LINE = "input = ['n', 'a[n]']"
ONE_A_LINE = "input = ['n', 'item[n]']\nitem = ['a']"
DIGIT = "a = { type = 'int', min = 0, max = 9 }"
EDGE = """u = { type = 'int', min = 1, max = 'n' }
v = { type = 'int', min = 1, max = 'n', limit = 'u != v' }
w = { type = 'int', min = 1, max = 1e9 }"""


@dataclass
class Workload:
    name: str
    format: str
    fields: str
    count: int
    item: Callable[[int], object]

    def text(self) -> str:
        between = " " if self.format == ONE_LINE else "\n"
        return f"{self.count}\n{between.join(str(self.item(at)) for at in range(self.count))}\n"


WORKLOADS = [
    Workload("one digit, on one line", ONE_LINE, DIGIT, 5_000_000, lambda _: random.getrandbits(3)),
    Workload("one digit, one a line", ONE_A_LINE, DIGIT, 5_000_000, lambda _: random.getrandbits(3)),
    Workload("one digit, sorted, with a sum", ONE_LINE,
             "a = { type = 'int', min = 0, max = 9, sorted = 'non-decreasing', sum = { max = 1e9 } }",
             5_000_000, lambda at: at // 500_000),
    Workload("nine digits, of both signs, distinct", ONE_LINE,
             "a = { type = 'int', min = -1e9, max = 1e9, distinct = true }",
             1_000_000, lambda at: at * 1_236_067_977 % (2 * 10**9) - 10**9),
    Workload("rows `u v w`, with `u != v`", "input = ['n', 'edge[n]']\nedge = ['u v w']", EDGE, 500_000,
             lambda at: f"{at + 1} {(at + random.randint(1, 499_999)) % 500_000 + 1} {random.randint(1, 10**9)}"),
    Workload("decimals with three places", ONE_LINE, "a = { type = 'decimal', places = 3, min = 0, max = 1000 }",
             1_000_000, lambda _: f"{random.uniform(0, 1000):.3f}"),
]


def cost(python: str) -> Cost:
    with (WORK / "numbers.in").open("rb") as stdin:
        # The launcher passes no status on, so the shell tells whether it is the 42 of a valid input.
        call = ["sh", "-c", '"$@"; test $? = 42', "sh", python, str(WORK / "validate.py")]
        run = subprocess.run([str(WORK / "measure"), *call], stdin=stdin, stderr=subprocess.PIPE, check=True)
    wall, cpu, kilobytes = map(float, run.stderr.split()[-3:])
    return Cost(wall, cpu, kilobytes / 1e3)


def main() -> None:
    prepare()
    random.seed(1)
    pythons = [python for python in ("python3", "pypy3") if shutil.which(python)]
    heading("Emitted validator", "MB", *(f"{python} {unit}" for python in pythons for unit in ("MB/s", "peak MB")))
    for workload in WORKLOADS:
        spec = WORK / "numbers.toml"
        spec.write_text(f"title = 'Numbers'\n[format]\n{workload.format}\n[fields]\n"
                        f"n = {{ type = 'int', min = 1, max = 5e6 }}\n{workload.fields}\n")
        (WORK / "validate.py").write_bytes(subprocess.check_output([KOKODAKH, "emit", str(spec), "validator"]))
        size = (WORK / "numbers.in").write_text(workload.text()) / 1e6
        costs = [typical([cost(python) for _ in range(ROUNDS)]) for python in pythons]
        cells = " | ".join(f"{size / it.cpu:.1f} | {it.megabytes:.0f}" for it in costs)
        print(f"| {workload.name} | {size:.1f} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
