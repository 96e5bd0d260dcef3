"""The page that checks a pasted text, sentence by sentence."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from corpus.errors import SourcefoldError
from wiki.checking import answer

VERDICTS = {
    "corroborated": ("Corroborated", "Two or more independent documents carry these words."),
    "single_source": ("Single source", "One document carries these words, or only copies of it."),
    "disputed": ("Disputed", "A document says the same with another number or date."),
    "not_found": ("Not found", "No document carries these words. That does not make them false."),
    "too_short": ("Too short", "There are too few usable words to check."),
}


def check_text(request: HttpRequest) -> HttpResponse:
    form = request.POST if request.method == "POST" else request.GET
    text = form.get("text", "").replace("\r\n", "\n")
    options = {name: form[name] for name in ("origin", "distinct_sources") if form.get(name)}
    context: dict[str, Any] = {"text": text, **options}
    if text.strip():
        try:
            findings = answer({"text": text, **options})["results"]
        except SourcefoldError as error:
            return render(request, "wiki/check.html", context | {"error": error}, status=400)
        context |= _findings_context(text, findings)
    return render(request, "wiki/check.html", context)


def _findings_context(text: str, findings: list[dict[str, Any]]) -> dict[str, Any]:
    position = 0
    for finding in findings:
        start, end = finding["span"]
        finding["before"], position = text[position:start], end
        finding["name"], finding["meaning"] = VERDICTS[finding["verdict"]]
        for dispute in finding["disputes"]:
            dispute["highlights"] = [each["quote_span"] for each in dispute["differences"]]
    counts = Counter(finding["verdict"] for finding in findings)
    return {
        "findings": findings,
        "rest": text[position:],
        "counts": [(key, name, counts[key]) for key, (name, _) in VERDICTS.items() if counts[key]],
    }
