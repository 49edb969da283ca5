"""What emitted validators and checkers are made of. Each gets only the definitions that it uses."""

from __future__ import annotations

import json
import math
import re
import sys
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from heapq import merge
from itertools import groupby, islice
from operator import ge, gt, le, lt
from pathlib import Path
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


class Invalid(Exception):
    """The input breaks a rule."""


def reject(message: str) -> NoReturn:
    raise Invalid(message)


class Source:
    """The input, read strictly from left to right."""

    BLANKS = re.compile(r"[ \n]*")
    FORBIDDEN = re.compile(r"[^\S \n]|[\x00-\x09\x0b-\x1f\x7f-\x9f\u200b\u2212\ufeff]")
    PLAIN = bytes([ord("\n"), *range(ord(" "), ord("~") + 1)])
    # Whether any blanks may part two values.
    by_tokens = False

    def __init__(self) -> None:
        self.text = ""
        self.at = 0
        self.at_line_start = True
        # Where the latest batch of numbers starts, and the place from which none is taken.
        self.batch_start: int | None = None
        # PyPy compiles the reading of single tokens, which is then about as quick.
        self.batch_limit = 0 if sys.implementation.name == "pypy" else sys.maxsize

    def decode(self, data: bytes) -> None:
        try:
            self.text = unicodedata.normalize("NFC", data.decode())
        except UnicodeDecodeError:
            reject("the text is not UTF-8")
        odd = self.FORBIDDEN.search(self.text) if data.translate(None, self.PLAIN) else None
        if odd:
            self.at, self.at_line_start = odd.start(), False
            reject(f"the character {odd.group()!r} is not allowed")

    def load(self, data: bytes) -> None:
        self.decode(data)
        if not self.text.endswith("\n") or self.text.isspace():
            reject("the input is empty, or lacks its final newline")

    def is_spelled(self, found: str, word: str) -> bool:
        return found == word

    def has_next(self, text: str) -> bool:
        return self.is_spelled(self.text[self.at : self.at + len(text)], text)

    def next_token_start(self) -> int:
        blanks = self.BLANKS.match(self.text, self.at)
        return blanks.end() if blanks else self.at

    def gap(self, spaced: bool = True, padding: int = 0, wrap: bool = False) -> None:
        """Moves over the blanks before a value."""
        end = self.next_token_start()
        blanks = self.text[self.at : end]
        if blanks != (" " if spaced and not self.at_line_start else ""):
            is_padded = 0 < len(blanks) <= padding and "\n" not in blanks
            is_wrapped = wrap and blanks == "\n" and not self.at_line_start
            if not (is_padded or is_wrapped):
                reject("the spaces or line breaks are not those of the format")
        if end == len(self.text):
            reject("the input ends early")
        self.at = end
        self.at_line_start = False

    def take(self, pattern: re.Pattern[str], what: str) -> str:
        found = pattern.match(self.text, self.at)
        if not found:
            reject(self.missing(what))
        self.at = found.end()
        return found.group()

    def missing(self, what: str) -> str:
        return f"expected {what}"

    def end_line(self) -> None:
        if not self.text.startswith("\n", self.at):
            reject("expected the end of the line")
        self.at += 1
        self.at_line_start = True

    def at_line_end(self) -> bool:
        return self.text.startswith("\n", self.at) or self.at == len(self.text)

    def at_end(self) -> bool:
        return self.next_token_start() == len(self.text)


source = Source()


def read_literal(text: str, spaced: bool = True) -> None:
    source.gap(spaced)
    if not source.has_next(text):
        reject(f"expected {text!r}")
    source.at += len(text)


def read(pattern: re.Pattern[str], name: str, spaced: bool = True, padding: int = 0, wrap: bool = False) -> str:
    source.gap(spaced, padding, wrap)
    return source.take(pattern, f"a value for {name}")


def fitting(value: int, least: int = -(2**63), most: int = 2**63 - 1) -> int:
    if not least <= value <= most:
        reject(f"{value} has too many bits")
    return value


def decimal(text: str, places: int) -> int:
    """A whole number of its last place, so that nothing is rounded."""
    whole, _, fraction = text.partition(".")
    return fitting(int(whole + fraction.ljust(places, "0")))


class Column:
    """How the numbers of a field are written."""

    def __init__(self, pattern: re.Pattern[str], places: int = 0, signed: bool = True, filled: bool = False) -> None:
        self.pattern = pattern
        self.places = places
        self.range = (-(2**63), 2**63 - 1) if signed else (0, 2**64 - 1)
        self.is_json = not places and not filled
        self.known_shapes: set[bytes] = set()
        self.most_digits = 0

    def digits(self, shapes: list[bytes]) -> int | None:
        """No value has more digits than this. It is None if a number is written wrongly."""
        for shape in set(shapes) - self.known_shapes:
            if not self.pattern.match(shape.decode() + " "):
                return None
            self.known_shapes.add(shape)
            self.most_digits = max(self.most_digits, len(shape.partition(b".")[0]) + self.places)
        return self.most_digits

    def values(self, tokens: list[bytes], digits: int) -> list[int]:
        if digits > 15:
            return [decimal(token.decode(), self.places) for token in tokens]
        # A float holds 15 digits, so rounding gives the exact value.
        scale = 10.0**self.places
        return [round(float(token) * scale) for token in tokens]


class Table:
    """Rows of numbers, read many at a time. `gaps` has the blank after each number of a row.

    The shape of a number has 1 for each digit but 0. A pattern takes a number just if it takes
    its shape, and a batch has few different shapes, so that few are matched.
    """

    BATCH_BYTES = 2**16
    # With fewer numbers than this, a batch saves no time.
    FEWEST = 32
    NOT_BLANK = bytes(byte for byte in range(256) if byte not in b" \n")
    TO_SHAPES = bytes.maketrans(b"23456789\n" + bytes(range(128, 256)), b"11111111 " + b"?" * 128)
    TO_COMMAS = bytes.maketrans(b" \n", b",,")

    def __init__(self, columns: list[Column], gaps: bytes) -> None:
        self.columns = columns
        self.gaps = gaps

    def batches(self, rows: int = sys.maxsize) -> Iterator[list[list[int]]]:
        """Yields the columns of each batch.

        It leaves the last row, and all from a batch that looks wrong, to be read token by token.
        """
        spans_lines = b"\n" in self.gaps or source.by_tokens and rows < sys.maxsize
        blanks = (" ", "\n") if spans_lines and source.by_tokens else " "
        while (rows - 1) * len(self.gaps) >= self.FEWEST and source.at < source.batch_limit:
            if not (source.at_line_start or source.text.startswith(blanks, source.at)):
                return
            start = source.at + (not source.at_line_start)
            text, shapes = self.whole_rows(start, rows - 1, spans_lines)
            batch = self.parse(text, shapes) if shapes else None
            if batch is None:
                return
            source.at_line_start = self.gaps.endswith(b"\n")
            source.at = start + len(text) + source.at_line_start
            rows -= len(shapes) // len(self.gaps)
            yield batch

    def whole_rows(self, start: int, most: int, spans_lines: bool) -> tuple[bytes, list[bytes]]:
        """The text of the next rows and the shapes in it, of which there are none if a blank is wrong."""
        size = min(self.BATCH_BYTES, 32 * most * len(self.gaps), len(source.text) - 1 - start)
        ahead = source.text[start : start + size].encode()
        if not spans_lines:
            ahead = ahead.partition(b"\n")[0]
        blanks = ahead.translate(None, self.NOT_BLANK)
        gaps = self.gaps * min(most, len(blanks) // len(self.gaps))
        if not gaps or not (source.by_tokens or blanks.startswith(gaps)):
            return b"", []
        shapes = ahead.translate(self.TO_SHAPES).split(b" ", len(gaps))
        rest = shapes.pop()
        return ahead[: -len(rest) - 1], shapes

    def parse(self, text: bytes, shapes: list[bytes]) -> list[list[int]] | None:
        source.batch_start = source.at
        width = len(self.columns)
        is_json = all(column.is_json for column in self.columns)
        digits = []
        for place, column in enumerate(self.columns):
            most = column.digits(shapes[place::width])
            if most is None:
                return None
            digits.append(most)
        # No other way to turn text into integers is as quick as JSON.
        cells: list[Any] = json.loads(b"[%b]" % text.translate(self.TO_COMMAS)) if is_json else text.split()
        batch = []
        for place, (column, most) in enumerate(zip(self.columns, digits)):
            values = cells[place::width] if is_json else column.values(cells[place::width], most)
            if most > 18:
                fitting(min(values), *column.range)
                fitting(max(values), *column.range)
            batch.append(values)
        return batch


def take_batches(values: list[int], column: Column, items: range, width: int | None = None) -> range:
    """Adds most of a row's values, or of a grid's rows of this width, and gives the items that are left."""
    if len(items) * (width or 1) <= Table.FEWEST or width is not None and not 0 < width <= 1000:
        return items
    known = len(values)
    gaps = b" " * (width - 1) + b"\n" if width else b" "
    for (batch,) in Table([column], gaps).batches(len(items)):
        values += batch
    return items[(len(values) - known) // len(gaps) :]


def least_and_greatest(values: list[int]) -> list[int]:
    return [min(values), max(values)] if values else []


def character_row(text: str, width: int) -> list[int]:
    if len(text) != width:
        reject(f"expected {width} characters, found {len(text)}")
    return list(text.encode())


def read_text(terminator: str, spaced: bool = True, padding: int = 0, wrap: bool = False) -> str:
    source.gap(spaced, padding, wrap)
    line = source.text[source.at : source.text.index("\n", source.at)].rstrip(" ")
    end = line.find(terminator, 1)
    text = line if end < 0 else line[:end].rstrip(" ")
    source.at += len(text)
    return text


def spells(token: str, word: str) -> bool:
    """Whether the token is the word, perhaps with a sign or zeros before it."""
    are_numbers = all(re.fullmatch(r"[+-]?[0-9]{1,100}", text) for text in (token, word))
    return source.is_spelled(token, word) or (are_numbers and token[0] in "0+-" and int(token) == int(word))


def take_mark(mark: str, alone: bool = False, spaced: bool = True, padding: int = 0, wrap: bool = False) -> bool:
    """Moves past an end mark, if that comes next."""
    words = mark.split(" ")
    ahead = re.compile(r"[ \n]*" + " +".join([r"([^ \n]+)"] * len(words)) + (r" *\n" if alone else ""))
    found = ahead.match(source.text, source.at)
    if not found or not all(spells(token, word) for token, word in zip(found.groups(), words)):
        return False
    if not all(map(source.is_spelled, found.groups(), words)):
        reject(f"the end mark is written {mark!r}")
    for word in words:
        source.gap(spaced, padding, wrap)
        source.at += len(word)
    return True


def take_blank_line() -> bool:
    is_blank = source.text.startswith("\n", source.at)
    source.at += is_blank
    return is_blank


def count(number: int) -> range:
    if number < 0:
        reject("a count is negative")
    return range(min(number, sys.maxsize))


def counters(first: int, last: int) -> range:
    if last - first >= 200_000_000:
        sys.exit("a fold takes more than the limit of 200000000 steps")
    return range(first, last + 1)


def big(text: str) -> int:
    """By halves, since `int` takes quadratic time."""
    if len(text) <= 2000:
        return int(text)
    if text.startswith("-"):
        return -big(text[1:])
    half = len(text) // 2
    return int(big(text[:-half]) * 10**half + big(text[-half:]))


def at(values: Sequence[T], position: int) -> T:
    if not 0 <= position < len(values):
        reject("an index is out of range")
    return values[position]


def cell(values: Sequence[T], width: int, row: int, column: int) -> T:
    return at(values, row * width + column if 0 <= column < width else -1)


def divide(a: int, b: int) -> int:
    """Rounds towards zero."""
    if b == 0:
        reject("a division by zero")
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def remainder(a: int, b: int) -> int:
    return a - b * divide(a, b)


def power(base: int, exponent: int) -> int:
    if not 0 <= exponent < 2**32 or (abs(base) > 1 and base.bit_length() * exponent > 2**22):
        reject("a power is out of range")
    return int(base**exponent)


def exact(value: int) -> int:
    return fitting(value, -(2**127), 2**127 - 1)


def gcd(a: int, b: int) -> int:
    return math.gcd(a, b)


def is_prime(number: int) -> bool:
    """The test of Miller and Rabin, with witnesses that suffice for 64 bits."""
    witnesses = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if fitting(max(number, 0), 0, 2**64 - 1) < 2 or any(number % prime == 0 for prime in witnesses):
        return number in witnesses
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in witnesses[: 4 if number < 3215031751 else 12]:
        value = pow(witness, (number - 1) >> twos, number)
        if value != 1 and all(pow(value, 1 << step, number) != number - 1 for step in range(twos)):
            return False
    return True


def extreme(pick: Callable[[list[int]], int], values: Iterable[int]) -> int:
    listed = list(values)
    return pick(listed) if listed else reject("the least or the greatest of nothing")


def once(work: Callable[[], T]) -> Callable[[], T]:
    return cache(work)


class Excused(Exception):
    """A rule looks at a value that is not there, and so asks nothing."""


class Keyword(Excused):
    """A rule takes a keyword for a number."""


def before(values: Sequence[T], position: int) -> T:
    if position < 1:
        raise Excused
    return values[position - 1]


def number(value: int | str) -> int:
    if isinstance(value, str):
        raise Keyword
    return value


def unless_excused(work: Callable[[], int], otherwise: int) -> int:
    try:
        return work()
    except Excused:
        return otherwise


def decided(decisive: bool, left: Callable[[], int], right: Callable[[], int]) -> bool:
    """`or` if `decisive` is true, and else `and`. An excused side leaves the other to decide."""
    try:
        if left() == decisive:
            return decisive
    except Excused as excuse:
        try:
            if right() == decisive:
                return decisive
        except (Excused, Invalid):
            pass
        raise excuse from None
    return bool(right())


def numbers(body: Callable[[T], int], items: Iterable[T]) -> Iterable[int]:
    """The values of a fold's body, without those that are keywords."""
    for item in items:
        try:
            yield body(item)
        except Keyword:
            continue


def quantified(decisive: bool, body: Callable[[T], int], items: Iterable[T]) -> bool:
    """`any` if `decisive` is true, and else `all`, where items may be excused."""
    is_excused = False
    for item in items:
        try:
            if body(item) == decisive:
                return decisive
        except Excused as excuse:
            is_excused |= not isinstance(excuse, Keyword)
    if is_excused:
        raise Excused
    return not decisive


def or_else(first: Callable[[], int], second: Callable[[], int]) -> int:
    try:
        return first()
    except (Excused, Invalid):
        return second()


class FoldIndex:
    """The counters of a fold, by the values of its items.

    Each of the `ways` pairs the positions of items with those of the arguments that they must equal.
    """

    MAX_LENGTH = 10**7

    def __init__(self, ways: list[list[list[int]]], first: int) -> None:
        self.ways = ways
        self.first = self.end = first
        self.buckets: list[dict[Hashable, list[int]]] = [{} for _ in ways]
        # The counters at which an item has no value, so that only the body can tell what follows.
        self.irregular: list[int] = []

    def extend(self, end: int, items: Callable[[int], list[Hashable]]) -> None:
        for counter in range(self.end, end):
            try:
                values = items(counter)
            except (Excused, Invalid):
                self.irregular.append(counter)
                continue
            for way, buckets in zip(self.ways, self.buckets):
                buckets.setdefault(tuple([values[item] for item, _ in way]), []).append(counter)
        self.end = max(self.end, end)

    def candidates(self, arguments: list[Hashable], start: int, end: int) -> Iterable[int]:
        """The counters that may matter, in ascending order and each once."""
        lists = [self.irregular]
        for way, buckets in zip(self.ways, self.buckets):
            lists.append(buckets.get(tuple([arguments[argument] for _, argument in way]), []))
        runs = [map(it.__getitem__, range(bisect_left(it, start), bisect_left(it, end))) for it in lists if it]
        return runs[0] if len(runs) == 1 else (counter for counter, _ in groupby(merge(*runs)))


class Lookup:
    """A fold in a loop. Its body is made of items, which the loop does not change, and arguments.

    For equal arguments it goes on from where it last stopped, and it runs only the counters that
    an index yields. The outcome is that of running the body for every counter.
    """

    MAX_RESULTS = 10**6

    def __init__(self, kind: Callable[[Sequence[int]], int], ways: list[list[list[int]]]) -> None:
        self.kind = kind
        self.ways = ways
        self.is_extreme = kind in (min, max)
        self.decisive = True if kind is any else False if kind is all else None
        self.context: list[Hashable] | None = None
        self.index = FoldIndex(ways, 0)
        # The steps taken so far. The index is made only once they would have paid for it.
        self.steps = 0
        # For a first counter and the arguments: the end so far, the total, and whether an item was excused.
        self.results: dict[Hashable, tuple[int, int | None, bool]] = {}

    def value(
        self,
        context: list[Hashable],
        counters: range,
        body: Callable[[int], int],
        items: Callable[[int], list[Hashable]],
        arguments: list[Callable[[], Hashable]],
    ) -> int:
        if context != self.context:
            self.context, self.index = context, FoldIndex(self.ways, counters.start)
            self.steps, self.results = 0, {}
        values: list[Hashable] = []
        is_keyed = bool(self.ways)
        for argument in arguments:
            try:
                values.append(argument())
            except (Excused, Invalid) as fault:
                values.append((repr(fault),))
                is_keyed = False
        key, end = (counters.start, *values), max(counters.start, counters.stop)
        known = self.results.get(key)
        fresh = (counters.start, None if self.is_extreme else self.kind(()), False)
        start, total, is_excused = known if known and known[0] <= end else fresh
        if start < end and (total is None or total != self.decisive):
            rest: Iterable[int] = range(start, end)
            if is_keyed and self.cover(start, end, items):
                rest = self.candidates(values, start, end)
            total, is_excused = self.run(body, rest, total, is_excused)
            if len(self.results) >= self.MAX_RESULTS:
                self.results.clear()
            self.results[key] = (end, total, is_excused)
        if is_excused and total != self.decisive:
            raise Excused
        return reject("the least or the greatest of nothing") if total is None else total

    def cover(self, start: int, end: int, items: Callable[[int], list[Hashable]]) -> bool:
        """Extends the index to these counters if that pays, and tells whether it now has them."""
        index = self.index
        if start < index.first or end - index.first > index.MAX_LENGTH or end - index.end > self.steps:
            return False
        index.extend(end, items)
        return True

    def candidates(self, arguments: list[Hashable], start: int, end: int) -> Iterable[int]:
        found = self.index.candidates(arguments, start, end)
        if not self.is_extreme:
            return found
        # The skipped counters all give one value, which may be the least or the greatest.
        listed = list(found)
        taken = set(listed)
        return [*listed, *islice((counter for counter in range(start, end) if counter not in taken), 1)]

    def run(
        self, body: Callable[[int], int], counters: Iterable[int], total: int | None, is_excused: bool
    ) -> tuple[int | None, bool]:
        for counter in counters:
            self.steps += 1
            try:
                value = body(counter)
            except Keyword:
                continue
            except Excused:
                if self.decisive is None:
                    raise
                is_excused = True
                continue
            total = value if total is None else self.kind((total, value))
            if total == self.decisive:
                break
        return total, is_excused


def are_distinct(items: Iterable[Hashable]) -> bool:
    listed = list(items)
    return len(set(listed)) == len(listed)


def in_order(values: Iterable[Any], sign: str) -> bool:
    follows = {"<": lt, "<=": le, ">": gt, ">=": ge}[sign]
    listed = list(values)
    return all(map(follows, listed, islice(listed, 1, None)))


def reachable(edges: Iterable[tuple[int, int]], start: int, directed: bool) -> set[int]:
    ways: dict[int, list[int]] = {}
    for u, v in edges:
        ways.setdefault(u, []).append(v)
        if not directed:
            ways.setdefault(v, []).append(u)
    found = {start}
    pending = [start]
    while pending:
        for node in ways.get(pending.pop(), ()):
            if node not in found:
                found.add(node)
                pending.append(node)
    return found


def numbered_edges(starts: list[str], ends: list[str], listed: list[str]) -> list[tuple[int, int]]:
    """The listed names get the first numbers, and the others follow as they come."""
    numbers = {name: at for at, name in enumerate(dict.fromkeys(listed + starts + ends))}
    return [(numbers[u], numbers[v]) for u, v in zip(starts, ends)]


def last_node(edges: list[tuple[int, int]]) -> int:
    return max((max(edge) for edge in edges), default=-1)


def is_simple(edges: list[tuple[int, int]], directed: bool) -> bool:
    keys = edges if directed else [(min(edge), max(edge)) for edge in edges]
    return all(u != v for u, v in edges) and are_distinct(keys)


def is_connected(edges: list[tuple[int, int]], first: int, last: int, directed: bool) -> bool:
    """If it is `directed`, strongly so."""
    both_ways = (edges, [(v, u) for u, v in edges]) if directed else (edges,)
    return all(len(reachable(way, first, directed)) > last - first for way in both_ways)


class Components:
    def __init__(self) -> None:
        self.parents: dict[int, int] = {}

    def root(self, node: int) -> int:
        parents = self.parents
        while node in parents:
            parents[node] = parents.get(parents[node], parents[node])
            node = parents[node]
        return node

    def join(self, u: int, v: int) -> bool:
        """Tells whether the two were apart."""
        a, b = self.root(u), self.root(v)
        if a != b:
            self.parents[a] = b
        return a != b


def is_forest(edges: list[tuple[int, int]]) -> bool:
    components = Components()
    return all(components.join(u, v) for u, v in edges)


def is_bipartite(edges: list[tuple[int, int]]) -> bool:
    sides = Components()
    for u, v in edges:
        sides.join(2 * u, 2 * v + 1)
        sides.join(2 * u + 1, 2 * v)
    return all(sides.root(2 * u) != sides.root(2 * u + 1) for u, _ in edges)


def is_acyclic(edges: list[tuple[int, int]]) -> bool:
    """Peels off the nodes that no edge leads to."""
    incoming = Counter(v for _, v in edges)
    ways: dict[int, list[int]] = {}
    for u, v in edges:
        ways.setdefault(u, []).append(v)
    free = [node for node in ways if not incoming[node]]
    while free:
        for node in ways.get(free.pop(), ()):
            incoming[node] -= 1
            if not incoming[node]:
                free.append(node)
    return not any(incoming.values())


def check_whole(check: Callable[[str | None], None], subtask: str | None) -> None:
    """A batch does not tell which row is at fault, so after a fault the latest one is read again token by token."""
    try:
        check(subtask)
        return
    except Invalid:
        if source.batch_start is None:
            raise
    source.batch_limit = source.batch_start
    source.at, source.at_line_start = 0, True
    check(subtask)


def main(check: Callable[[str | None], None], subtasks: list[str]) -> int:
    arguments = [argument for argument in sys.argv[1:] if argument != "--subtask"]
    by_number = {f"--subtask-{number}": name for number, name in enumerate(subtasks, 1)}
    subtask = by_number.get(arguments[0], arguments[0]) if arguments else None
    if len(arguments) > 1 or subtask not in [None, *subtasks]:
        print(f"the only argument is a subtask, one of {subtasks}", file=sys.stderr)
        return 2
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    try:
        source.load(sys.stdin.buffer.read())
        check_whole(check, subtask)
        if source.at < len(source.text):
            reject("there is more after the end of the input")
    except Invalid as fault:
        line = source.text.count("\n", 0, source.at) + 1
        print(f"line {line}: {fault}", file=sys.stderr)
        return 43
    return 42


def shown(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:60] + "...")


class Tokens(Source):
    """An output, in which any blanks part two values."""

    TRAILING_SPACES = re.compile(r"(?<! ) +\n")
    TOKEN = re.compile(r"[^ \n]*")
    TO_PLAIN_BLANKS = bytes.maketrans(b"\t\v\f\r", b"   \n")
    MOST_EMPTY_LINES = 5_000_000
    by_tokens = True

    def __init__(self, ignore_case: bool, counts_blank_lines: bool) -> None:
        super().__init__()
        self.ignore_case = ignore_case
        self.counts_blank_lines = counts_blank_lines
        # How many lines of this case have had no values.
        self.empty_lines = 0

    def load(self, data: bytes) -> None:
        data = data.removeprefix("\ufeff".encode()).replace(b"\r\n", b"\n")
        self.decode(data.translate(self.TO_PLAIN_BLANKS) + b"\n")
        if " \n" in self.text:
            self.text = self.TRAILING_SPACES.sub("\n", self.text)

    def line(self) -> int:
        """That of the value which is being read, or else of the last one."""
        read_so_far = self.text[: self.at]
        return (read_so_far.rstrip() if self.at_line_start else read_so_far).count("\n") + 1

    def is_spelled(self, found: str, word: str) -> bool:
        return found == word or self.ignore_case and found.encode().lower() == word.encode().lower()

    def gap(self, spaced: bool = True, padding: int = 0, wrap: bool = False) -> None:
        end = self.next_token_start()
        if end == len(self.text):
            reject("the output ends early")
        if not self.at_line_start:
            if not spaced:
                super().gap(spaced, padding, wrap)
            elif end == self.at:
                reject("a space is missing")
        self.at = end
        self.at_line_start = False

    def missing(self, what: str) -> str:
        return f"expected {what}, found {shown(self.TOKEN.findall(self.text, self.at, self.at + 99)[0])}"

    def end_line(self) -> None:
        if self.at_line_start:
            self.empty_lines += 1
            if self.empty_lines > self.MOST_EMPTY_LINES:
                reject("there are too many rows with nothing in them")
            self.at += self.counts_blank_lines and self.text.startswith("\n", self.at)
        elif self.text.startswith(("\n", " "), self.at):
            self.at += 1
        else:
            reject("expected a blank")
        self.at_line_start = True

    def expect(self, frame: str) -> None:
        """Reads words that stand round an answer. The answer may touch one with no blank after it."""
        for word, blank in re.findall(r"(\S+)(\s?)", frame):
            self.gap()
            if not self.has_next(word):
                reject(f"expected {word!r}")
            self.at += len(word)
            if blank:
                self.end_line()
            self.at_line_start = True


def repeats(number: int) -> int:
    """A count of rows or records, unless it is far more than the output could hold."""
    if number > len(source.text) - source.at + Tokens.MOST_EMPTY_LINES:
        reject(f"the output has no room for {number} rows or records")
    return number


def as_listed(token: str, words: list[str]) -> str:
    """The word that the token is in another case, if it is one."""
    if token in words:
        return token
    alike = [word for word in words if word.lower() == token.lower()]
    if len(alike) > 1:
        reject(f"{shown(token)} could be any of {alike}")
    return alike[0] if alike and source.is_spelled(token, alike[0]) else token


class RoundedColumn(Column):
    """Decimals as programs print them: with any number of places, and perhaps an exponent."""

    PARTS = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([+-]?[0-9]+))?")

    def value(self, token: str) -> int:
        """A whole number of the last place, with halves rounded away from zero."""
        found = self.PARTS.fullmatch(token)
        if not found:
            reject(f"expected a number, found {shown(token)}")
        sign, whole, fraction, exponent = found.groups("")
        shift = float(exponent) if exponent else 0
        if not -(2**15) <= shift < 2**15:
            reject(f"the exponent of {shown(token)} is out of range")
        digits = (whole + fraction).lstrip("0")
        kept = len(digits) - len(fraction) + int(shift) + self.places
        if kept < 0 or not digits:
            return 0
        if kept > 20:
            reject(f"{shown(token)} has too many bits")
        value = (int(digits[: kept + 1].ljust(kept + 1, "0")) + 5) // 10
        return fitting(-value if sign == "-" else value, *self.range)

    def values(self, tokens: list[bytes], digits: int) -> list[int]:
        return [self.value(token.decode()) for token in tokens]


class Goal:
    """A value of the answer that is held against the reference's.

    `better` is -1 if less is better, 1 if more is, and 0 if it must be the same.
    """

    def __init__(self, name: str, better: int, places: int, tolerance: float | None) -> None:
        self.name = name
        self.better = better
        self.places = places
        self.tolerance = tolerance

    def are_equal(self, found: Any, right: Any) -> bool:
        if not self.places or self.tolerance is None:
            return bool(found == right)
        return float(abs(found - right)) <= self.tolerance * max(10.0**self.places, float(abs(right)))

    def spell(self, value: int | str) -> str:
        if isinstance(value, str):
            return shown(value)
        if not self.places:
            return str(value).lower()
        whole, fraction = divmod(abs(value), 10**self.places)
        return f"{'-' * (value < 0)}{whole}.{fraction:0{self.places}}".rstrip("0").rstrip(".")


class JuryFault(Exception):
    """The input or the reference is wrong, so there is no verdict."""


class Jury:
    """Holds the output against the reference, case by case."""

    def __init__(
        self,
        *,
        before: str,
        after: str,
        between: str,
        none: str,
        goals: list[Goal],
        ignore_case: bool,
        counts_blank_lines: bool,
    ) -> None:
        self.before, self.after, self.between = before, after, between
        self.none = none
        self.goals = goals
        words = r"[ \n]*" + r"[ \n]+".join(map(re.escape, none.split(" ")))
        flags = re.ASCII | re.IGNORECASE if ignore_case else re.ASCII
        # The words for no solution could also start an answer, so unless expected they must end their line.
        self.expected_none = re.compile(words + r"(?=[ \n])", flags)
        self.lone_none = re.compile(words + r"(?=\n)", flags)
        self.reference = Tokens(ignore_case, counts_blank_lines)
        self.output = Tokens(ignore_case, counts_blank_lines)
        self.case = 0
        # The output's first fault. After it, only the reference is read on.
        self.fault: str | None = None

    def judge(self, read_answer: Callable[[], list[Any]]) -> None:
        """Judges the case that has just been read."""
        self.case += 1
        try:
            right = self.claim(self.reference, read_answer, self.lone_none)
        except Invalid as fault:
            self.blame_reference(fault)
        if self.fault is None:
            try:
                none = self.expected_none if right is None else self.lone_none
                self.compare(self.claim(self.output, read_answer, none), right)
            except Invalid as fault:
                self.blame_output(fault)

    def claim(self, text: Tokens, read_answer: Callable[[], list[Any]], none: re.Pattern[str]) -> list[Any] | None:
        """The values of an answer's goals, or None if it says that there is no solution."""
        if self.between and self.case > 1:
            text.expect(self.between.replace("{case}", str(self.case)))
        if self.before:
            text.expect(self.before.replace("{case}", str(self.case)))
        values = None
        if self.none and none.match(text.text, text.at):
            text.expect(self.none + " ")
        else:
            values = self.measure(text, read_answer)
        if self.after:
            text.expect(self.after.replace("{case}", str(self.case)))
        return values

    def measure(self, text: Tokens, read_answer: Callable[[], list[Any]]) -> list[Any]:
        """A batch does not tell which value is at fault, so after a fault the latest one is read again token by token."""
        global source
        input_text, source = source, text
        start = text.at
        text.batch_start, text.empty_lines = None, 0
        try:
            values = read_answer()
        except Invalid:
            if text.batch_start is None:
                raise
            text.batch_limit = text.batch_start
            text.at, text.at_line_start, text.empty_lines = start, True, 0
            values = read_answer()
        finally:
            source = input_text
        if None in values:
            reject(f"{self.goals[values.index(None)].name} has no value here")
        return values

    def compare(self, claim: list[Any] | None, right: list[Any] | None) -> None:
        if claim is None:
            if right is not None:
                reject(f"the output is {self.none!r}, and the reference has a solution")
            return
        if right is None:
            raise JuryFault(f"case {self.case}: the reference prints {self.none!r}, but the output is valid")
        for goal, found, wanted in zip(self.goals, claim, right):
            if not goal.are_equal(found, wanted):
                message = f"{goal.name} is {goal.spell(found)}, and the reference has {goal.spell(wanted)}"
                if goal.better and goal.better * (found - wanted) > 0:
                    raise JuryFault(f"case {self.case}: a valid output beats the reference: {message}")
                reject(message)

    def blame_reference(self, fault: Invalid) -> NoReturn:
        raise JuryFault(f"the reference's answer breaks the spec: line {self.reference.line()}: {fault}")

    def blame_output(self, fault: Invalid) -> None:
        self.fault = f"line {self.output.line()}: {fault}"

    def on_both(self, step: Callable[[Tokens], None]) -> None:
        try:
            step(self.reference)
        except Invalid as fault:
            self.blame_reference(fault)
        try:
            if self.fault is None:
                step(self.output)
        except Invalid as fault:
            self.blame_output(fault)

    def rule(self, check: Callable[[], None], input_data: bytes, reference: bytes, output: bytes) -> str | None:
        """What is wrong with the output, if anything."""

        def finish(text: Tokens) -> None:
            if not text.at_end():
                text.gap()
                reject("there is more after the last answer")

        self.on_both(lambda text: text.load(output if text is self.output else reference))
        try:
            lines = input_data.replace(b"\r\n", b"\n")
            source.load(lines if lines.endswith(b"\n") else lines + b"\n")
            check()
            if not source.at_end():
                reject("there is more after the end of the input")
        except Invalid as fault:
            line = source.text.count("\n", 0, source.at) + 1
            raise JuryFault(f"the input breaks the spec: line {line}: {fault}") from None
        self.on_both(finish)
        return self.fault

    def main(self, check: Callable[[], None]) -> int:
        if len(sys.argv) < 4:
            print(f"usage: {sys.argv[0]} input answer feedback_dir < output", file=sys.stderr)
            return 2
        input_path, answer_path, feedback = map(Path, sys.argv[1:4])
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        try:
            try:
                fault = self.rule(check, input_path.read_bytes(), answer_path.read_bytes(), sys.stdin.buffer.read())
                status = 42 if fault is None else 43
            except JuryFault as error:
                fault, status = str(error), 2
                print(fault, file=sys.stderr)
            if fault is not None:
                (feedback / "judgemessage.txt").write_text(f"{fault[:1000]}\n", encoding="utf-8")
        except OSError as error:
            print(error, file=sys.stderr)
            return 2
        return status
