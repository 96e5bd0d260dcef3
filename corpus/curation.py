"""Reading and recording curators' decisions. `wiki.curating` makes them take effect."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from corpus.models import Curation, CurationChange
from corpus.models.curation import Field

__all__ = ["Field", "decided", "decisions", "record"]


def decisions(field: Field, source_name: str = "") -> dict[str, Any]:
    """Return a source's decisions on one field, by external id."""
    rows = Curation.objects.filter(field=field, source_name=source_name)
    return dict(rows.order_by("external_id").values_list("external_id", "value"))


def decided(field: Field, source_name: str = "", external_id: str = "", default: Any = None) -> Any:
    rows = Curation.objects.filter(field=field, source_name=source_name, external_id=external_id)
    value = rows.values_list("value", flat=True).first()
    return default if value is None else value


@transaction.atomic
def record(
    field: Field, source_name: str, external_id: str, value: Any, *, author: str, reason: str = ""
) -> CurationChange | None:
    """Store a decision, or withdraw it with `None`. Return the step, if anything changed."""
    before = decided(field, source_name, external_id)
    if before == value:
        return None
    key: dict[str, Any] = {"field": field, "source_name": source_name, "external_id": external_id}
    signature = {"author": author, "reason": reason, "made_at": timezone.now()}
    if value is None:
        Curation.objects.filter(**key).delete()
    else:
        Curation.objects.update_or_create(**key, defaults={"value": value, **signature})
    return CurationChange.objects.create(**key, **signature, before=before, after=value)
