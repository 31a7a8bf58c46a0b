"""The Skywalker game engine: edit a scene with its tools, play it, look at it, and sweep it.

    with skywalker.Engine("my_game", "scenes/main.sky.json") as engine:
        engine.sim_control("step", ticks=60)
        engine.viewport_capture().save("after.png")
"""

from ._library import LibraryError, version
from .engine import Engine
from .results import Result, SkywalkerError, SkywalkerWarning
from .sweeps import Sweep, sweep

__all__ = [
    "Engine",
    "LibraryError",
    "Result",
    "SkywalkerError",
    "SkywalkerWarning",
    "Sweep",
    "sweep",
    "version",
]
