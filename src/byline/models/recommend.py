"""Which chat model suits a computer's memory, with room left for the checker."""

import os
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Recommendation:
    memory_gb: int
    model: str
    download_gb: float


# By engine, the smallest first. The embedded engine is for computers with no graphics card
# set up, where anything larger writes too slowly.
RECOMMENDED = {
    "ollama": (
        Recommendation(6, "qwen3.5:2b", 2.7),
        Recommendation(12, "qwen3.5:4b", 3.4),
        Recommendation(24, "gemma4:12b", 7.6),
        Recommendation(32, "gemma4:26b", 18),
    ),
    "embedded": (
        Recommendation(6, "unsloth/Qwen3.5-2B-GGUF", 1.3),
        Recommendation(16, "unsloth/Qwen3.5-4B-GGUF", 2.7),
    ),
}


def recommend(engine: str, memory: float) -> Recommendation | None:
    """The best that fits in so many GB. None means that quotes are the better choice."""
    return next((r for r in reversed(RECOMMENDED[engine]) if r.memory_gb <= memory), None)


def memory_gb() -> float:
    """In thousands of megabytes, so that a computer sold as 16 GB counts as no less."""
    if sys.platform == "win32":
        import ctypes

        kilobytes = ctypes.c_ulonglong()
        ctypes.windll.kernel32.GetPhysicallyInstalledSystemMemory(ctypes.byref(kilobytes))
        return kilobytes.value * 1024 / 1e9
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
