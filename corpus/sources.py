"""A source's settings: what its input stated, overridden by what curators decided."""

from django.utils import timezone

from corpus import curation, models
from corpus.curation import Field
from corpus.errors import SourcefoldError
from corpus.ingest.report import IngestOptions
from corpus.models import Change, Source
from corpus.policy import DEFAULT_CONVERTER, Policy, Rule, RuleAction
from corpus.records import Site
from corpus.store.changes import note_change


def register_source(site: Site, options: IngestOptions) -> Source:
    """Return the source that an input belongs to, creating it or updating what it states."""
    name = options.source or site.name
    if not name or "/" in name:
        raise SourcefoldError(f"{name!r} cannot name a source; give --source a name with no '/'.")
    source = Source.objects.filter(name=name).first() or Source(name=name)
    if source.pk and not options.source and not _is_same_input(source, site):
        raise SourcefoldError(
            f"The source {name!r} was read from {source.location}, not {site.location}. "
            f"Give --source another name, or --source {name} to replace it."
        )
    stated = {
        "dbname": site.dbname,
        "language": options.language or site.language,
        "licence": options.licence or site.licence,
        "namespaces": sorted(site.namespaces.items()),
    }
    source.stated |= {key: value for key, value in stated.items() if value}
    source.stated["capital_links"] = site.capital_links
    source.kind, source.location = site.kind, site.location
    source.title = site.title or source.title
    source.base_url = site.base_url or source.base_url
    source.is_sample, source.ingested_at = options.is_sample, timezone.now()
    refresh_source(source)
    return source


def refresh_source(source: Source) -> None:
    """Save a source with its curation applied. A new policy leaves its documents to reconvert."""
    before = Source.objects.filter(pk=source.pk).values_list(*_SHOWN).first()
    source.language = curation.decided(
        Field.LANGUAGE, source.name, default=source.stated.get("language", "")
    )
    source.licence = curation.decided(
        Field.LICENCE, source.name, default=source.stated.get("licence", "")
    )
    policy = policy_of(source)
    source.policy, _ = models.Policy.objects.get_or_create(
        hash=policy.hash, defaults={"canonical": policy.canonical}
    )
    source.save()
    if before != tuple(getattr(source, name) for name in _SHOWN):
        note_change(source.name, Change.Subject.SOURCE)


_SHOWN = ("kind", "title", "language", "licence", "base_url")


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
    return same_wiki or source.location == site.location
