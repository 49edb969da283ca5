#!/usr/bin/env python3
"""Compares an output with the answer line by line. Blanks at the end of a line are forgiven."""

import sys
from itertools import zip_longest
from pathlib import Path

BLANKS = b" \t\n\f\r"


def lines(text: bytes) -> list[bytes]:
    text = text.removeprefix(b"\xef\xbb\xbf").rstrip(BLANKS)
    if "case_sensitive" not in sys.argv[4:]:
        text = text.lower()
    return [line.rstrip(BLANKS) for line in text.split(b"\n")]


pairs = zip_longest(lines(Path(sys.argv[2]).read_bytes()), lines(sys.stdin.buffer.read()))
for number, (expected, found) in enumerate(pairs, 1):
    if expected != found:
        Path(sys.argv[3], "judgemessage.txt").write_text(f"first difference on line {number}\n")
        sys.exit(43)
sys.exit(42)
