#!/usr/bin/env python3
"""Measure the liar game against clingo and reasoning-gym, which it installs for itself."""
import importlib
import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from itertools import product
from random import Random
from statistics import median
from string import ascii_lowercase
from typing import Any, NamedTuple

from harness import KOKODAKH, WORK, heading, once, output, prepare

RIVALS = ("clingo==5.8.3", "reasoning-gym==0.1.25")
GAMES = 7


class Claim(NamedTuple):
    text: str
    condition: str
    atom: str
    value: bool


@dataclass
class Game:
    """A game that fits a hidden assignment: as Logik lines, in notation and as an answer set program."""
    rng: Random
    names: list[str]
    honest: list[bool]
    lines: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)

    def atom(self, *bodies: str) -> str:
        head = f"s{len(self.rules)}"
        self.rules.extend(f"{head} :- {body}." for body in bodies)
        return head

    def claim(self, depth: int) -> Claim:
        who, form = self.rng.randrange(len(self.names)), self.rng.randrange(4) if depth else 0
        name = self.names[who]
        if form == 0:
            role = self.rng.random() < 0.5
            czech, english, atom = ("poctivec", "knight", "h") if role else ("lhar", "knave", "l")
            return Claim(f"{name} je {czech}", f"{english}({name})", f"{atom}({who})", role == self.honest[who])
        a = self.claim(depth - 1)
        if form == 1:
            said = self.atom(f"h({who}), {a.atom}", f"l({who}), not {a.atom}")
            return Claim(f'{name} rika "{a.text}".', f"could_say({name}, {a.condition})", said, a.value == self.honest[who])
        b = self.claim(depth - 1)
        if form == 2:
            both = self.atom(f"{a.atom}, {b.atom}")
            return Claim(f"({a.text}) a zaroven ({b.text})", f"({a.condition} && {b.condition})", both, a.value and b.value)
        either = self.atom(a.atom, b.atom)
        return Claim(f"({a.text}) nebo ({b.text})", f"({a.condition} || {b.condition})", either, a.value or b.value)

    def count(self) -> Claim:
        least = self.rng.randint(1, len(self.names))
        condition = f"count(p in people, knight(p)) >= {least}"
        return Claim(f"Poctivcu je alespon {least}", condition, f"at_least({least})", sum(self.honest) >= least)


def planted(players: int, seed: int) -> Game:
    """Five statements a player, a tenth of them counts."""
    rng = Random(seed)
    names = ["P" + "".join(letters) for letters in product(ascii_lowercase, repeat=3)][:players]
    game = Game(rng, names, [rng.random() < 0.5 for _ in names])
    counts: set[str] = set()
    while len(game.lines) < 5 * players:
        speaker, kept = len(game.lines) // 5, len(game.rules)
        text, condition, atom, value = game.count() if len(game.lines) % 10 == 0 else game.claim(2)
        if value != game.honest[speaker]:
            del game.rules[kept:]
            continue
        game.lines.append(f"{names[speaker]}: {text}.")
        game.remarks.append(f"{names[speaker]}: {condition}")
        game.rules.append(f":- h({speaker}), not {atom}. :- l({speaker}), {atom}.")
        counts.add(atom)
    game.rules += [f"{atom} :- {atom[9:-1]} {{ h(P) : p(P) }}." for atom in sorted(counts) if atom.startswith("at_least")]
    game.rules.append(f"p(0..{players - 1}). {{ h(P) }} :- p(P). l(P) :- p(P), not h(P). #show h/1. #show l/1.")
    return game


def consequences(mode: str, rules: list[str]) -> tuple[float, list[Any]]:
    """clingo's time to ground and solve, without starting Python, and the atoms of all models, or of any."""
    clingo, program = importlib.import_module("clingo"), "\n".join(rules)
    start = time.perf_counter()
    control = clingo.Control([f"--enum-mode={mode}", "0"])
    control.add("base", [], program)
    control.ground([("base", [])])
    last: list[Any] = []
    control.solve(on_last=lambda model: last.extend(model.symbols(shown=True)))
    return time.perf_counter() - start, last


def timed(spec: str, lines: list[str]) -> tuple[float, Any]:
    """Our time for a whole process, and its JSON."""
    command, source = [KOKODAKH, "run", spec, "--json"], WORK / "game.in"
    source.write_text("\n".join([*lines, ""]))
    return once(command, source).wall, json.loads(output(command, source))


def solving(players: int) -> None:
    pairs: dict[str, list[tuple[float, float]]] = {"logik": [], "puzzle": []}
    for seed in range(GAMES):
        game = planted(players, seed)
        theirs, atoms = consequences("cautious", game.rules)
        forced = {game.names[atom.arguments[0].number]: atom.name == "h" for atom in atoms}
        texts = {
            "logik": ["1", "", str(players), *game.names, str(len(game.lines)), *game.lines],
            "puzzle": [f"people {', '.join(game.names)}", *game.remarks],
        }
        for spec, lines in texts.items():
            ours, record = timed(spec, lines)
            if {name: role for name, role in record["honest"].items() if role is not None} != forced:
                raise SystemExit(f"the forced roles of {spec} differ for seed {seed}")
            pairs[spec].append((ours, theirs))
    for spec, times in pairs.items():
        report(f"`{spec}`: all forced roles of {players} players, against clingo", times)


def numbers(seed: int, most: int, facts: int) -> tuple[list[str], list[str]]:
    """Ten unknowns with sums and comparisons that fit hidden values, in notation and for clingo."""
    rng = Random(seed)
    hidden = [rng.randint(0, most) for _ in range(10)]
    lines = ["people Ann", *(f"unknown x{i} in 0..{most}\nask x{i}" for i in range(10))]
    rules = [f"1 {{ v(I, 0..{most}) }} 1 :- I = 0..9. #show v/2."]
    for fact in range(facts):
        a, b = rng.sample(range(10), 2)
        if fact % 2:
            low, high = sorted((a, b), key=hidden.__getitem__)
            lines.append(f"given x{low} <= x{high}")
            rules.append(f":- v({low}, A), v({high}, B), A > B.")
        else:
            lines.append(f"given x{a} + x{b} == {hidden[a] + hidden[b]}")
            rules.append(f":- v({a}, A), not v({b}, {hidden[a] + hidden[b]} - A).")
    return lines, rules


def counting(most: int, facts: int) -> None:
    pairs = []
    for seed in range(GAMES):
        lines, rules = numbers(seed, most, facts)
        theirs, atoms = consequences("brave", rules)
        ours, record = timed("puzzle", lines)
        found = {(unknown, value) for unknown, values in enumerate(record["values"]) for value in values}
        if found != {tuple(argument.number for argument in atom.arguments) for atom in atoms}:
            raise SystemExit(f"the values differ for seed {seed}")
        pairs.append((ours, theirs))
    report(f"`puzzle`: every value of ten unknowns in 0..{most} under {facts} facts, against clingo", pairs)


def making() -> None:
    gym = importlib.import_module("reasoning_gym")
    texts, proofs = [], []
    for seed in range(GAMES):
        start = time.perf_counter()
        made = list(gym.create_dataset("knights_knaves", n_people=8, size=40, seed=1000 * seed))
        theirs = (time.perf_counter() - start) / len(made)
        command = [KOKODAKH, "gen", "knights", "--people", "8", "--count", "5000", "--seed", str(seed)]
        texts.append((once(command, WORK / "measure").wall / 5000, theirs))
        proofs.append((once([*command, "--json"], WORK / "measure").wall / 5000, theirs))
    report("a new puzzle of 8 people, against reasoning-gym", texts)
    report("the same with `--json`, which adds its proof and its notation", proofs)


def reading() -> None:
    """English and the notation alone, with no rival."""
    copy = WORK / "edited"
    shutil.rmtree(copy, ignore_errors=True)
    subprocess.run([KOKODAKH, "copy", "knights", copy], stdout=subprocess.DEVNULL, check=True)
    with (copy / "grammar" / "knights.pest").open("a") as grammar:
        grammar.write("// edited\n")
    puzzles = output([KOKODAKH, "gen", "knights", "--count", "1000"], WORK / "measure").decode()
    table = "people 1..1000\neach p in people: knave(left(p)) && knave(right(p))\nask count(p in people, knight(p))"
    tasks = [
        ("1,000 generated puzzles in English", ["knights"], puzzles),
        ("one puzzle, by an edited copy", [str(copy / "specs" / "knights.toml")], "Ann: Bob is a knave."),
        ("a sentence that is not read", ["knights", "--skip-unknown"], "Ann: Bob lies.\nAnn: Bob iz a knave, it seems."),
        ("1,000 people round a table, counted", ["puzzle"], table),
        ("1,000 people who each count the liars", ["puzzle"], "people 1..1000\neach p in people: count(q in people, knave(q)) >= p"),
    ]
    heading("Task", "ms")
    for label, arguments, text in tasks:
        source = WORK / "reading.in"
        source.write_text(text + "\n")
        seconds = median(once([KOKODAKH, "run", *arguments], source).wall for _ in range(GAMES))
        print(f"| {label} | {seconds * 1e3:.1f} |", flush=True)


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
    counting(1000, 8)
    counting(1000, 20)
    making()
    reading()


if __name__ == "__main__":
    main()
