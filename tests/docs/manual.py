"""The README and the manual, read as GitHub reads them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.support.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Block(NamedTuple):
    language: str
    code: str
    file_name: str | None
    """What the sentence before it says to save it as."""


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page, *kinds):
    return [child for token in tokens(page) for child in token.children or () if child.type in kinds]


def blocks(page) -> Iterator[Block]:
    before = ""
    for token in tokens(page):
        if token.type in ("fence", "code_block"):
            named = re.search(r"\bas\s`([\w.-]+)`:$", before)
            yield Block(token.info, token.content, named and named[1])
        if token.content:
            before = token.content


def links(page):
    return [one.attrs.get("href") or one.attrs["src"] for one in inline(page, "link_open", "image")]


def anchors(page):
    """GitHub's id for each heading. It numbers the repeats."""
    titles = [
        title.content
        for mark, title in zip(tokens(page), tokens(page)[1:], strict=False)
        if mark.type == "heading_open"
    ]
    slugs = Counter(re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles)
    return {f"{slug}-{number}" if number else slug for slug, count in slugs.items() for number in range(count)}
