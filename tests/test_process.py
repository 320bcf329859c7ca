"""What takes a process of its own to see: Ctrl-C, imports, a missing core, terminals."""

import os
import signal
import sys
import time

import pytest
from examples import XOR

import perceptron as pc

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")
WITHOUT = "import sys; sys.modules[{!r}] = None; import perceptron as pc\n"


@posix
@pytest.mark.parametrize(
    "call",
    [
        "pc.pla(X, y, max_updates=10**12)",
        "pc.pocket(X * 5000, y * 5000, max_updates=10**12)",
        "pc.repeat(pc.pla, X, y, order='random', seeds=8, max_updates=10**12)",
        "while True: pc.least_squares(X * 50_000, y * 50_000)",
    ],
)
def test_ctrl_c(backend, python, call):
    process = python("-uc", f"import perceptron as pc; X, y = {XOR}; print('ready')\n{call}")
    assert process.stdout.readline() == "ready\n"
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in process.communicate(timeout=20)[1]


@posix
def test_the_command_ends_quietly_on_ctrl_c(backend, python, write):
    write("0 0 -1\n0 1 1\n1 0 1\n1 1 -1\n")
    process = python("-m", "perceptron", "train", "data.txt", "--max-updates", str(10**12))
    assert "4 rows" in process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=20)[1], process.returncode) == ("", 130)


@posix
def test_python_can_exit_after_ctrl_c_in_least_squares(python):
    script = (
        "import numpy as np, perceptron as pc\n"
        "X = np.random.default_rng(0).random((3000, 1000)); print('ready')\n"
        "try:\n while True: pc.least_squares(X, X[:, 0] > 0.5)\n"
        "except KeyboardInterrupt: print('caught')"
    )
    process = python("-uc", script)
    assert process.stdout.readline() == "ready\n"
    time.sleep(0.2)
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60), process.returncode) == (("caught\n", ""), 0)


@posix
def test_the_command_ends_quietly_on_a_closed_pipe(backend, python, write):
    write("0 0 -1\n0 1 1\n1 0 1\n1 1 -1\n")
    process = python("-m", "perceptron", "train", "data.txt", "--steps", "--max-updates", "9000")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait(20)) == ("", 141)


def test_numpy_is_the_only_import_at_start_up(python):
    script = "import sys, numpy; old = set(sys.modules); import perceptron.cli\n"
    out, _ = python("-c", script + "print(*set(sys.modules) - old)").communicate()
    packages = {name.split(".")[0] for name in out.split() if "cython" not in name}
    assert packages - sys.stdlib_module_names - {"numpy"} == {"perceptron"}


def test_without_the_core(python, monkeypatch):
    monkeypatch.delenv("PERCEPTRON_BACKEND")
    script = WITHOUT.format("perceptron._backends._core") + (
        "print(pc.pla([[1]], [1]).backend)\n"
        "print(pc.pla([[1]], [1]).backend)\n"
        "pc.pla([[1]], [1], backend='cython')"
    )
    out, err = python("-W", "always", "-c", script).communicate()
    assert out.split() == ["python", "python"] and err.count("slow python backend") == 1
    assert "ImportError: the compiled core is not built: install a C compiler" in err


@pytest.mark.parametrize(
    ("package", "module", "extra"),
    [("matplotlib", "plot", ".[plot]"), ("sklearn", "estimator", ".[sklearn]")],
)
def test_a_missing_extra_says_how_to_install_it(python, package, module, extra):
    assert extra in python("-c", WITHOUT.format(package) + f"pc.{module}").communicate()[1]


def test_choosing_a_backend(monkeypatch):
    monkeypatch.setenv("PERCEPTRON_BACKEND", "python")
    assert pc.pocket(*XOR).backend == "python"
    assert pc.pocket(*XOR, backend="cython").backend == "cython"
    monkeypatch.setenv("PERCEPTRON_BACKEND", "fast")
    with pytest.raises(ValueError, match=r"PERCEPTRON_BACKEND.*'fast'"):
        pc.pocket(*XOR)
    monkeypatch.delenv("PERCEPTRON_BACKEND")
    assert pc.pocket(*XOR).backend == "cython"


@pytest.mark.parametrize(
    ("terminal", "notebook", "progress", "slow", "drawn"),
    [
        (True, False, None, True, True),
        (False, True, None, True, True),
        (False, False, None, True, False),
        (True, False, None, False, False),
        (True, False, False, True, False),
        (False, False, True, False, True),
    ],
)
def test_the_progress_bar(backend, capsys, monkeypatch, terminal, notebook, progress, slow, drawn):
    clock = iter(range(0, 10**9, 2))
    monkeypatch.setattr("perceptron._backends.feedback.monotonic", lambda: next(clock) * slow)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    if notebook:
        monkeypatch.setitem(sys.modules, "ipykernel", None)
    pc.repeat(pc.pocket, *XOR, seeds=40, max_updates=5, workers=2, progress=progress)
    assert ("/40" in capsys.readouterr().err) == drawn
