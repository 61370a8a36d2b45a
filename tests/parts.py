"""Real parts that tests may need. Each function returns the part, or skips with the reason."""

import os
import shutil
import socket
import subprocess

import pytest


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH")


def setting(name, meaning):
    return os.environ.get(name) or pytest.skip(f"needs {name}: {meaning}")


def ollama():
    """The server's address and a small chat model that it holds."""
    model = setting("BYLINE_TEST_OLLAMA_MODEL", "a small chat model in a running Ollama")
    return os.environ.get("BYLINE_TEST_OLLAMA_URL", "http://127.0.0.1:11434"), model


def gguf():
    return setting("BYLINE_TEST_GGUF", "the path of a small chat model")


def hub_models():
    setting("BYLINE_TEST_DOWNLOADS", "set to 1 to let tests download the encoder and the checker")


def unshare(*namespaces):
    """The start of a command that runs in Linux namespaces of its own."""
    command = [program("unshare"), *(["--map-root-user"] if os.getuid() else []), *namespaces]
    if subprocess.run([*command, "true"], capture_output=True).returncode:
        pytest.skip("needs the right to make Linux namespaces")
    return command


def free_port():
    """For a real part that must be told where to listen."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
