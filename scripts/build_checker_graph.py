"""Write the ONNX graph of one DeBERTa-v3 layer, of any width.

usage: python scripts/build_checker_graph.py   (needs the `onnx` package)

The graph holds no weights. They are inputs, in half precision, and each is widened just before
its use, so the model takes half the memory and loses no accuracy.
"""

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from byline.models.deberta import EPSILON, HEAD_WIDTH

TARGET = Path(__file__).parents[1] / "src/byline/models/data/deberta-layer.onnx"


class Graph:
    def __init__(self) -> None:
        self.nodes: list = []
        self.inputs: list = []

    def op(self, kind: str, *inputs: str, **attributes: object) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def input(self, name: str, rank: int, kind: int = TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def constant(self, value: np.ndarray) -> str:
        return self.op("Constant", value=numpy_helper.from_array(value))

    def weight(self, name: str, rank: int) -> str:
        return self.op("Cast", self.input(name, rank, TensorProto.FLOAT16), to=TensorProto.FLOAT)

    def linear(self, x: str, name: str) -> str:
        weight, bias = self.weight(f"{name}.weight", 2), self.weight(f"{name}.bias", 1)
        return self.op("Gemm", x, weight, bias, transB=1)

    def output(self, x: str, residual: str, name: str) -> str:
        summed = self.op("Add", self.linear(x, f"{name}.dense"), residual)
        scale, bias = (self.weight(f"{name}.LayerNorm.{part}", 1) for part in ("weight", "bias"))
        return self.op("LayerNormalization", summed, scale, bias, epsilon=EPSILON)

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, self.constant(np.array(shape, np.int64)))

    def heads(self, x: str, part: str) -> str:
        split = self.reshape(self.linear(x, f"attention.self.{part}_proj"), 0, -1, HEAD_WIDTH)
        return self.op("Transpose", split, perm=[1, 0, 2])

    def flipped(self, x: str) -> str:
        return self.op("Transpose", x, perm=[0, 2, 1])

    def attention(self, x: str) -> str:
        """Each token's score against every other, and both against the distance between them."""
        queries, keys, values = (self.heads(x, part) for part in ("query", "key", "value"))
        distances = self.input("distances", 3, TensorProto.INT64)
        forward = self.op("MatMul", queries, self.input("distance_keys", 3))
        backward = self.flipped(self.op("MatMul", keys, self.input("distance_queries", 3)))
        scores = self.op(
            "Sum",
            self.op("MatMul", queries, self.flipped(keys)),
            self.op("GatherElements", forward, distances, axis=2),
            self.op("GatherElements", backward, distances, axis=1),
        )
        scale = self.constant(np.array((3 * HEAD_WIDTH) ** -0.5, np.float32))
        mixed = self.op("MatMul", self.op("Softmax", self.op("Mul", scores, scale)), values)
        return self.reshape(self.op("Transpose", mixed, perm=[1, 0, 2]), 0, -1)


def build() -> bytes:
    graph = Graph()
    x = graph.input("states", 2)
    x = graph.output(graph.attention(x), x, "attention.output")
    x = graph.output(graph.op("Gelu", graph.linear(x, "intermediate.dense")), x, "output")
    result = helper.make_tensor_value_info(x, TensorProto.FLOAT, [None, None])
    body = helper.make_graph(graph.nodes, "deberta-layer", graph.inputs, [result])
    model = helper.make_model(body, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    return model.SerializeToString()


if __name__ == "__main__":
    TARGET.write_bytes(build())
