"""Builds the compiled core. Everything else about the package is in pyproject.toml."""

import os
from glob import glob

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildCore(build_ext):
    """Keeps every product and sum rounded on its own, as Python rounds them."""

    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            ext.extra_compile_args = ["/O2", "/fp:precise"]
        else:
            ext.extra_compile_args = ["-O3", "-fno-fast-math", "-ffp-contract=off"]
            # The core spells out its own vectors, and the compiler's guesses at more only slow it.
            ext.extra_compile_args.append("-fno-tree-slp-vectorize")
        super().build_extension(ext)


# Without a compiler the install goes on, with the python backend alone.
optional = not os.environ.get("PERCEPTRON_REQUIRE_CORE")
core = Extension(
    "perceptron._backends._core",
    sources=["perceptron/_backends/core/_core.pyx"],
    depends=[*glob("perceptron/_backends/core/*.pxi"), "perceptron/_backends/core/hints.h"],
    optional=optional,
)

setup(
    ext_modules=[core],
    cmdclass={"build_ext": BuildCore},
    options={"build_ext": {"force": True}},  # a stale build/ must not hide a broken build
)
