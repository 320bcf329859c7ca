from perceptron._backends.compiled import Judging, Sheet
from perceptron._backends.task import Examples, Task
from perceptron._backends.threads import Pulse
from perceptron._inputs import Floats, Integers
from perceptron._inputs.sparse import Table
from perceptron.search import ORDERS as ORDERS

def train(task: Task, sheet: Sheet, runs: slice, judging: Judging, pulse: Pulse) -> None: ...
def count_mistakes(examples: Examples, W: Floats, out: Integers, pulse: Pulse) -> None: ...
def scores(X: Table, x0: float, w: Floats, signs_only: bool, out: Floats) -> float: ...
