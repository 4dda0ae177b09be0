"""Prints the public names of the Python package in a folder as the keys of a line of JSON.

It reads the source, so it needs nothing installed. A parameter is "PLACE-NAME", or "NAME" if it is
only a keyword, and then "=DEFAULT" if it has one.
"""

import ast
import json
import sys
from pathlib import Path

SPECIAL = {f"__{name}__" for name in "init enter exit len iter contains getitem".split()}

defined = {}
for path in sorted(Path(sys.argv[1]).glob("*.py")):
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            defined[node.name] = node
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            public = ast.literal_eval(node.value) if path.stem == "__init__" else public


def parameters(function):
    args = function.args
    placed = [arg.arg for arg in args.args if arg.arg not in ("self", "cls")]
    keys = [f"{place}-{name}" for place, name in enumerate(placed)]
    keywords = [arg.arg for arg in args.kwonlyargs]
    defaults = [None] * (len(keys) - len(args.defaults)) + args.defaults + args.kw_defaults
    found = {}
    for key, default in zip(keys + keywords, defaults):
        found[key] = None
        if isinstance(default, ast.Constant):
            found[f"{key}={default.value}"] = None
    return found or None


def members(node):
    if not isinstance(node, ast.ClassDef):
        return node and parameters(node)
    found = {}
    for base in node.bases:
        found |= members(defined.get(ast.unparse(base))) or {}
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
            found |= {part.attr: None} if ast.unparse(part.value) == "self" else {}
    for part in node.body:
        if isinstance(part, ast.FunctionDef):
            found[part.name] = parameters(part)
        elif isinstance(part, ast.AnnAssign):
            found[part.target.id] = None
    if node.name in ("Env", "VectorEnv"):  # they pass their other keywords on
        shared = members(defined["_Games"])["__init__"]
        found["__init__"] |= {key: None for key in shared if not key[0].isdigit()}
    return {name: value for name, value in found.items() if name[0] != "_" or name in SPECIAL}


print(json.dumps({name: members(defined.get(name)) or None for name in public}))
