"""Decisions in words."""

from typing import Any

from corpus.curation import Field
from corpus.models import CurationChange
from corpus.policy import RuleAction


def in_words(field: str, value: Any) -> str:
    match field, value:
        case _, None:
            return "none"
        case Field.QUARANTINE, held:
            return "held" if held else "released"
        case Field.RULE, {"action": RuleAction.IGNORE}:
            return "ignore it"
        case Field.RULE, {"action": RuleAction.KEEP, "value": argument}:
            return f"keep argument {argument}"
        case Field.RULE, {"value": pattern}:
            return f"write {pattern}"
        case Field.TOPIC, {"query": query, "source": source}:
            return f"{query} (in {source or 'all sources'})"
        case Field.PIN, member:
            return f"with the member {member}"
        case _, True:
            return "yes"
        case _, list(items):
            return ", ".join(items)
    return str(value)


def described(step: CurationChange) -> str:
    after = "withdrawn" if step.after is None else in_words(step.field, step.after)
    was = "" if step.before is None else f" (was: {in_words(step.field, step.before)})"
    return after + was
