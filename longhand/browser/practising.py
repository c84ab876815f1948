"""Practise: the page keeps the student's moves, and they are played through here to see where they lead."""

from collections.abc import Sequence

from longhand.browser.fields import Json, by_its_box
from longhand.browser.marking import box_for, verdict_of
from longhand.checking.practice import Practice
from longhand.core.errors import InputError
from longhand.documents.blocks import Inline
from longhand.documents.writers.html import fragment, inline
from longhand.documents.writers.linear import plain
from longhand.results import WorkedStep
from longhand.solution import Solution

Move = Sequence[str]
"""One of answer, hint, reveal and skip, and the text of the answer."""


class Exercise:
    def __init__(self, solution: Solution, decimal_comma: bool) -> None:
        self.solution, self.decimal_comma = solution, decimal_comma
        opening = Practice(solution).opening()
        opening.title, opening.decimal_comma = "", decimal_comma
        self.opening = fragment(opening, level=3)
        self._start_again()

    def _start_again(self) -> None:
        self.practice = Practice(self.solution)
        self.moves: list[Move] = []
        self.done: list[Json] = []
        self.talk: list[Json] = []
        """The hints and feedback on the question being asked."""
        self.spoken = ""

    def after(self, moves: Sequence[Move]) -> Json:
        """Usually `moves` are those made already and one more. One that cannot be read is left out of the reply's."""
        if list(moves[: len(self.moves)]) != self.moves:
            self._start_again()
        fault = None
        for move in moves[len(self.moves) :]:
            try:
                if question := self.practice.question:
                    self._make(move, question)
                    self.moves.append(move)
            except InputError as error:
                fault = {"field": "practice", "message": by_its_box(error, question.symbol if question else "")}
        practice, asked = self.practice, self._question()
        lead_on = f"Next: {asked['name']}." if asked and not self.talk else "" if asked else practice.summary()
        return {
            "opening": self.opening,
            "moves": self.moves,
            "done": self.done,
            "talk": self.talk,
            "question": asked,
            "summary": practice.summary(),
            "spoken": f"{self.spoken} {lead_on}".strip(),
            "fault": fault,
        }

    def _question(self) -> Json | None:
        step = self.practice.question
        if step is None:
            return None
        box = box_for(self.solution.exact.steps[step.key].quantity, self.solution)
        return box | {"number": self.practice.number, "total": self.practice.total}

    def _make(self, move: Move, question: WorkedStep) -> None:
        kind, typed = move
        if kind == "hint":
            self._say(self.practice.hint(), False)
        elif kind == "answer":
            judgement = self.practice.answer(typed)
            if judgement.is_error:
                self._say([f"{judgement.typed}: ", *judgement.runs], True)
            else:
                self._finish(self._worked(question), judgement.message, verdict_of(judgement, self.decimal_comma))
        elif kind == "reveal":
            self._finish(self._worked(self.practice.reveal()), question.to_text(depth="working"))
        else:
            self.practice.skip()
            self._finish(f'<p class="hint">{inline([f"{question.name}: skipped."])}</p>', "Skipped.")

    def _worked(self, step: WorkedStep) -> str:
        return fragment(step.document(depth="working", decimal_comma=self.decimal_comma))

    def _say(self, runs: Inline, is_error: bool) -> None:
        """Hints add up, but only the latest wrong answer is kept in view."""
        remark = {"html": inline(runs, self.decimal_comma), "isError": is_error}
        self.talk = [each for each in self.talk if each != remark and not (is_error and each["isError"])] + [remark]
        self.spoken = plain(runs)

    def _finish(self, html: str, spoken: str, verdict: Json | None = None) -> None:
        self.done.append({"html": html, "verdict": verdict})
        self.talk, self.spoken = [], spoken
