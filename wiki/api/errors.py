"""Expected errors as 4xx responses."""

from typing import Any

from rest_framework import status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from corpus.errors import NotFoundError, SourcefoldError
from wiki.raw import AmbiguousPathError


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if not isinstance(error, SourcefoldError):
        return exception_handler(error, context)
    if isinstance(error, AmbiguousPathError):
        body = {"detail": str(error), "candidates": error.candidates}
        return Response(body, status.HTTP_409_CONFLICT)
    missing = isinstance(error, NotFoundError)
    code = status.HTTP_404_NOT_FOUND if missing else status.HTTP_400_BAD_REQUEST
    return Response({"detail": str(error)}, code)
