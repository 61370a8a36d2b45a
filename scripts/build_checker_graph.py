"""Write the ONNX graph that runs a DeBERTa-v3-base classifier from its safetensors file.

usage: python scripts/build_checker_graph.py   (needs the `onnx` package)

The graph holds no weights: they are bound by name when it loads. It takes word vectors, not
ids, so the 128,100-row table stays on disk, and it projects the relative positions once at
load, where a traced export repeats that work in every layer of every pass.
"""

import gzip
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper

TARGET = Path(__file__).parents[1] / "src/byline/models/data/deberta-v3-base.onnx.gz"
LAYERS, HEADS, WIDTH, INNER, BUCKETS, LABELS = 12, 12, 768, 3072, 512, 3
HEAD = WIDTH // HEADS


class Graph:
    def __init__(self) -> None:
        self.nodes: list = []
        self.tensors: dict[str, TensorProto] = {}

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: object) -> str:
        output = name or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, value: np.ndarray) -> str:
        name = f"c{len(self.tensors)}"
        self.tensors[name] = numpy_helper.from_array(value, name)
        return name

    def weight(self, name: str, *shape: int) -> str:
        tensor = TensorProto(
            name=name, dims=shape, data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL
        )
        tensor.external_data.add(key="location", value="bound-at-load")
        self.tensors[name] = tensor
        return name

    def linear(self, x: str, name: str, outputs: int = WIDTH, inputs: int = WIDTH) -> str:
        weight = self.weight(f"{name}.weight", outputs, inputs)
        return self.op("Gemm", x, weight, self.weight(f"{name}.bias", outputs), transB=1)

    def norm(self, x: str, name: str) -> str:
        scale, bias = (self.weight(f"{name}.LayerNorm.{p}", WIDTH) for p in ("weight", "bias"))
        return self.op("LayerNormalization", x, scale, bias, epsilon=1e-7)

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, self.constant(np.array(shape, np.int64)))

    def heads(self, x: str, name: str, *order: int) -> str:
        split = self.reshape(self.linear(x, name), -1, HEADS, HEAD)
        return self.op("Transpose", split, perm=order)

    def by_distance(self, content: str, positions: str) -> str:
        """Each token's score against the bucket of its distance to every other token."""
        in_reach = self.op("Gather", positions, "buckets", axis=2)
        return self.op("MatMul", content, in_reach)

    def layer(self, x: str, positions: str, name: str) -> str:
        query, key, value = (f"{name}.attention.self.{p}_proj" for p in ("query", "key", "value"))
        queries, keys = self.heads(x, query, 1, 0, 2), self.heads(x, key, 1, 0, 2)
        scores = self.op("MatMul", queries, self.op("Transpose", keys, perm=[0, 2, 1]))
        forward = self.by_distance(queries, self.heads(positions, key, 1, 2, 0))
        backward = self.by_distance(keys, self.heads(positions, query, 1, 2, 0))
        backward = self.op("Transpose", backward, perm=[0, 2, 1])
        scores = self.op(
            "Sum",
            scores,
            self.op("GatherElements", forward, "distances", axis=2),
            self.op("GatherElements", backward, "distances", axis=1),
        )
        scale = self.constant(np.array((3 * HEAD) ** -0.5, np.float32))
        attention = self.op("Softmax", self.op("Mul", scores, scale), axis=-1)
        mixed = self.op("MatMul", attention, self.heads(x, value, 1, 0, 2))
        mixed = self.reshape(self.op("Transpose", mixed, perm=[1, 0, 2]), -1, WIDTH)
        mixed = self.linear(mixed, f"{name}.attention.output.dense")
        x = self.norm(self.op("Add", mixed, x), f"{name}.attention.output")
        inner = self.op("Gelu", self.linear(x, f"{name}.intermediate.dense", INNER))
        outer = self.linear(inner, f"{name}.output.dense", WIDTH, INNER)
        return self.norm(self.op("Add", outer, x), f"{name}.output")


def build() -> bytes:
    graph = Graph()
    table = graph.weight("deberta.encoder.rel_embeddings.weight", BUCKETS, WIDTH)
    positions = graph.norm(table, "deberta.encoder")
    x = graph.norm("words", "deberta.embeddings")
    for number in range(LAYERS):
        x = graph.layer(x, positions, f"deberta.encoder.layer.{number}")
    graph.op("Identity", x, name="states")
    first = graph.op("Gather", x, graph.constant(np.array([0], np.int64)))
    pooled = graph.op("Gelu", graph.linear(first, "pooler.dense"))
    graph.op("Identity", graph.linear(pooled, "classifier", LABELS), name="logits")
    value = helper.make_tensor_value_info
    body = helper.make_graph(
        graph.nodes,
        "deberta-v3-base",
        [
            value("words", TensorProto.FLOAT, ["tokens", WIDTH]),
            value("buckets", TensorProto.INT64, ["reach"]),
            value("distances", TensorProto.INT64, [HEADS, "tokens", "tokens"]),
        ],
        [
            value("logits", TensorProto.FLOAT, [1, LABELS]),
            value("states", TensorProto.FLOAT, ["tokens", WIDTH]),
        ],
        list(graph.tensors.values()),
    )
    model = helper.make_model(body, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    return model.SerializeToString()


if __name__ == "__main__":
    TARGET.write_bytes(gzip.compress(build(), mtime=0))
