"""Create `.venv`, or bring it up to date, with the dependency groups named as arguments."""

import hashlib
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def main(groups: list[str]) -> None:
    if not _works():
        _run("create .venv", sys.executable, "-m", "venv", "--clear", str(VENV))
    _install("runtime", (ROOT / "requirements.txt").read_text("utf-8").splitlines())
    for group in groups:
        _install(group, _dependency_groups()[group])


def _works() -> bool:
    """A half-made environment has no pip, and one whose Python was upgraded cannot start."""
    probe = [str(PYTHON), "-c", "import pip"]
    return PYTHON.exists() and subprocess.run(probe, capture_output=True).returncode == 0


def _dependency_groups() -> dict[str, list[str]]:
    import tomllib

    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]


def _install(name: str, lines: list[str]) -> None:
    wanted = [line for line in lines if line.strip() and not line.startswith("#")]
    stamp = VENV / f"{name}.installed"
    digest = hashlib.sha256("\n".join(wanted).encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing the {name} dependencies into .venv", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
    _run(f"install the {name} dependencies", *pip, *wanted)
    stamp.write_text(digest)


def _run(purpose: str, *command: str) -> None:
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit(f"Could not {purpose}; the messages above say why.")


if __name__ == "__main__":
    main(sys.argv[1:])
