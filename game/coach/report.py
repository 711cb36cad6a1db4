"""A review in words, and as a chart."""

from collections.abc import Sequence
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from freecell.engine.packing import pack
from freecell.solver import Verdict, reason_for
from game.text import local, words
from game.train import drills

from . import viewer
from .analysis import Analysis, Assessment
from .faults import Fault, faults_in, worst
from .steps import Course
from .viewer import Note

_GRID = 10  # the chart's height is a multiple of this many moves


def context(analysis: Analysis, step: str, deal: int | None) -> dict[str, object]:
    """For `coach/_findings.html` and the viewer, at the step asked for, or else the worst.
    If the game had a `deal`, each move that lost it leads to its drill."""
    assessments = analysis.assessments()
    faults, is_complete = list(faults_in(analysis, assessments)), analysis.is_complete
    notes = [_note(assessment, is_complete) for assessment in assessments]
    for fault in faults:
        position, line = analysis.course.steps[fault.step].before, assessments[fault.step].line
        reason = reason_for(position, line) if fault.better in line[:1] else None
        notes[fault.step] |= {
            "fault": fault.kind,
            "judgement": _judgement(fault, analysis.course),
            # Translators: %(move)s is a whole sentence, such as "Move the 5 of hearts home."
            "advice": _("Better: %(move)s") % {"move": words.describe_move(position, fault.better)},
            "reason": words.describe_reason(reason),
            "better": viewer.mark(position, fault.better),
            "drill": drills.url(deal, pack(position)) if deal and fault.cost is None else "",
        }
    opening = found.step if (found := worst(faults)) else 0
    at = viewer.frame_number(analysis.course, step, opening)
    return {
        "opening": opening,
        "step": str(at + 1) if step else "",
        "analysis": analysis,
        "is_complete": is_complete,
        "at": at,
        "notes": notes,
        "note": notes[at],
        "moments": [
            {"step": fault.step, "label": viewer.step_label(analysis.course, fault.step)}
            | notes[fault.step]
            for fault in faults
        ],
        "undecided": any(assessment.verdict is Verdict.UNKNOWN for assessment in assessments),
        "hopeless": assessments[0].verdict is Verdict.LOST,
        "chart": _chart(assessments, faults),
    }


@local.per_language
def shortest_win(moves: int) -> str:
    return ngettext(
        "Shortest win found: %(moves)s move.", "Shortest win found: %(moves)s moves.", moves
    ) % {"moves": moves}


def _note(assessment: Assessment, is_complete: bool) -> Note:
    if assessment.verdict is Verdict.LOST:
        return {"standing": words.say("cannotWin")}
    if assessment.verdict is Verdict.UNKNOWN:
        return {"standing": words.say("undecided")} if is_complete else {}
    return {"standing": shortest_win(assessment.distance)} if assessment.distance else {}


def _judgement(fault: Fault, course: Course) -> str:
    if fault.cost is None and course.is_taken_back(fault.step):
        return _("This move would have lost the game, but it was taken back.")
    if fault.cost is None:
        return _("This move lost the game.")
    return ngettext(
        "This cost about %(moves)s move.", "This cost about %(moves)s moves.", fault.cost
    ) % {"moves": fault.cost}


def _chart(assessments: Sequence[Assessment], faults: Sequence[Fault]) -> dict[str, object]:
    """In units of a step across and a move down. Where nothing is known there is a gap."""
    width = max(len(assessments) - 1, 1)
    height = (max(assessment.distance for assessment in assessments) // _GRID + 1) * _GRID
    lines, losses = [], []
    for verdict, group in groupby(range(len(assessments)), key=lambda x: assessments[x].verdict):
        run = list(group)
        if verdict is Verdict.WINNABLE:
            points = " ".join(f"{x},{height - assessments[x].distance}" for x in run)
            lines.append({"points": points, "first": run[0], "last": run[-1]})
        elif verdict is Verdict.LOST:
            left, right = max(run[0] - 1, 0), min(run[-1] + 1, width)
            losses.append({"x": left, "width": right - left})
    dots = [
        {"x": fault.step, "y": height - assessments[fault.step].distance, "kind": fault.kind}
        for fault in faults
    ]
    return {"width": width, "height": height, "lines": lines, "losses": losses, "dots": dots}
