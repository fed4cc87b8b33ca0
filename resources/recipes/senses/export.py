"""Writes a stage's passage encoder as int8 ONNX: `python -m resources.recipes.senses.export STAGE`.

The graph is spelled out, so that each layer uses ONNX Runtime's fused attention and normalisation.
"""

import shutil
import sys
from typing import Any

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from reader.language.encoder import Encoding
from reader.language.pieces import EncoderInput
from resources.recipes.senses.definitions import sense_features
from resources.recipes.senses.network import BiEncoder, PassageEncoder
from resources.recipes.senses.workspace import BASE_MODEL, WORK

RUNTIME_DOMAIN = "com.microsoft"
RUNTIME_OPERATORS = ("Attention", "BiasGelu", "SkipLayerNormalization")


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor, output: str = "", **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = output or f"node{len(self.nodes)}"
        domain = RUNTIME_DOMAIN if operator in RUNTIME_OPERATORS else None
        self.nodes.append(helper.make_node(operator, names, [output], output, domain=domain, **attributes))
        return output

    def _constant(self, value: Tensor) -> str:
        self.weights.append(numpy_helper.from_array(value.detach().numpy(), f"weight{len(self.weights)}"))
        return self.weights[-1].name

    def linear(self, states: str, layer: nn.Linear) -> str:
        return self.add("Add", self.add("MatMul", states, layer.weight.T), layer.bias)

    def residual(self, states: str, skip: str, block: Any) -> str:
        product, norm = self.add("MatMul", states, block.dense.weight.T), block.LayerNorm
        return self.add(
            "SkipLayerNormalization",
            product,
            skip,
            norm.weight,
            norm.bias,
            block.dense.bias,
            epsilon=norm.eps,
        )

    def layer(self, states: str, layer: Any) -> str:
        heads = layer.attention.self
        parts = (heads.query, heads.key, heads.value)
        weight, bias = torch.cat([part.weight for part in parts]).T, torch.cat([part.bias for part in parts])
        attended = self.add("Attention", states, weight, bias, num_heads=heads.num_attention_heads)
        states = self.residual(attended, states, layer.attention.output)
        widen = layer.intermediate.dense
        wide = self.add("BiasGelu", self.add("MatMul", states, widen.weight.T), widen.bias)
        return self.residual(wide, states, layer.output)


def _graph(encoder: PassageEncoder) -> onnx.ModelProto:
    graph, embeddings, zero = Graph(), encoder.base.embeddings, torch.tensor([0])
    shapes = encoder.shapes.weight + embeddings.token_type_embeddings.weight[0]
    states = graph.add(
        "Sum",
        graph.add("Gather", embeddings.word_embeddings.weight, "pieces"),
        graph.add("Gather", shapes, "shapes"),
        graph.add("Slice", embeddings.position_embeddings.weight, zero, graph.add("Shape", "pieces")),
    )
    norm = embeddings.LayerNorm
    states = graph.add(
        "LayerNormalization", graph.add("Unsqueeze", states, zero), norm.weight, norm.bias, epsilon=norm.eps
    )
    for layer in encoder.base.encoder.layer:
        states = graph.layer(states, layer)
    states = graph.add("Squeeze", states, zero)
    firsts, lasts = graph.add("Gather", states, "firsts"), graph.add("Gather", states, "lasts")
    words = graph.linear(graph.add("Mul", graph.add("Add", firsts, lasts), torch.tensor(0.5)), encoder.word)
    passage = graph.add("MatMul", graph.add("ReduceMean", states, axes=[0]), encoder.passage.weight.T)
    graph.add("LpNormalization", graph.add("Add", words, passage), output="vectors")
    graph.add("LogSoftmax", graph.linear(firsts, encoder.tags), output="tags")
    graph.add("LogSoftmax", graph.linear(firsts, encoder.roles), output="roles")

    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [None]) for name in EncoderInput._fields]
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None]) for name in Encoding._fields
    ]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.weights),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)],
        ir_version=8,
    )


@torch.no_grad()
def export(stage: int) -> None:
    rows, features = sense_features()
    model = BiEncoder(features).eval()
    model.load_state_dict(torch.load(WORK / f"stage{stage}.pt")["model"])
    onnx.save(_graph(model.passages), WORK / "encoder-float.onnx")
    quantize_dynamic(
        WORK / "encoder-float.onnx",
        WORK / "encoder.onnx",
        per_channel=True,
        # With all eight bits, sums overflow on x86 processors that lack VNNI.
        reduce_range=True,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
    shutil.copyfile(hf_hub_download(BASE_MODEL, "vocab.txt"), WORK / "vocabulary.txt")
    np.savez(
        WORK / "senses.npz", synsets=list(rows), vectors=model.senses(torch.from_numpy(features)).numpy()
    )


if __name__ == "__main__":
    export(int(sys.argv[1]))
