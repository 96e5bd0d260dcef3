"""Validating what a client sent."""

from typing import Any

from rest_framework.serializers import CharField, Serializer


def validated(serializer: type[Serializer], data: Any) -> dict[str, Any]:
    """Return the checked values, or end the request with a 400 that names the field."""
    checked = serializer(data=data)
    checked.is_valid(raise_exception=True)
    return checked.validated_data


def verbatim(**options: Any) -> CharField:
    """Declare a name or path, in which spaces at either end are significant."""
    return CharField(trim_whitespace=False, **options)
