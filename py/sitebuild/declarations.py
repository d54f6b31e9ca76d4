"""Write the types of the bridge's operations for `tsc`, from their annotations in Python."""

import json
from enum import Enum
from inspect import signature
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from sitebuild.environment import ROOT
from urlcrack.bridge import all_operations

_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
# The bridge fills these in.
_NOT_IN_JSON = ("session", "data")


def _interface(members: dict[str, str]) -> str:
    return "{\n" + "".join(f"    {name}: {type_};\n" for name, type_ in members.items()) + "  }"


def _typescript(hint: Any, named: dict[str, str]) -> str:
    """Adds each TypedDict and enum that it meets to `named`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in _PLAIN:
        return _PLAIN[hint]
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    inner = [_typescript(argument, named) for argument in arguments]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin in (list, tuple, dict):
        return {list: "Array<{}>", tuple: "[{}]", dict: "Record<{}>"}[origin].format(", ".join(inner))
    if not is_typeddict(hint) and not issubclass(hint, Enum):
        raise TypeError(f"{hint} cannot cross to JavaScript. Use a TypedDict.")
    if hint.__name__ not in named:
        # First the name alone, since a type may hold itself.
        named[hint.__name__] = ""
        named[hint.__name__] = (
            _interface({name: _typescript(member, named) for name, member in get_type_hints(hint).items()})
            if is_typeddict(hint)
            else " | ".join(json.dumps(member.value) for member in hint)
        )
    return str(hint.__name__)


def declarations() -> str:
    named: dict[str, str] = {}
    operations = {}
    for name, operation in all_operations().items():
        hints = get_type_hints(operation)
        arguments = "; ".join(
            f"{each.name}{'' if each.default is each.empty else '?'}: {_typescript(hints[each.name], named)}"
            for each in signature(operation).parameters.values()
            if each.name not in _NOT_IN_JSON
        )
        operations[name] = f"{{ args: {{ {arguments} }}; result: {_typescript(hints['return'], named)} }}"
    named["Operations"] = _interface(operations)
    types = "".join(f"  type {name} = {body};\n" for name, body in named.items())
    return f"// Written by sitebuild/declarations.py.\ndeclare namespace Py {{\n{types}}}\n"


if __name__ == "__main__":
    (ROOT / "static/bridge.d.ts").write_text(declarations(), encoding="utf-8")
