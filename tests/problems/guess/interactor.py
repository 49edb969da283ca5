import sys
from pathlib import Path

secret: int = int(Path(sys.argv[1]).read_text())
for _ in range(10):
    try:
        guess: int = int(input())
    except (EOFError, ValueError):
        break
    print("yes" if guess == secret else "more" if guess < secret else "less", flush=True)
    if guess == secret:
        # Nothing may follow the right guess.
        sys.exit(1 if sys.stdin.buffer.read().strip() else 0)
sys.exit(1)
