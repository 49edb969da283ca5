#!/usr/bin/env python3
"""Checks that an answer file is the one that was judged with, by the checksums beside this script.

An answer to an input that was added later only has to be tidy text.
"""

import sys
import zlib
from pathlib import Path

lines = Path(__file__).with_name("checksums.txt").read_text().splitlines()
known = [[int(word, 16) for word in line.split()] for line in lines]
input_checksum = zlib.crc32(Path(sys.argv[1]).read_bytes())
answer = sys.stdin.buffer.read()
expected = [of_answer for of_input, of_answer in known if of_input == input_checksum]
is_tidy = b"\r" not in answer and answer[-1:] in (b"", b"\n")
is_right = zlib.crc32(answer) in expected if expected else is_tidy
sys.exit(42 if is_right else 43)
