"""Build a site with the real Jekyll or Hugo."""

import subprocess

import lxml.html


def build(program, kind, site):
    out = site.with_name(f"{site.name}-built")
    arguments = ["build", "--safe", "--strict_front_matter"] if kind == "jekyll" else []
    command = [program, *arguments, "--source", str(site), "--destination", str(out)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, cwd=site)
    assert done.returncode == 0, done.stdout + done.stderr
    return out


def read_page(path):
    return lxml.html.fromstring(path.read_text(encoding="utf-8"))
