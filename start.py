"""Install Byline into .venv beside this file, then run it. Needs only Python and no root.

python3 start.py run      any Byline command: run, demo, init, review…
python3 start.py test     the tests
"""

# Any Python may run this file, which then finds the one that Byline needs.
from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
VERSION = (ROOT / ".python-version").read_text(encoding="utf-8").strip()


def right_python() -> list[str]:
    check = ["-c", f"import sys; sys.exit(not sys.version.startswith('{VERSION}.'))"]
    fetched = ["uv", "run", "-q", "--no-project", "--python", VERSION, "python"]
    for command in ([sys.executable], [f"python{VERSION}"], ["py", f"-{VERSION}"], fetched):
        if shutil.which(command[0]):
            tried = subprocess.run([*command, *check], cwd=ROOT, capture_output=True)
            if tried.returncode == 0:
                return command
    sys.exit(
        f"Byline needs Python {VERSION}, the newest that all its libraries are built for. "
        "Install that beside your own, or install uv, which fetches it; then run this again."
    )


def make_environment() -> None:
    has_pip = importlib.util.find_spec("ensurepip") is not None
    venv.create(VENV, clear=True, with_pip=has_pip, symlinks=os.name != "nt")
    if has_pip:
        return
    # Debian and Ubuntu leave pip out of Python, but anyone may download their package of it.
    if not shutil.which("apt-get"):
        sys.exit("This Python has no pip; install your system's python3-pip, then try again.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "partial").mkdir()
        apt = ["apt-get", "-qq", f"-oDir::State::Lists={folder}", f"-oDir::Cache={folder}"]
        for step in (["update"], ["download", "python3-pip-whl"]):
            subprocess.run([*apt, *step], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", next(Path(folder).glob("*.deb")), folder], check=True)
        wheel = next(Path(folder).rglob("pip-*.whl"))
        subprocess.run([PYTHON, wheel / "pip", "install", "-q", wheel], check=True)


def install(extras: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # The install points at this folder, so a moved clone needs it again.
    done = VENV / f"installed{extras}-{hashlib.sha256(wanted + bytes(ROOT)).hexdigest()[:12]}"
    if done.exists():
        return
    if not any(PROGRAMS.glob(f"pip{VERSION}*")):
        make = ["-B", "-c", "import start; start.make_environment()"]
        subprocess.run([*right_python(), *make], cwd=ROOT, check=True)
    print(f"Installing Byline in {VENV}; this takes a minute or two.", file=sys.stderr)
    pip = ["-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", f".{extras}"]
    subprocess.run([PYTHON, *pip], cwd=ROOT, check=True)
    subprocess.run([PYTHON, "-m", "compileall", "-q", "src"], cwd=ROOT, check=True)
    done.touch()


def main(words: list[str]) -> int:
    testing = words[:1] == ["test"]
    try:
        install("[dev]" if testing else "")
    except subprocess.CalledProcessError:
        sys.exit("The install failed, for the reason above; mend that and run this again.")
    except KeyboardInterrupt:
        sys.exit("\nThe install was stopped; run this again to finish it.")
    command = ["pytest", *words[1:]] if testing else ["byline", *words]
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None) as process:
        try:
            process.wait()
        except KeyboardInterrupt:
            # The child got the same Ctrl-C, and has its own record to finish.
            return process.wait()
    if words[:1] in ([], ["run"], ["demo"], ["init"]) and not shutil.which("byline"):
        this = f"{Path(sys.executable).name} {sys.argv[0]}"
        print(f"\nFor `byline`, type `{this}`, or add {PROGRAMS} to your PATH.", file=sys.stderr)
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
