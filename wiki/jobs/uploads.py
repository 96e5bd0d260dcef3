"""Uploaded inputs, which are written into the home folder as they arrive."""

import re
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler, SkipFile

from corpus.models import Source
from wiki.models import Job

_ARRIVING = "arriving-"
_ABANDONED_SECONDS = 24 * 3600
_MAX_NAME_BYTES = 200
_NOT_PORTABLE = re.compile(r'[<>:"|?*]')


def folder() -> Path:
    return settings.SOURCEFOLD_HOME / "uploads"


class UploadHandler(FileUploadHandler):
    """Receives one file, in a folder of its own: a graph may name any file that lies beside it."""

    path: Path | None = None

    def new_file(self, field_name: str, file_name: str, *args: Any, **kwargs: Any) -> None:
        if self.path:
            raise SkipFile
        super().new_file(field_name, file_name, *args, **kwargs)
        folder().mkdir(exist_ok=True)
        # Django has reduced the name to a last component. Its end says what kind of file it is.
        name = _NOT_PORTABLE.sub("_", file_name).encode()[-_MAX_NAME_BYTES:].decode(errors="ignore")
        self.path = Path(tempfile.mkdtemp(prefix=_ARRIVING, dir=folder())) / name
        self.file = self.path.open("wb")

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        self.file.close()
        return UploadedFile(self.file, self.file_name, size=file_size)

    def keep(self) -> Path:
        """Take the file out of `discard`'s reach, and return where it now is."""
        assert self.path
        kept = folder() / self.path.parent.name.removeprefix(_ARRIVING)
        return self.path.parent.rename(kept) / self.path.name

    def discard(self) -> None:
        if self.path:
            shutil.rmtree(self.path.parent, ignore_errors=True)


def sweep() -> None:
    """Delete uploads that are neither a source's latest input nor that of a job to run again."""
    present = [path for path in folder().glob("*") if not _is_arriving(path)]
    jobs = Job.objects.filter(kind=Job.Kind.INGEST).exclude(state=Job.State.DONE)
    needed = {options["upload"] for options in jobs.values_list("options", flat=True)}
    needed |= {Path(at).parent.name for at in Source.objects.values_list("location", flat=True)}
    for path in present:
        if path.name not in needed:
            shutil.rmtree(path, ignore_errors=True)


def _is_arriving(path: Path) -> bool:
    """A server that is killed during an upload leaves its folder behind."""
    try:
        is_recent = time.time() - path.stat().st_mtime < _ABANDONED_SECONDS
    except FileNotFoundError:
        return False
    return is_recent and path.name.startswith(_ARRIVING)
