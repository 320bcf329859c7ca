"""Finds the conventions and slips that give a number of updates."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from perceptron import training
from perceptron._backends.task import Examples
from perceptron._explain import conventions, data, endings, words
from perceptron._explain.conventions import CONVENTIONS, ZERO_SCORES, Convention
from perceptron._explain.explanation import Explanation, Keywords
from perceptron._words import counted
from perceptron.results import Run

MOST_ORDERS, FEWEST_ORDERS = 200, 10  # random ones to try


class Cause(NamedTuple):
    """A habit that gives the count."""

    text: str
    options: Keywords | None = None  # None if `pla` has no such habit


class Question(NamedTuple):
    examples: Examples
    updates: int
    features: int  # of X as it was given

    def run(self, **options: Any) -> Run:
        """A run that gives up once it is past the count."""
        budget = {"max_updates": self.updates + 1, "max_visits": data.most_visits(self.examples)}
        return data.run_pla(self.examples, **budget, **options)

    def is_answered_by(self, **options: Any) -> bool:
        run = self.run(**options)
        return run.converged and run.updates == self.updates

    def options(self, **options: Any) -> Keywords:
        if self.examples.x0 != 1:
            options.setdefault("x0", self.examples.x0)
        return options


def explain(examples: Examples, count: int) -> Explanation:
    features = examples.X.shape[1]
    examples = data.without_empty_columns(examples)
    question = Question(examples, count, features)
    usual = data.run_pla(examples, max_visits=data.most_visits(examples))
    fitting = [each for each in CONVENTIONS if question.is_answered_by(**each.options())]
    options = [question.options(**each.options()) for each in fitting]
    updates = counted(count, "update")
    if fitting:
        paragraphs = [
            f"PLA makes {updates} if you {conventions.described(fitting)}:",
            words.call(options[0]),
        ]
        if Convention() not in fitting:
            paragraphs.append(_usual_count(usual))
        return Explanation(valid=True, update=None, options=options, paragraphs=paragraphs)

    paragraphs = [f"No usual convention gives {updates}. {_usual_count(usual)}"]
    if causes := _causes(question):
        paragraphs.append(f"You would get {count:,} if")
        paragraphs += [f"- {cause.text}." for cause in causes]
    else:
        paragraphs[0] += " No common slip gives your count either."
    if usual.converged and count > 0:
        paragraphs.append(_random_orders(question, usual))
    paragraphs.append("A count proves little. To be sure, pass the list of your weights instead.")
    options = [cause.options for cause in causes if cause.options is not None]
    return Explanation(valid=None, update=None, options=options, paragraphs=paragraphs)


def _usual_count(usual: Run) -> str:
    if usual.converged:
        return f"With the library's defaults it makes {usual.updates:,}."
    return (
        f"With the library's defaults PLA has not finished after {usual.updates:,} updates, and "
        "longer runs were not tried. Perhaps no line separates this data; then your count is "
        "that of your budget."
    )


def _causes(question: Question) -> list[Cause]:
    """Slips with the default sign(0) if there are any, since more guesses bring more flukes."""
    if question.updates == 0:
        return [Cause(f"you start from zeros and use {endings.STRICT_TEST}")]
    for sign0, as_what in ZERO_SCORES.items():
        chosen = Convention(sign0=sign0).options()
        causes = [*_other_runs(question, chosen), *_miscounts(question, chosen)]
        if causes and chosen:
            aside = f" (counting a zero score {as_what})"
            return [cause._replace(text=cause.text + aside) for cause in causes]
        if causes:
            return causes
    return []


def _other_runs(question: Question, chosen: Keywords) -> Iterator[Cause]:
    examples = question.examples
    if len(examples.y) > 1:
        headless = question._replace(examples=data.some_rows(examples, slice(1, None)))
        if headless.is_answered_by(**chosen):
            yield Cause("the first row is lost as a header (with pandas, pass header=None)")
        short = question._replace(examples=data.some_rows(examples, slice(-1)))
        if short.is_answered_by(**chosen):
            yield Cause("your loop never reaches the last row")

    one_pass = data.run_pla(examples, max_epochs=1, **chosen)
    if one_pass.updates == question.updates:
        text = "you stop after one pass; go round until a whole pass makes no update"
        yield Cause(text, question.options(max_epochs=1, **chosen))

    if question.is_answered_by(start=np.ones(1 + examples.X.shape[1]), **chosen):
        ones = [1.0] * (1 + question.features)
        yield Cause("you start from ones, not zeros", question.options(start=ones, **chosen))

    if examples.x0 != 0 and question.is_answered_by(x0=0.0, **chosen):
        text = "you have no bias, or one that never moves"
        if data.has_constant_column(examples):
            text = "the column of ones in this X is your constant input, as is right"
        yield Cause(text, question.options(x0=0.0, **chosen))

    if question._replace(examples=data.with_ones(examples)).is_answered_by(**chosen):
        yield Cause("X has its column of ones already, and gets a second one")


def _miscounts(question: Question, chosen: Keywords) -> Iterator[Cause]:
    """The run is right, but something else was counted."""
    examples = question.examples
    run = data.run_pla(examples, max_visits=data.most_visits(examples), **chosen)
    if not run.converged:
        return
    rows = len(examples.y)
    passes = int(np.ceil(run.visits / rows))  # the last has no update
    if question.updates == run.updates + 1:
        yield Cause("you count the start too, as len(walk) does")
    if question.updates == run.updates - 1:
        yield Cause("you number the updates from 0, and report the last number")
    if question.updates in (run.visits, run.visits - rows, passes * rows):
        yield Cause("you count visits to examples, not updates")
    if question.updates in (passes, passes - 1):
        yield Cause("you count passes over the data, not updates")


def _random_orders(question: Question, usual: Run) -> str:
    examples = question.examples
    X: Any = examples.X
    affordable = 5 * data.most_visits(examples)
    orders = int(np.clip(affordable // usual.visits, FEWEST_ORDERS, MOST_ORDERS))
    budget = max(3 * usual.visits, 10 * affordable // MOST_ORDERS)
    options: Keywords = {"order": "random-cycle", "x0": examples.x0, "max_visits": budget}
    runs = training.repeat(training.pla, X, examples.y, seeds=orders, progress=False, **options)
    fewest, most = runs.updates.min(), runs.updates.max()
    found = f"{orders} random orders took from {fewest:,} to {most:,} updates"
    if not runs.converged.all():
        return f"A random order may give it: {found}, and some had not finished by then."
    if fewest <= question.updates <= most:
        return f"A random order could give it: {found}."
    return f"A random order is unlikely to give it: {found}."
