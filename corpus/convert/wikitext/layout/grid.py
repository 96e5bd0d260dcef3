"""A table as Markdown, which has no merged or nested cells."""

from corpus.convert.wikitext.layout import spans
from corpus.convert.wikitext.marks import BREAK

_WIDEST_SPAN = 40


class Grid:
    def __init__(self, has_header: bool) -> None:
        self._may_have_header = has_header
        self._rows: list[list[list[str]]] = []
        self._caption: list[str] = []
        self._cell = self._caption
        self._first_row_is_header = True
        self._covered: dict[int, int] = {}
        """For each column that a tall cell covers, the last row that it reaches."""
        self.inner_tables = 0

    def add(self, text: str) -> None:
        self._cell.append(text)

    def mark(self, name: str, detail: str) -> None:
        if self.inner_tables:
            self.add(" " if name in ("cell", "header") else BREAK)
        elif name == "row":
            self._rows.append([])
        elif name in ("cell", "header"):
            self._open_cell(name == "header", detail)
        elif name == "caption":
            self._cell = self._caption
        else:
            self.add(BREAK)

    def blocks(self) -> list[str]:
        caption = spans.finish("".join(self._caption))
        rows = [[_cell(parts) for parts in row] for row in self._rows]
        has_header = self._may_have_header and self._first_row_is_header and rows and any(rows[0])
        rows = [row for row in rows if any(row)]
        if not rows:
            return [spans.line(caption)]
        width = max(map(len, rows))
        header = rows.pop(0) if has_header else []
        lines = [header + [""] * (width - len(header)), ["---"] * width, *rows]
        return [spans.line(caption), "\n".join(f"| {' | '.join(line)} |" for line in lines)]

    def _open_cell(self, is_header: bool, size: str) -> None:
        if not self._rows:
            self._rows.append([])
        row, number = self._rows[-1], len(self._rows)
        if number == 1 and row and not is_header:
            self._first_row_is_header = False
        elif number == 1 and not row:
            self._first_row_is_header = is_header
        while self._covered.get(len(row), 0) >= number:
            row.append([])
        self._cell = []
        row.append(self._cell)
        if size:
            width, height = map(int, size.split())
            first = len(row) - 1
            row += ([] for _ in range(min(width, _WIDEST_SPAN) - 1))
            for column in range(first, min(len(row), _WIDEST_SPAN)):
                self._covered[column] = number + height - 1


def _cell(parts: list[str]) -> str:
    text = spans.finish("".join(parts)) if parts else ""
    # Pipes in text are escaped already; those in code and formulas are not.
    return text.replace("\\|", "|").replace("|", "\\|") if "|" in text else text
