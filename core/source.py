"""The code that ran, read from the function object."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType


@dataclass(frozen=True)
class Source:
    """A function's text, and the lines (from 0) that did one step's work."""

    text: str
    marked: range


@cache
def source_at(code: CodeType, line: int) -> Source:
    """Mark the statement on file line `line`, with the plain statements that lead up to it."""
    text, tree = _parse(code)
    line -= code.co_firstlineno - 1
    block, index = min(
        (
            (block, index)
            for block in _blocks(tree)
            for index, statement in enumerate(block)
            if statement.lineno <= line <= (statement.end_lineno or 0)
        ),
        key=lambda found: line - found[0][found[1]].lineno,
    )
    first = index
    while first > 0 and isinstance(block[first - 1], ast.Assign | ast.AugAssign | ast.AnnAssign):
        first -= 1
    return Source(text, range(block[first].lineno - 1, block[index].end_lineno or line))


@cache
def source_naming(code: CodeType, name: str) -> Source:
    """Mark the first statement that uses `name`, with the plain statements that lead up to it."""
    uses = (n for n in ast.walk(_parse(code)[1]) if isinstance(n, ast.Name) and n.id == name)
    return source_at(code, min(use.lineno for use in uses) + code.co_firstlineno - 1)


@cache
def _parse(code: CodeType) -> tuple[str, ast.Module]:
    text = textwrap.dedent(inspect.getsource(code))
    return text, ast.parse(text)


def _blocks(tree: ast.Module) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(tree):
        for part in ("body", "orelse"):
            if isinstance(block := getattr(node, part, None), list):
                yield block
