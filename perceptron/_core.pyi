from perceptron._backends.seam import Pulse, Task
from perceptron._inputs.types import Floats, Integers, Seeds, Signs

def train(
    task: Task, seeds: Seeds, best: Floats, last: Floats, counts: Integers, pulse: Pulse
) -> list[Integers]: ...
def count_mistakes(
    X: Floats,
    y: Signs,
    x0: float,
    sign0: int,
    W: Floats,
    out: Integers,
    pulse: Pulse,
    to_beat: int = ...,
) -> None: ...
def scores(X: Floats, x0: float, w: Floats, out: Floats) -> float: ...
