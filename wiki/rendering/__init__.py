"""A page's Markdown as safe HTML. `docs/architecture.md` describes the dialect.

Only the dialect's own tags pass through the parser, and the result is sanitised as well, so a
fault in either step alone lets nothing in.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from wiki.rendering.anchors import Heading, anchor_headings, linked_slugs
from wiki.rendering.html import HtmlRenderer, Surroundings
from wiki.rendering.sanitising import sanitise
from wiki.rendering.syntax import make_parser

__all__ = ["Heading", "Rendered", "render_body"]

_PARSER = make_parser(HtmlRenderer)


@dataclass(frozen=True, slots=True)
class Rendered:
    html: SafeString
    headings: tuple[Heading, ...]


def render_body(
    body: str,
    *,
    title: str = "",
    existing: Callable[[set[str]], Collection[str]] = set,
    paths: Mapping[str, str] | None = None,
    notices: Mapping[int, str] | None = None,
) -> Rendered:
    """Render a body that will stand below `title`.

    `existing` picks the slugs that lead somewhere; links to the others are muted. `paths` gives
    an address for each code span that names a source, and `notices` a warning for each passage.
    """
    env: dict[str, object] = {}
    tokens = _PARSER.parse(body, env)
    headings = anchor_headings(tokens, title)
    slugs = linked_slugs(tokens)
    missing = slugs.difference(existing(slugs))
    env["surroundings"] = Surroundings(missing, paths or {}, notices or {})
    html = _PARSER.renderer.render(tokens, _PARSER.options, env)
    return Rendered(mark_safe(sanitise(html)), headings)
