"""Checks a student's figures by replaying the recipe: by every route, every rounding habit and every named mistake."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from longhand.checking.expected import MistakenValue, honest_range, mistaken_values
from longhand.checking.feedback import Feedback, Judgement
from longhand.checking.findings import Finding
from longhand.checking.messages import message
from longhand.checking.naming import Answer, readings_of
from longhand.checking.ordering import blame, judge
from longhand.checking.replay import Replay
from longhand.core import limits
from longhand.core.errors import InputError
from longhand.core.sheet import Text, text
from longhand.data.typed import as_typed, parse_pairs
from longhand.documents.blocks import Inline

if TYPE_CHECKING:
    from longhand.solution import Solution

__all__ = ["Feedback", "Judgement", "MistakenValue", "check", "honest_range", "mistaken_values"]


def check(
    solution: "Solution",
    answers: str | Mapping[str, object] | Iterable[tuple[str, object]],
    more: Mapping[str, object],
    reveal: bool = False,
) -> Feedback:
    pairs = (
        parse_pairs(answers, "check")
        if isinstance(answers, str)
        else answers.items()
        if isinstance(answers, Mapping)
        else answers
    )
    typed = [(str(name), as_typed(value, str(name), "check")) for name, value in (*pairs, *more.items())]
    typed = [(name, value) for name, value in typed if value.text]
    if not typed:
        raise InputError('There are no figures to check. Give them as name=value, such as "b=-0.02 a=79.77".', "check")
    limits.require_within(len(typed), limits.FIGURES, "figures to check", "Give a column as one list.", "check")
    replay = Replay(solution.exact.working, len(solution.problem.rows))
    with np.errstate(all="ignore"):
        first = [next(readings_of(name, value, solution)) for name, value in typed]
        chosen, findings = _least_blamed(first, replay, solution)
    shown = {finding.figure.quantity.key for finding in findings}

    def explain(judgement: Judgement) -> Inline:
        worst = judgement.worst
        with np.errstate(all="ignore"):
            sentences = message(worst, replay, solution.problem.rows, shown)
        if len(judgement.findings) > 1 and worst.verdict != "correct":
            sentences.insert(0, text("For {part}:", part=worst.figure.quantity))
        if reveal and worst.verdict != "correct" and worst.figure.quantity.shape != "column":
            sentences += _answer(worst, solution)
        runs = [solution.exact_sentences.inline(sentence) for sentence in (*sentences, *judgement.notes)]
        return [run for place, each in enumerate(runs) for run in ([" "] * bool(place) + each)]

    judgements = []
    by_figure = {finding.figure: (turn, finding) for turn, finding in enumerate(findings)}
    for usual, answer in zip(first, chosen, strict=True):
        turns, own = zip(*(by_figure[figure] for figure in answer.figures), strict=True)
        key = (usual if answer is usual or solution.names.is_own(answer.name) else answer).quantity.key
        if key != answer.name and answer.name in solution.names.aliases:
            key = answer.name
        judgement = Judgement(key, answer.quantity, answer.typed.text, own, explain)
        if answer is not usual:
            note = "By {name} your book means what is {symbol} here."
            judgement.notes.append(text(note, name=answer.name, symbol=answer.quantity))
        if answer.quantity.shape == "other" and re.search(r"(?i)accept.*(h_?[0₀o]|null)|^accept$", answer.typed.text):
            judgement.notes.append(text("Say “do not reject”: a test can never show that $H_0$ is true."))
        judgements.append((max(turns), judgement))
    return Feedback(solution, [judgement for _, judgement in sorted(judgements, key=lambda each: each[0])], reveal)


def _answer(finding: Finding, solution: "Solution") -> list[Text]:
    quantity = finding.figure.quantity
    return [text("The answer is {q:value}.", q=quantity)] if solution.exact.knows(quantity) else []


def _least_blamed(answers: list[Answer], replay: Replay, solution: "Solution") -> tuple[list[Answer], list[Finding]]:
    """Books differ on what a, b, SSR and SS_total mean. A figure that is wrong as ours may be right as theirs."""

    def judged(answers: list[Answer]) -> list[Finding]:
        figures = [figure for answer in answers for figure in answer.figures]
        return judge(replay, solution.problem, figures, list(solution.exact.steps))

    def others(answer: Answer) -> list[Answer]:
        return [] if answer.name == answer.quantity.key else list(readings_of(answer.name, answer.typed, solution))[1:]

    def is_right(answer: Answer) -> bool:
        return all(figure.is_true_of(replay.true(figure.quantity)) for figure in answer.figures)

    def could_mean(answer: Answer) -> bool:
        """One or two digits could match another quantity by chance."""
        figure = answer.figures[0]
        exactly = bool(np.allclose(figure.value, replay.true(figure.quantity)[0], 1e-9, 0)) and not figure.is_zero
        return figure.significant >= 3 or exactly or swapped > 1 or not solution.names.is_own(answer.name)

    rivals = {place: others(answer) for place, answer in enumerate(answers) if not is_right(answer)}
    right = {place: other for place, each in rivals.items() for other in reversed(each) if is_right(other)}
    swapped = len(right)
    chosen = [
        right[place] if place in right and could_mean(right[place]) else answer for place, answer in enumerate(answers)
    ]
    findings = judged(chosen)
    for place, each in rivals.items():
        failed = {finding.figure for finding in findings if finding.is_error}
        for other in each if chosen[place] is answers[place] and failed & {*answers[place].figures} else ():
            if _distance(other, replay) < min(0.25, _distance(answers[place], replay) / 2) and could_mean(other):
                trial = [*chosen[:place], other, *chosen[place + 1 :]]
                found = judged(trial)
                if blame(found) < blame(findings) or not solution.names.is_own(other.name):
                    chosen, findings = trial, found
                    break
    return chosen, findings


def _distance(answer: Answer, replay: Replay) -> float:
    figure = answer.figures[0]
    true = replay.true(figure.quantity)[0]
    return float(np.nan_to_num(np.abs(figure.value - true) / (np.abs(figure.value) + np.abs(true))).max())
