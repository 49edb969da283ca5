#!/usr/bin/env python3
"""Time a declared answer against a checker that uses testlib, whose header is the argument."""
import random
import shutil
import sys
from itertools import pairwise
from pathlib import Path

from harness import HERE, KOKODAKH, WORK, build, heading, prepare, race

ROUNDS = 11
ITEMS = 200_000


def write_test(folder: Path, nodes: list[int], answer: list[int]) -> None:
    """The graph is one path through the nodes, with its edges shuffled."""
    edges = [random.sample(pair, 2) for pair in pairwise(nodes)]
    random.shuffle(edges)
    folder.mkdir(exist_ok=True)
    (folder / "1.in").write_text(f"{len(nodes)} {len(edges)}\n" + "".join(f"{u} {v}\n" for u, v in edges))
    (folder / "1.ans").write_text(f"{len(answer)}\n{' '.join(map(str, answer))}\n")


def main() -> None:
    prepare()
    shutil.copy(sys.argv[1], WORK / "testlib.h")
    source = Path(shutil.copy(HERE / "answers" / "checkers.cpp", WORK))
    random.seed(1)
    nodes = [1, *random.sample(range(2, ITEMS), ITEMS - 2), ITEMS]
    heading("Declared answer", "Ours, ms", "testlib, ms", "Our time over theirs")
    for name, answer in (("path", nodes), ("cover", nodes[1::2])):
        folder = WORK / name
        write_test(folder, nodes, answer)
        input_file, answer_file = str(folder / "1.in"), str(folder / "1.ans")
        ours = [KOKODAKH, "test", str(HERE / "answers" / f"{name}.toml"), str(folder), "--", "cat", answer_file]
        theirs = [build(source, f"-D{name.upper()}"), input_file, answer_file, answer_file]
        ratio, own, other = race(ours, theirs, folder / "1.in", ROUNDS)
        print(f"| {name} | {own.wall * 1e3:.0f} | {other.wall * 1e3:.0f} | {1 / ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
