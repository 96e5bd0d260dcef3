"""A source's settings: what its input stated, overridden by what curators decided."""

import unicodedata

from django.db import transaction
from django.utils import timezone

from corpus import curation, models
from corpus.curation import Field
from corpus.errors import InputError
from corpus.ingest.report import IngestOptions
from corpus.models import Change, Source
from corpus.policy import DEFAULT_CONVERTER, Policy, Rule, RuleAction
from corpus.records import Site, SourceKind
from corpus.store.changes import note_change
from corpus.store.index import Index
from corpus.store.removal import remove_source

MAX_NAME_CHARACTERS = 200
_SHOWN = ("kind", "title", "language", "licence", "base_url")


def printable(text: str) -> str:
    """Spell out the bytes of a path or argument that are not text, which SQLite would refuse."""
    return text.encode(errors="backslashreplace").decode()


def register_source(site: Site, options: IngestOptions, index: Index) -> Source:
    """Return the source that an input belongs to, creating it or updating what it states."""
    name = _checked(options.source or site.name)
    if not options.is_sample:
        for sample in Source.objects.filter(name=name, is_sample=True):
            remove_source(sample, index)
    with transaction.atomic():
        source = Source.objects.filter(name=name).first() or Source(name=name)
        if source.pk and not options.source and not _is_same_input(source, site):
            raise InputError(
                f"The source {name!r} was read from {source.location}, not {site.location}. "
                f"Give --source another name, or --source {name} to put this in its place."
            )
        _restate(source, site, options)
        refresh_source(source)
    return source


def _checked(name: str) -> str:
    has_controls = any(unicodedata.category(character) in ("Cc", "Cs") for character in name)
    if not name.strip(". ") or "/" in name or has_controls or len(name) > MAX_NAME_CHARACTERS:
        raise InputError(
            f"{name!r} cannot name a source; give --source a name of at most "
            f"{MAX_NAME_CHARACTERS} printable characters, with no '/'."
        )
    return name


def _restate(source: Source, site: Site, options: IngestOptions) -> None:
    """Take over what an input states, and keep what it is silent about."""
    stated = {
        "dbname": site.dbname,
        "language": site.language,
        "licence": site.licence,
        "namespaces": sorted(site.namespaces.items()),
        # Kept apart, so that a flag goes on overriding the input when it is not repeated.
        "--lang": printable(options.language),
        "--licence": printable(options.licence),
    }
    source.stated |= {key: value for key, value in stated.items() if value}
    if site.namespaces or not site.capital_links:
        source.stated["capital_links"] = site.capital_links
    # One more file does not change where a whole folder or graph is.
    if site.whole or source.kind not in (SourceKind.FOLDER, SourceKind.GRAPH) or options.complete:
        source.kind, source.location = site.kind, printable(site.location)
    source.title = site.title or source.title
    source.base_url = site.base_url or source.base_url
    source.is_sample, source.ingested_at = options.is_sample, timezone.now()


@transaction.atomic
def refresh_source(source: Source) -> None:
    """Save a source with its curation applied. That may leave its documents to reconvert."""
    before = Source.objects.filter(pk=source.pk).values_list(*_SHOWN).first()
    language = source.stated.get("--lang") or source.stated.get("language", "")
    licence = source.stated.get("--licence") or source.stated.get("licence", "")
    source.language = curation.decided(Field.LANGUAGE, source.name, default=language)
    source.licence = curation.decided(Field.LICENCE, source.name, default=licence)
    policy = policy_of(source)
    source.policy, _ = models.Policy.objects.get_or_create(
        hash=policy.hash, defaults={"canonical": policy.canonical}
    )
    source.save()
    if before != tuple(getattr(source, name) for name in _SHOWN):
        note_change(source.name, Change.Subject.SOURCE)


def policy_of(source: Source) -> Policy:
    """Return the policy that a source's input and curation call for."""
    rules = curation.decisions(Field.RULE, source.name)
    return Policy(
        converter=curation.decided(Field.CONVERTER, source.name, default=DEFAULT_CONVERTER),
        language=source.language or "en",
        without=tuple(curation.decided(Field.WITHOUT, source.name, default=())),
        namespaces=tuple((number, name) for number, name in source.stated.get("namespaces", ())),
        capital_links=source.stated.get("capital_links", True),
        rules=tuple(
            Rule(template, RuleAction(rule["action"]), rule["value"])
            for template, rule in rules.items()
        ),
    )


def _is_same_input(source: Source, site: Site) -> bool:
    same_wiki = bool(site.dbname) and site.dbname == source.stated.get("dbname")
    return same_wiki or source.location == printable(site.location)
