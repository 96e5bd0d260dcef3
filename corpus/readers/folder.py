"""Folders of notes."""

from pathlib import Path

from corpus.readers.inputs import Input
from corpus.records import Failure, Format, Item, Record, Site, SourceKind
from corpus.titles import redirect_target

FORMATS = {
    ".md": Format.MARKDOWN,
    ".wiki": Format.WIKITEXT,
    ".mediawiki": Format.WIKITEXT,
    ".txt": Format.PLAIN,
}


def read_folder(folder: Path) -> Input:
    folder = folder.resolve()
    files = sorted(file for file in folder.rglob("*") if file.suffix in FORMATS and file.is_file())
    site = Site(SourceKind.FOLDER, folder.name, str(folder), whole=True)
    return Input(site, (_item(folder, file) for file in files), lambda: None)


def _item(folder: Path, file: Path) -> Item:
    name, text_format = file.relative_to(folder).as_posix(), FORMATS[file.suffix]
    try:
        text = file.read_bytes().decode()
    except UnicodeDecodeError:
        return Failure(name, "It is not UTF-8.", name)
    redirect = redirect_target(text) if text_format == Format.WIKITEXT else ""
    return Record(name, name, file.stem, text, text_format, redirect=redirect)
