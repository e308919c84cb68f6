"""Prints all that programs may rely on, one promise a line. Usage: python surface.py"""

import contextlib
import dataclasses
import inspect
import json
import sys
import tempfile
from pathlib import Path

import click
from programs import in_this_process

import pegwise
from pegwise.cli import pegwise as commands
from pegwise.stdio.solver import OPTIONS
from pegwise.web.server.app import create_app


def call(name, function):
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return f"{name}{signature.replace(parameters=bare, return_annotation=signature.empty)}"


def members(name, value):
    for member in dir(value):
        if not member.startswith("_") and not (
            isinstance(value, tuple | list) and member in dir([])
        ):
            found = getattr(value, member)
            yield call(f"{name}.{member}", found) if inspect.ismethod(found) else f"{name}.{member}"


def python_names():
    pegs, words = pegwise.Pegs(2, 2), pegwise.Words(["ab"])
    custom = pegwise.Custom(["a"], min)
    examples = [
        pegs,
        words,
        custom,
        pegwise.Position(pegs),
        pegwise.Match(pegs),
        pegwise.Items([{"name": "a", "size": 1}]),
        pegwise.build(pegs),
        pegwise.Reviewer(pegs),
        pegwise.review(pegs, "11", ["11"]),
    ]
    instances = {type(example): example for example in examples}
    for name in pegwise.__all__:
        value = getattr(pegwise, name)
        if not inspect.isclass(value):
            yield call(name, value)
        elif issubclass(value, Exception):
            yield f"{name} is a {' and a '.join(base.__name__ for base in value.__bases__)}"
        elif dataclasses.is_dataclass(value):
            fields = {field.name for field in dataclasses.fields(value)}
            yield from (f"{name}.{n}" for n in sorted({*fields, *dir(value)}) if n[0] != "_")
        elif issubclass(value, tuple):
            yield f"{name} is the tuple ({', '.join(value._fields)})"
        else:
            is_only_returned = name in ("Game", "Review", "Tree")
            yield name if is_only_returned else call(name, value)
            yield from members(name, instances.get(value, ()))
    yield from members("Game.secrets", pegs.secrets)


def flags():
    for name in commands.list_commands(None):
        for option in commands.get_command(None, name).params:
            if not option.expose_value and option.name == "boards":
                continue  # It is there only to be refused.
            is_option = isinstance(option, click.Option)
            yield f"pegwise {name} {' '.join(option.opts) if is_option else option.name.upper()}"
    yield from (f"pegwise-solver --{name.replace('_', '-')}" for name in OPTIONS)


# Between them, the runs of a command give every key that it can print.
RUNS = [
    "play --game 1x2 --seed 1",
    "play --game 1x2 --boards 2",
    "assist --game 2x3 12=1b",
    "assist --game 2x3 --boards 2",
    "assist --game 2x3 12=0b 12=1b",
    "review --game 2x3 --secret 12 11 12",
    "review --game 2x3 --games log.jsonl --by secret",
    "rank --game 2x3",
    "score 1122 1234",
    "judge --game 1x2 -- PYTHON -c print(3)",
    "tree --game 2x3 -o tree.json --weights weights.json",
    "simulate --game 2x3 --games 2",
    "prove --game 2x3 -o proof.jsonl",
    "check tree.json",
    "check proof.jsonl",
    "check wrong.json",
]


def key_paths(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{prefix[:-1]}[].")
    elif isinstance(value, dict) and not prefix.endswith(".split."):  # Its keys are feedback.
        for key, item in value.items():
            yield prefix + key
            yield from key_paths(item, f"{prefix}{key}.")


def json_keys():
    found = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        pegwise.build(pegwise.Pegs(1, 2)).save("wrong.json")
        Path("wrong.json").write_text(Path("wrong.json").read_text().replace('"2"}', '"1"}'))
        Path("weights.json").write_text('{"11": 2, "12": 1}')
        Path("log.jsonl").write_text('{"secret": "12", "guesses": ["?"]}\n[]')
        for run in RUNS:
            name, *arguments = (sys.executable if w == "PYTHON" else w for w in run.split())
            done = in_this_process(["pegwise", name, "--json", *arguments], b"1\n2\n", folder, {})
            for line in (done.stdout + done.stderr * ("log.jsonl" in run)).splitlines():
                found.setdefault(name, set()).update(key_paths(json.loads(line)))
    for name, keys in found.items():
        yield from (f"pegwise {name} --json gives {key}" for key in sorted(keys))


def routes():
    document = create_app(None, []).openapi()

    def fields(schema, prefix, within=()):
        for choice in schema.get("anyOf", []):
            yield from fields(choice, prefix, within)
        if "items" in schema:
            yield from fields(schema["items"], f"{prefix[:-1]}[].", within)
        if "$ref" in schema and schema["$ref"] not in within:
            model = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
            for name, field in model["properties"].items():
                yield from list(fields(field, f"{prefix}{name}.", (*within, schema["$ref"]))) or [
                    f"{prefix}{name}"
                ]

    def body(part):
        return " ".join(fields(part["content"]["application/json"]["schema"], "")) if part else "-"

    for path, methods in document["paths"].items():
        for method, route in methods.items():
            yield f"{method.upper()} {path} takes {body(route.get('requestBody'))}"
            yield f"{method.upper()} {path} gives {body(route['responses']['200'])}"


if __name__ == "__main__":
    print(*python_names(), *flags(), *json_keys(), *routes(), sep="\n")
