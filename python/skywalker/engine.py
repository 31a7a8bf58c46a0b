"""An engine in this process."""

import json
import os
import threading
import weakref
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._library import AnyPath, c_text, library, pass_on_warnings, take_reply
from ._tools import Tools
from .results import Result


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent to the engine, which takes JSON")


def to_json(value: object) -> str:
    return json.dumps(value, allow_nan=False, ensure_ascii=False, default=_plain)


_NATIVE_THIS_ENGINE = 1


def _destroy(handle: int, thread: int) -> None:
    # The collector may run on any thread, and an engine's OpenGL context belongs to one.
    if threading.get_ident() == thread:
        library().sky_engine_destroy(handle)


class Engine(Tools):
    """A scene with its history and its play. Each tool is a method, which raises SkywalkerError if refused.

    Use an engine on the thread that made it. Engines are independent, and work without holding the GIL.

    Args:
        project: The folder that tools and scripts stay inside.
        scene: A file to open, relative to the project. Without one the scene is empty.
        allow_mounts: Folders outside the project that its game.json may mount.
        allow_native: Whether this engine may build and run the C and C++ in the project's native/.
        actor: Whom the history credits with edits.
    """

    def __init__(
        self,
        project: AnyPath = ".",
        scene: AnyPath | None = None,
        *,
        allow_mounts: Iterable[AnyPath] = (),
        allow_native: bool = False,
        actor: str = "python",
    ) -> None:
        if isinstance(allow_mounts, str):
            raise TypeError("allow_mounts is a list of folders, not one text")
        self.project = Path(project).resolve(strict=True)
        self.actor = actor
        if not self.project.is_dir():
            raise NotADirectoryError(f"a project is a folder, and {project} is not; a scene comes second")
        self._address: int = library().sky_engine_create(c_text(self.project))
        if not self._address:
            raise MemoryError
        self._thread = threading.get_ident()
        self._finalizer = weakref.finalize(self, _destroy, self._address, self._thread)
        for folder in allow_mounts:
            take_reply(library().sky_allow_mount(self._handle, c_text(folder)))
        if allow_native:
            take_reply(library().sky_allow_native(self._handle, _NATIVE_THIS_ENGINE))
        if scene is not None:
            pass_on_warnings(take_reply(library().sky_open_scene(self._handle, c_text(self.project / scene))))

    def call(self, tool: str, /, **arguments: Any) -> Result:
        """Runs a tool by name. Unlike the tool's own method, this sends None on as null."""
        encoded = c_text(to_json(arguments))
        return take_reply(library().sky_run_tool(self._handle, c_text(tool), encoded, c_text(self.actor)))

    def close(self) -> None:
        """Frees the engine. Edits that were not saved are lost."""
        if self._finalizer.alive:
            self._check_thread()
            self._finalizer()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{'' if self._finalizer.alive else 'closed '}Engine for {self.project}>"

    def __reduce__(self) -> str:
        raise TypeError("an Engine cannot be copied or pickled; make another where it is needed")

    def _check_thread(self) -> None:
        if threading.get_ident() != self._thread:
            raise RuntimeError("an Engine works only on the thread that made it; give each thread its own")

    @property
    def _handle(self) -> int:
        if not self._finalizer.alive:
            raise ValueError("the engine is closed")
        self._check_thread()
        return self._address

    def _forward(self, tool: str, arguments: Mapping[str, Any]) -> Result:
        given = {name: value for name, value in arguments.items() if name != "self" and value is not None}
        return self.call(tool, **{name.removesuffix("_"): value for name, value in given.items()})
