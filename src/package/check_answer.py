#!/usr/bin/env python3
"""Checks that an answer file is text as the format wants it: UTF-8, with LF after every line."""

import sys

try:
    text = sys.stdin.buffer.read().decode()
except UnicodeDecodeError:
    sys.exit(43)
is_tidy = not text.startswith("\ufeff") and "\r" not in text and text[-1:] in ("", "\n")
sys.exit(42 if is_tidy else 43)
