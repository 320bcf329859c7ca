from perceptron._backends.compiled import Judging
from perceptron._backends.seam import Examples, Outcomes, Task
from perceptron._backends.threads import Pulse
from perceptron._inputs.options import ORDERS as ORDERS
from perceptron._inputs.sparse import Table
from perceptron._inputs.types import Floats, Integers

def train(task: Task, outcomes: Outcomes, runs: slice, judging: Judging, pulse: Pulse) -> None: ...
def count_mistakes(examples: Examples, W: Floats, out: Integers, pulse: Pulse) -> None: ...
def scores(X: Table, x0: float, w: Floats, part: slice, signs_only: bool, out: Floats) -> float: ...
