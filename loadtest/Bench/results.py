"""How rounds become a row of the table."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum


class Verdict(str, Enum):
    MET = "met"
    MISSED = "MISSED"
    # Too few rounds did the whole work.
    VOID = "NO FIGURE"
    ERROR = "ERROR"
    # There is a figure, but no target applies to it.
    UNJUDGED = "-"

    @staticmethod
    def of(is_met: bool) -> "Verdict":
        return Verdict.MET if is_met else Verdict.MISSED


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    figure: str = "-"
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Round:
    figures: dict[str, float]
    # With any, the round is left out.
    faults: list[str]


class Medians(dict[str, float]):
    """Of each figure, over rounds."""

    def __init__(self, rounds: Sequence[Round]):
        super().__init__({key: statistics.median(one.figures[key] for one in rounds) for key in rounds[0].figures})


def conclude(rounds: Sequence[Round], judge: Callable[[Medians], Result]) -> Result:
    """Judges the medians of the sound rounds, if those are most of them. A round's first figure is its headline."""

    def headline(one: Round) -> str:
        return f"{next(iter(one.figures.values())):.4g}"

    sound = [one for one in rounds if not one.faults]
    left_out = [f"left out a round of {headline(one)}: {', '.join(one.faults)}" for one in rounds if one.faults]
    if 2 * len(sound) <= len(rounds):
        return Result(Verdict.VOID, notes=left_out)
    result = judge(Medians(sound))
    spread = ["rounds: " + ", ".join(map(headline, sound))] if len(sound) > 1 else []
    return Result(result.verdict, result.figure, result.notes + spread + left_out)
