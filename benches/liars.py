#!/usr/bin/env python3
"""Measure the liar game against clingo and reasoning-gym, which it installs for itself."""
import importlib
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass, field
from itertools import product
from random import Random
from statistics import median
from string import ascii_lowercase

from harness import KOKODAKH, WORK, heading, once, output, prepare

RIVALS = ("clingo==5.8.3", "reasoning-gym==0.1.25")
GAMES = 7


@dataclass
class Game:
    """A game that fits a hidden assignment, as Logik lines and as an answer set program."""
    rng: Random
    names: list[str]
    honest: list[bool]
    lines: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)

    def atom(self, *bodies: str) -> str:
        head = f"s{len(self.rules)}"
        self.rules.extend(f"{head} :- {body}." for body in bodies)
        return head

    def claim(self, depth: int) -> tuple[str, str, bool]:
        """A statement's text, its atom and its value."""
        who, form = self.rng.randrange(len(self.names)), self.rng.randrange(4) if depth else 0
        if form == 0:
            role = self.rng.random() < 0.5
            atom = f"h({who})" if role else f"l({who})"
            return f"{self.names[who]} je {'poctivec' if role else 'lhar'}", atom, role == self.honest[who]
        text, atom, value = self.claim(depth - 1)
        if form == 1:
            said = self.atom(f"h({who}), {atom}", f"l({who}), not {atom}")
            return f'{self.names[who]} rika "{text}".', said, value == self.honest[who]
        other, second, holds = self.claim(depth - 1)
        if form == 2:
            return f"({text}) a zaroven ({other})", self.atom(f"{atom}, {second}"), value and holds
        return f"({text}) nebo ({other})", self.atom(atom, second), value or holds

    def count(self) -> tuple[str, str, bool]:
        least = self.rng.randint(1, len(self.names))
        return f"Poctivcu je alespon {least}", f"at_least({least})", sum(self.honest) >= least


def planted(players: int, seed: int) -> Game:
    """Five statements a player, a tenth of them counts."""
    rng = Random(seed)
    names = ["P" + "".join(letters) for letters in product(ascii_lowercase, repeat=3)][:players]
    game = Game(rng, names, [rng.random() < 0.5 for _ in names])
    counts: set[str] = set()
    while len(game.lines) < 5 * players:
        speaker, kept = len(game.lines) // 5, len(game.rules)
        text, atom, value = game.count() if len(game.lines) % 10 == 0 else game.claim(2)
        if value != game.honest[speaker]:
            del game.rules[kept:]
            continue
        game.lines.append(f"{names[speaker]}: {text}.")
        game.rules.append(f":- h({speaker}), not {atom}. :- l({speaker}), {atom}.")
        counts.add(atom)
    game.rules += [f"{atom} :- {atom[9:-1]} {{ h(P) : p(P) }}." for atom in sorted(counts) if atom.startswith("at_least")]
    game.rules.append(f"p(0..{players - 1}). {{ h(P) }} :- p(P). l(P) :- p(P), not h(P). #show h/1. #show l/1.")
    return game


def cautious(game: Game) -> tuple[float, dict[str, bool]]:
    """clingo's time to ground and solve, without starting Python, and the roles that it finds forced."""
    clingo, program = importlib.import_module("clingo"), "\n".join(game.rules)
    start = time.perf_counter()
    control = clingo.Control(["--enum-mode=cautious", "0"])
    control.add("base", [], program)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        forced = [model.symbols(shown=True) for model in models][-1]
    seconds = time.perf_counter() - start
    return seconds, {game.names[atom.arguments[0].number]: atom.name == "h" for atom in forced}


def solving(players: int) -> None:
    pairs = []
    for seed in range(GAMES):
        game, source = planted(players, seed), WORK / "planted.in"
        source.write_text("\n".join(["1", "", str(players), *game.names, str(len(game.lines)), *game.lines, ""]))
        command = [KOKODAKH, "run", "logik", "--json"]
        theirs, forced = cautious(game)
        roles = json.loads(output(command, source))["honest"]
        if {name: role for name, role in roles.items() if role is not None} != forced:
            raise SystemExit(f"the forced roles differ on {source}")
        pairs.append((once(command, source).wall, theirs))
    report(f"all forced roles of {players} players, against clingo", pairs)


def making() -> None:
    gym, pairs = importlib.import_module("reasoning_gym"), []
    for seed in range(GAMES):
        start = time.perf_counter()
        made = list(gym.create_dataset("knights_knaves", n_people=8, size=40, seed=1000 * seed))
        theirs = (time.perf_counter() - start) / len(made)
        command = [KOKODAKH, "gen", "knights", "--people", "8", "--count", "5000", "--seed", str(seed), "--json"]
        pairs.append((once(command, WORK / "measure").wall / 5000, theirs))
    report("a new puzzle of 8 people, against reasoning-gym", pairs)


def report(label: str, pairs: list[tuple[float, float]]) -> None:
    ours, theirs = (median(side) * 1e3 for side in zip(*pairs))
    print(f"| {label} | {median(b / a for a, b in pairs):.1f}× | {ours:.2f} | {theirs:.1f} |", flush=True)


def main() -> None:
    prepare()
    home = WORK / "venv"
    if sys.prefix != str(home):
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check", *RIVALS], check=True)
        os.execv(home / "bin" / "python", [str(home / "bin" / "python"), __file__])
    heading("Task", "Ratio", "ms", "Their ms")
    solving(100)
    solving(1000)
    making()


if __name__ == "__main__":
    main()
