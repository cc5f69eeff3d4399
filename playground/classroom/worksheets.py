"""Seeded worksheets: the same order always gives the same questions and the same key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any
from urllib.parse import parse_qs

from core import InputError
from playground.classroom.problems import invent, quiz_of
from playground.lessons.catalogue import ENTRIES
from playground.lessons.kit.kinds import whole
from playground.lessons.kit.settings import SEED
from playground.shell.links import write_link

MOST_EACH = 6
MOST_VARIANTS = 8
MOST_QUESTIONS = 96


@dataclass(frozen=True)
class Order:
    pages: Sequence[str]
    each: int
    variants: int
    seed: int
    needs: Mapping[str, Sequence[str]]
    key: bool


def read_order(query: str) -> Order:
    """From `page=graph&page=grid&each=2&variants=3&seed=7&graph=a+tie&key=on`."""
    given = parse_qs(query.removeprefix("?"))
    pages = list(dict.fromkeys(given.get("page", [])))
    if not pages or not set(pages) <= set(ENTRIES):
        raise InputError("No topic that has questions is chosen. Tick one on the Teach page.")
    numbers = []
    for name, kind in (
        ("each", whole(1, MOST_EACH)),
        ("variants", whole(1, MOST_VARIANTS)),
        ("seed", SEED),
    ):
        try:
            numbers.append(int(kind.parse(given.get(name, ["1"])[0])))
        except InputError as cure:
            raise InputError(f"The worksheet's “{name}” cannot be used. {cure}") from None
    each, variants, seed = numbers
    if len(pages) * each * variants > MOST_QUESTIONS:
        raise InputError(f"That is more than {MOST_QUESTIONS} questions in all. Ask for fewer.")
    return Order(pages, each, variants, seed, {p: given.get(p, []) for p in pages}, "key" in given)


def worksheet(order: Order) -> dict[str, Any]:
    """Every variant's questions. Working is included only in the key."""
    variants = [
        {
            "name": ascii_uppercase[variant],
            "questions": [
                _question(order, slug, variant, number)
                for slug in order.pages
                for number in range(order.each)
            ],
        }
        for variant in range(order.variants)
    ]
    return {"seed": order.seed, "key": order.key, "variants": variants}


def _question(order: Order, slug: str, variant: int, number: int) -> dict[str, Any]:
    entry = ENTRIES[slug]
    _, stage = invent(entry, [order.seed, variant, number, *slug.encode()], order.needs[slug])
    paper = quiz_of(entry).paper(stage.work, stage.settings)
    return {
        "title": entry.title,
        "link": slug + write_link(stage.settings, step=0),
        "paper": paper if order.key else replace(paper, working=(), working_tables=()),
    }
