"""Build an Ollama model from a SmolLM2 checkpoint on the Hugging Face hub; print its GGUF's path.

usage: make_ollama_model.py SIZE QUANTISATION     (for example: 135M q8_0)
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from huggingface_hub import snapshot_download

MODELFILE = '''FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''


def main(size: str, quantisation: str) -> None:
    store = Path(os.environ.get("OLLAMA_MODELS", Path.home() / ".ollama/models"))
    manifest = store / "manifests/registry.ollama.ai/library/smollm2" / size.lower()
    if not manifest.exists():
        with tempfile.TemporaryDirectory() as folder:
            snapshot_download(
                f"HuggingFaceTB/SmolLM2-{size}-Instruct",
                local_dir=folder,
                allow_patterns=["config.json", "tokenizer*.json", "special*", "model.safetensors"],
            )
            Path(folder, "Modelfile").write_text(MODELFILE, encoding="utf-8")
            create = ["ollama", "create", f"smollm2:{size.lower()}", "-q", quantisation]
            subprocess.run(create, cwd=folder, check=True, capture_output=True)
    layers = json.loads(manifest.read_bytes())["layers"]
    weights = max(layers, key=lambda layer: layer["size"])
    print(store / "blobs" / weights["digest"].replace(":", "-"))


if __name__ == "__main__":
    main(*sys.argv[1:])
