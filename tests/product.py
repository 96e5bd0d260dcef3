"""The product as users run it: in processes of its own, on a real home folder."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"


class Product:
    def __init__(self, home, command=(sys.executable, MANAGE)):
        self.home = home
        self.command = [str(part) for part in command]
        self.env = {**os.environ, "SOURCEFOLD_HOME": str(home)}

    def start(self, *arguments, **options):
        return subprocess.Popen([*self.command, *map(str, arguments)], env=self.env, **options)

    def run(self, *arguments, status=0, **options):
        command = [*self.command, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, capture_output=True, encoding="utf-8", timeout=300, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    @contextmanager
    def serving(self, *arguments, **options):
        """Serve on a free port, and yield the address. `said` holds what was printed until then."""
        log = self.home.parent / f"{self.home.name}-serve.log"
        with log.open("w") as out:
            process = self.start("serve", "--port", 0, *arguments, stderr=out, **options)
        try:
            yield self._wait_for_address(process, log)
        finally:
            process.terminate()
            process.wait()

    def _wait_for_address(self, process, log):
        for _ in range(1200):
            self.said = log.read_text("utf-8")
            if address := re.search(r"Serving at (\S+)/\s", self.said):
                return address[1]
            try:
                process.wait(0.1)
            except subprocess.TimeoutExpired:
                continue
            break
        raise AssertionError(f"serve did not start: {log.read_text('utf-8')}")
