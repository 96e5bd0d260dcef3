"""A page's Markdown as safe HTML."""

import re

import nh3
from markdown_it import MarkdownIt

_PASSAGE = re.compile(r"^<!-- passage (\d+) -->$", re.MULTILINE)
_MARKDOWN = MarkdownIt("commonmark").enable("table")


def render_body(body: str) -> str:
    html = _PASSAGE.sub(r'<span id="passage-\1"></span>', _MARKDOWN.render(body))
    return nh3.clean(html, attributes={"a": {"href"}, "span": {"id"}})
