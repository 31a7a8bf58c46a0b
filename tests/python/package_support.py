"""Lets a test import python/skywalker with this build's library. Import it before the package."""

import os
import platform
import sys
import unittest
from pathlib import Path

from support import BUILD, CC, CFLAGS, SOURCE, run

os.environ["SKYWALKER_LIBRARY"] = str(BUILD / "lib/libskywalker.so")
os.environ["PYTHONPATH"] = str(SOURCE / "python")
sys.path.insert(0, os.environ["PYTHONPATH"])


def python_environment() -> dict[str, str]:
    """A sanitized library needs its runtime loaded first. Python itself leaks, so leaks are let be."""
    if not any(flag.startswith("-fsanitize") for flag in CFLAGS):
        return dict(os.environ)
    names = (f"libclang_rt.asan-{platform.machine()}.so", "libasan.so")
    paths = (Path(run(CC, f"-print-file-name={name}").stdout.strip()) for name in names)
    runtime = next(path for path in paths if path.is_absolute())
    return {**os.environ, "LD_PRELOAD": str(runtime), "ASAN_OPTIONS": "detect_leaks=0"}


def python_with(module: str) -> str:
    """Debian's packages are for Debian's Python, which need not be the first on the path."""
    probe = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec({module!r}))"
    for python in (sys.executable, "/usr/bin/python3"):
        if Path(python).exists() and run(python, "-c", probe).returncode == 0:
            return python
    raise unittest.SkipTest(f"no Python here has the module {module}")


def restart_in(python: str = sys.executable) -> None:
    """Starts this test program again, unless it runs in a Python that can load the library."""
    if os.environ.pop("SKY_RESTARTED", None):
        for name in ("LD_PRELOAD", "ASAN_OPTIONS"):  # the programs that it starts have their own runtime
            os.environ.pop(name, None)
    elif python != sys.executable or python_environment() != dict(os.environ):
        os.execve(python, [python, *sys.orig_argv[1:]], {**python_environment(), "SKY_RESTARTED": "1"})
