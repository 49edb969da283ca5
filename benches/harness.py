"""Builds programs, and times them in turns as whole processes."""
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "target" / "bench"
KOKODAKH = str(HERE.parent / "target" / "release" / "kokodakh")


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall * 1e3:.1f} | {self.cpu * 1e3:.0f} | {self.megabytes:.1f}"


def prepare() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=HERE.parent, check=True)
    WORK.mkdir(exist_ok=True)
    build(HERE / "measure.cpp")


def build(source: Path, *flags: str) -> str:
    program = WORK / (source.stem + "".join(flags))
    newest = max(path.stat().st_mtime for path in source.parent.iterdir() if path.suffix in (".cpp", ".h"))
    if not program.exists() or program.stat().st_mtime < newest:
        subprocess.run(["g++", "-std=c++17", "-O3", "-march=native", *flags, source, "-o", program], check=True)
    return str(program)


def output(command: Sequence[str], source: Path) -> bytes:
    with source.open("rb") as stdin:
        return subprocess.run(command, stdin=stdin, stdout=subprocess.PIPE, check=True).stdout


def once(command: Sequence[str], source: Path, piped: bool = False) -> Cost:
    with source.open("rb") as file:
        feeder = subprocess.Popen(["cat"], stdin=file, stdout=subprocess.PIPE) if piped else None
        stdin = feeder.stdout if feeder else file
        run = subprocess.run(
            [WORK / "measure", *command], stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        if feeder:
            feeder.communicate()
    wall, cpu, kilobytes = map(float, run.stderr.split()[-3:])
    return Cost(wall, cpu, kilobytes / 1e3)


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(median(c.wall for c in costs), median(c.cpu for c in costs), median(c.megabytes for c in costs))


def race(ours: Sequence[str], theirs: Sequence[str], source: Path, rounds: int, piped: bool = False) -> tuple[float, Cost, Cost]:
    """The median of their wall time over ours, and the median costs of each."""
    pairs = [(once(ours, source, piped), once(theirs, source, piped)) for _ in range(rounds)]
    ratio = median(other.wall / own.wall for own, other in pairs)
    return ratio, typical([own for own, _ in pairs]), typical([other for _, other in pairs])


def heading(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n| --- |" + " ---: |" * (len(columns) - 1), flush=True)
