"""A tree as a Graphviz graph."""

from collections.abc import Iterator

from ..outline import Outline
from .base import Format

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _write(tree: Outline) -> Iterator[str]:
    yield "digraph strategy {\n"
    caption = tree.caption().translate(_ESCAPES)
    yield f'  label="{caption}\\nA dashed guess cannot be the secret.";\n'
    yield "  labelloc=t; rankdir=LR;\n"
    yield '  node [shape=box, fontname="monospace"]; edge [fontname="monospace"];\n'
    path: list[int] = []
    for index, (level, feedback, guess, wins) in enumerate(tree.steps()):
        style = "" if wins else ", style=dashed"
        yield f'  n{index} [label="{guess.translate(_ESCAPES)}"{style}];\n'
        if level:
            yield f'  n{path[level - 1]} -> n{index} [label="{feedback.translate(_ESCAPES)}"];\n'
        path[level:] = [index]
    yield "}\n"


GRAPHVIZ = Format(_write)
