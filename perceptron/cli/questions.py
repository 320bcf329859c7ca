"""The six questions of the homework, and the multiple-choice letter that an answer gets."""

from bisect import bisect_right
from typing import Any, NamedTuple

from perceptron.cli.outputs import Statistics

EDGES = {"updates": (10.5, 30.5, 50.5, 200.5), "test error": (0.2, 0.4, 0.6, 0.8)}


class Question(NamedTuple):
    number: int
    experiment: str
    measure: str
    letters: str  # the choices, from the lowest range to the highest


QUESTIONS = [
    Question(15, "PLA, cycle", "updates", "CEDBA"),
    Question(16, "PLA, random cycle", "updates", "EBDCA"),
    Question(17, "PLA, random cycle, eta 0.5", "updates", "BDCAE"),
    Question(18, "pocket, 50 updates", "test error", "BECAD"),
    Question(19, "PLA's last weights, 50 updates", "test error", "AECDB"),
    Question(20, "pocket, 100 updates", "test error", "ABECD"),
]


class Answer(NamedTuple):
    question: Question
    result: Statistics
    is_on_the_courses_data: bool

    def letter(self) -> str | None:
        if not self.is_on_the_courses_data:
            return None
        return self.question.letters[bisect_right(EDGES[self.question.measure], self.result.mean)]

    def facts(self) -> dict[str, Any]:
        """For JSON."""
        return {
            "number": self.question.number,
            "experiment": self.question.experiment,
            "measure": self.question.measure,
            "value": self.result.mean,
            "standard_error": self.result.standard_error,
            "choice": self.letter(),
        }

    def cells(self) -> list[str]:
        """For the table."""
        question = self.question
        result = self.result.plus_minus(digits=2 if question.measure == "updates" else 3)
        letter = self.letter() or ""
        return [str(question.number), question.experiment, question.measure, result, letter]
