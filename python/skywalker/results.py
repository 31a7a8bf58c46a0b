"""What a request comes to: a result, or an error."""

import os
from pathlib import Path
from typing import Any


class Result(dict[str, Any]):
    """The JSON of a result. It prints as its text, and a notebook shows its picture if it has one."""

    def __init__(self, json: dict[str, Any], text: str, png: bytes | None = None) -> None:
        super().__init__(json)
        self.text = text
        self.png = png

    @property
    def warnings(self) -> list[str]:
        return list(self.get("warnings", ()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture as a PNG file."""
        if self.png is None:
            raise ValueError("this result has no picture; viewport_capture gives one")
        Path(path).write_bytes(self.png)

    def __repr__(self) -> str:
        return self.text

    def _repr_png_(self) -> bytes | None:
        return self.png


class SkywalkerError(Exception):
    """A refusal. Match on `code`, such as "not_found": the wording of the rest may change.

    `details` is the whole JSON of the failure, with the diagnostics of a script that does not compile or the
    index of a batch's failing operation.
    """

    def __init__(
        self, code: str, message: str, hint: str = "", details: dict[str, Any] | None = None
    ) -> None:
        super().__init__(code, message, hint, details)
        self.code = code
        self.message = message
        self.hint = hint
        self.details = details or {}

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]" + (f"\n  hint: {self.hint}" if self.hint else "")


class SkywalkerWarning(UserWarning):
    """A problem that did not stop a scene from opening, or a sweep from starting."""
