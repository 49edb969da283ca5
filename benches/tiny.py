"""Inputs of very many tiny cases, where the cost of each case counts more than the algorithm."""
from collections.abc import Callable
from random import Random

from workloads import NAMES, counted, game, line

CASES = 100_000


def text(rng: Random, letters: str, length: int) -> str:
    return "".join(rng.choices(letters, k=length))


def numbers(rng: Random, count: int) -> str:
    return line(rng.randint(1, 9) for _ in range(count))


CASE: dict[str, Callable[[Random], list[str]]] = {
    "jack": lambda rng: ["3 3", "." + text(rng, "..#", 2), text(rng, "..#", 3), text(rng, "..#", 2) + "."],
    "kaleidoskop": lambda rng: ["2", "2 2", numbers(rng, 2), numbers(rng, 2), "2 2", numbers(rng, 2), numbers(rng, 2)],
    "logik": lambda rng: game(rng, NAMES[:3], 2, 1),
    "mocneni": lambda rng: [str(rng.randint(1, 45000)), "2", *(line(rng.sample(range(1, 2000000), 2)) for _ in "ab")],
    "nejvyssi": lambda rng: ["2 2", numbers(rng, 3), numbers(rng, 3)],
    "osmismerka": lambda rng: ["3 3", *(text(rng, "abc", 3) for _ in "abc"), "2", *(text(rng, "abc", 3) for _ in "ab")],
    "patnactka": lambda rng: ["2 2", "0 1", line(rng.sample((2, 3), 2)), *(str(rng.randint(1, 3)) for _ in "abc"), "0"],
    "quorf": lambda rng: ["3 3", line(rng.sample(range(6), 3)), line(rng.sample(range(6), 3))],
}


def tiny(problem: str, rng: Random) -> str:
    if problem == "knuth":
        return "".join("".join(rng.sample("abcdef", 3)) + "\n" for _ in range(CASES))
    return counted([CASE[problem](rng) for _ in range(CASES)])
