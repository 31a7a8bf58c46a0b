"""All that programs can depend on in this build, as lines that later versions must still have."""

import json
import re
from collections.abc import Iterator
from typing import Any

from support import BUILD, SKYWALKER, SOURCE, run


def output(*command: object) -> str:
    return run(*command, check=True).stdout


def declarations(header: str) -> Iterator[str]:
    """A struct's members and an enum's values come with their place, which programs are compiled with."""
    code = re.sub(r"/\*.*?\*/|\\\n", " ", header, flags=re.DOTALL)
    yield from (" ".join(line.split()) for line in re.findall(r"^#define .*", code, re.MULTILINE))
    code = " ".join(re.sub(r'^#.*|^extern "C" \{|^\}$', "", code, flags=re.MULTILINE).split())
    for kind, name, body in re.findall(r"\b(struct|enum) (\w*) ?\{(.*?)\}", code):
        members = filter(None, map(str.strip, body.split(";" if kind == "struct" else ",")))
        for place, member in enumerate(members):
            yield f"{kind} {name} {place}: {member}" if kind == "struct" or "=" not in member else member
    for declaration in re.findall(r"(?:SKY_API|typedef) [^;{}]*;", code):
        yield re.sub(r"(?<=[ *])\w+(?=[,)])(?<!void)", "", declaration).replace("( ", "(")  # names may change


def c_api() -> Iterator[str]:
    for header in sorted((SOURCE / "include/skywalker").glob("*.h")):
        yield from (f"c {header.name} {line}" for line in declarations(header.read_text()))
    symbols = output("nm", "--dynamic", "--defined-only", BUILD / "lib/libskywalker.so")
    yield from (f"symbol {name}" for name in re.findall(r" (sky_\w+)$", symbols, re.MULTILINE))


def properties(owner: str, schema: dict[str, Any]) -> Iterator[str]:
    for name, part in schema.get("properties", {}).items():
        yield f"{owner}.{name}: {json.dumps(part.get('type'))}"
        if name not in schema.get("required", []):
            yield f"{owner}.{name} is optional"
        if "default" in part:
            yield f"{owner}.{name} = {json.dumps(part['default'])}"
        inner = part.get("items", part)
        yield from (f"{owner}.{name} takes {choice}" for choice in inner.get("enum", []))
        yield from properties(f"{owner}.{name}", inner)


def tools() -> Iterator[str]:
    for tool in json.loads(output(SKYWALKER, "tools", "--json"))["tools"]:
        yield f"tool {tool['name']} needs {sorted(tool['inputSchema'].get('required', []))}"
        yield from properties(f"tool {tool['name']}", tool["inputSchema"])


def components() -> Iterator[str]:
    for name, schema in json.loads(output(SKYWALKER, "call", "component_schema", "--json")).items():
        yield f"component {name}"
        yield from (line for line in properties(f"field {name}", schema) if not line.endswith("optional"))


def flags() -> Iterator[str]:
    names = re.findall(r"^  ([a-z][a-z-]*) ", output(SKYWALKER, "--help"), re.MULTILINE)
    helps = {name: output(SKYWALKER, name, "--help") for name in names}
    for name, text in {**helps, "player": output(BUILD / "bin/skywalker-player", "--help")}.items():
        yield f"command {name}"
        for spellings in re.findall(r"^  ((?:-\w, )?--[\w-]+)", text, re.MULTILINE):
            yield from (f"flag {name} {flag}" for flag in spellings.split(", "))


def builtins() -> Iterator[str]:
    for name, listed in re.findall(
        r"^- `([\w.| ]+)\((.*?)\)", output(SKYWALKER, "reference", "builtins"), re.MULTILINE
    ):
        parameters = [parameter.split(":")[0] for parameter in listed.split(", ") if parameter]
        least = sum("?" not in parameter and "..." not in parameter for parameter in parameters)
        yield from (f"builtin {name}/{count}" for count in range(least, len(parameters) + 1))


def error_codes() -> Iterator[str]:
    yield from (
        f"error {code}" for code in re.findall(r'X\(\w+, "(\w+)"', (SOURCE / "src/base/error.h").read_text())
    )


def lines() -> list[str]:
    return sorted(
        {line for part in (c_api, tools, components, flags, builtins, error_codes) for line in part()}
    )
