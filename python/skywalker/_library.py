"""Finding libskywalker, and the C declarations of what the package uses."""

import ctypes
import functools
import json
import os
import shutil
import warnings
from collections.abc import Iterator
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path
from typing import Any, TypeAlias

from .results import Result, SkywalkerError, SkywalkerWarning

FILE_NAME = "libskywalker.so.0"
VARIABLE = "SKYWALKER_LIBRARY"

AnyPath: TypeAlias = str | os.PathLike[str]


class LibraryError(OSError):
    """libskywalker is missing, or is not one that this package can use."""


class Reply(ctypes.Structure):
    _fields_ = [
        ("failed", c_int),
        ("code", c_char_p),
        ("message", c_char_p),
        ("hint", c_char_p),
        ("text", c_char_p),
        ("json", c_char_p),
        ("warnings", c_char_p),
        ("png", c_void_p),
        ("png_size", c_size_t),
    ]


class Setting(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class Progress(ctypes.Structure):
    _fields_ = [("runs", c_uint64), ("done", c_uint64), ("failed", c_uint64)]


class Run(ctypes.Structure):
    _fields_ = [("row", c_char_p), ("replay", c_void_p), ("replay_size", c_size_t)]


REPLY = POINTER(Reply)

# The result of each function, and then its arguments.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "sky_version": (c_char_p,),
    "sky_string_free": (None, c_void_p),
    "sky_reply_free": (None, REPLY),
    "sky_engine_create": (c_void_p, c_char_p),
    "sky_engine_destroy": (None, c_void_p),
    "sky_allow_mount": (REPLY, c_void_p, c_char_p),
    "sky_allow_native": (REPLY, c_void_p, c_int),
    "sky_open_scene": (REPLY, c_void_p, c_char_p),
    "sky_run_tool": (REPLY, c_void_p, c_char_p, c_char_p, c_char_p),
    "sky_sweep_create": (REPLY, c_void_p, POINTER(Setting), c_size_t, POINTER(c_void_p)),
    "sky_sweep_destroy": (None, c_void_p),
    "sky_sweep_progress": (Progress, c_void_p),
    "sky_sweep_open": (REPLY, c_void_p, c_char_p, c_char_p, c_uint),
    "sky_sweep_take_rows": (c_void_p, c_void_p),
    "sky_sweep_summary": (REPLY, c_void_p),
    "sky_sweep_start": (REPLY, c_void_p, c_int),
    "sky_sweep_wait": (REPLY, c_void_p, c_double),
    "sky_sweep_pack": (c_void_p, c_void_p),
    "sky_sweep_unpack": (REPLY, c_void_p, c_char_p, POINTER(c_void_p)),
    "sky_sweep_play": (REPLY, c_void_p, c_uint64, POINTER(Run)),
    "sky_sweep_add": (REPLY, c_void_p, POINTER(Run)),
}


def likely_folders() -> Iterator[Path]:
    """The build of the checkout that this file is in, and the installation whose program is on the path."""
    package = Path(__file__).resolve().parent
    if package.parent.name == "python" and (package.parents[1] / "include/skywalker").is_dir():
        yield package.parents[1] / "build/lib"
    if program := shutil.which("skywalker"):
        prefix = Path(program).resolve().parent.parent
        yield from (prefix / "lib", prefix / "lib64", *prefix.glob("lib/*-linux-gnu*"))


def locate() -> str:
    """A bare name leaves the search to the system's loader."""
    if chosen := os.environ.get(VARIABLE):
        return chosen
    files = (folder / FILE_NAME for folder in likely_folders())
    return next((str(file) for file in files if file.exists()), FILE_NAME)


@functools.cache
def library() -> ctypes.CDLL:
    path = locate()
    try:
        loaded = ctypes.CDLL(path)
    except OSError as error:
        raise LibraryError(
            f"cannot load the engine: {error}\n"
            f"  hint: run make or make install in Skywalker's folder, or set {VARIABLE} to the library's path"
        ) from None
    for name, (result, *arguments) in FUNCTIONS.items():
        if not hasattr(loaded, name):
            raise LibraryError(f"{path} has no {name}: it is older than this package, or is another library")
        getattr(loaded, name).restype = result
        getattr(loaded, name).argtypes = arguments
    return loaded


def version() -> str:
    """That of the library in use."""
    return str(library().sky_version().decode())


def c_text(text: AnyPath) -> bytes:
    encoded = text.encode(errors="surrogateescape") if isinstance(text, str) else os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError(f"{text!r} has a NUL in it")
    return encoded


def take_string(address: int | None) -> bytes:
    if not address:
        raise MemoryError
    try:
        return ctypes.string_at(address)
    finally:
        library().sky_string_free(address)


def take_reply(pointer: Any) -> Result:
    """Frees the reply, and raises its failure."""
    try:
        reply = pointer.contents
        code, message, hint, text, source = (
            member.decode(errors="replace")
            for member in (reply.code, reply.message, reply.hint, reply.text, reply.json)
        )
        if reply.failed:
            raise SkywalkerError(code, message, hint, json.loads(source))
        return Result(
            json.loads(source), text, ctypes.string_at(reply.png, reply.png_size) if reply.png else None
        )
    finally:
        library().sky_reply_free(pointer)


def pass_on_warnings(result: Result) -> None:
    """For a result that the user does not get to see. Call it from the function that the user called."""
    for warning in result.warnings:
        warnings.warn(warning, SkywalkerWarning, stacklevel=3)
