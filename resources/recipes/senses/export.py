"""Writes the passage encoder as int8 ONNX.

The graph is spelled out, so that each layer uses ONNX Runtime's fused attention and normalisation.
"""

import shutil
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from reader.language.encoder import Encoding
from reader.language.pieces import EncoderInput
from resources.recipes.senses.network import BiEncoder, PassageEncoder
from resources.recipes.senses.places import MODELS, WORK

RUNTIME_DOMAIN = "com.microsoft"
RUNTIME_OPERATORS = ("Attention", "BiasGelu", "SkipLayerNormalization")
ZERO = torch.tensor([0])
NUMBERS, TABLE = (TensorProto.INT64, 1), (TensorProto.FLOAT, 2)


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

    def _layer(self, states: str, layer: Any) -> str:
        heads = layer.attention.self
        parts = (heads.query, heads.key, heads.value)
        weight, bias = torch.cat([part.weight for part in parts]).T, torch.cat([part.bias for part in parts])
        attended = self.add("Attention", states, weight, bias, num_heads=heads.num_attention_heads)
        states = self.residual(attended, states, layer.attention.output)
        widen = layer.intermediate.dense
        wide = self.add("BiasGelu", self.add("MatMul", states, widen.weight.T), widen.bias)
        return self.residual(wide, states, layer.output)

    def transformer(self, network: PassageEncoder, positions: str) -> str:
        """The states of the inputs "pieces" and "shapes", given their positions' embeddings."""
        embeddings = network.base.embeddings
        shapes = network.shapes.weight + embeddings.token_type_embeddings.weight[0]
        words = self.add("Gather", embeddings.word_embeddings.weight, "pieces")
        summed = self.add("Sum", words, self.add("Gather", shapes, "shapes"), positions)
        norm = embeddings.LayerNorm
        states = self.add(
            "LayerNormalization",
            self.add("Unsqueeze", summed, ZERO),
            norm.weight,
            norm.bias,
            epsilon=norm.eps,
        )
        for layer in network.base.encoder.layer:
            states = self._layer(states, layer)
        return self.add("Squeeze", states, ZERO)

    def save(
        self, name: str, inputs: Mapping[str, tuple[int, int]], outputs: Mapping[str, tuple[int, int]]
    ) -> None:
        """Inputs and outputs are given with their type and number of axes."""
        ends = (
            [helper.make_tensor_value_info(end, kind, [None] * axes) for end, (kind, axes) in side.items()]
            for side in (inputs, outputs)
        )
        model = helper.make_model(
            helper.make_graph(self.nodes, name, next(ends), next(ends), self.weights),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)],
            ir_version=8,
        )
        onnx.save(model, WORK / f"{name}-float.onnx")
        quantize_dynamic(
            WORK / f"{name}-float.onnx",
            WORK / f"{name}.onnx",
            per_channel=True,
            # With all eight bits, sums overflow on x86 processors that lack VNNI.
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )


@torch.no_grad()
def export(model: BiEncoder, synsets: list[int]) -> None:
    graph, encoder = Graph(), model.passages
    table = encoder.base.embeddings.position_embeddings.weight
    states = graph.transformer(encoder, graph.add("Slice", table, ZERO, graph.add("Shape", "pieces")))
    firsts, lasts = graph.add("Gather", states, "firsts"), graph.add("Gather", states, "lasts")
    words = graph.linear(graph.add("Mul", graph.add("Add", firsts, lasts), torch.tensor(0.5)), encoder.word)
    passage = graph.add("MatMul", graph.add("ReduceMean", states, axes=[0]), encoder.passage.weight.T)
    graph.add("LpNormalization", graph.add("Add", words, passage), output="vectors")
    graph.add("LogSoftmax", graph.linear(firsts, encoder.tags), output="tags")
    graph.add("LogSoftmax", graph.linear(firsts, encoder.roles), output="roles")
    graph.save(
        "encoder", dict.fromkeys(EncoderInput._fields, NUMBERS), dict.fromkeys(Encoding._fields, TABLE)
    )

    shutil.copyfile(MODELS / "vocabulary.txt", WORK / "vocabulary.txt")
    np.savez(WORK / "senses.npz", synsets=synsets, vectors=model.senses(torch.arange(len(synsets))).numpy())
