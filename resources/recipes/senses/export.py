"""Writes the passage encoder as int8 ONNX.

The graph is spelled out, so that each layer uses the quickest of ONNX Runtime's operators.
"""

import shutil
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from reader.language.encoder import Encoding
from reader.language.pieces import EncoderInput
from resources.recipes.senses.network import BiEncoder, PassageEncoder
from resources.recipes.senses.places import MODELS, WORK
from resources.recipes.senses.quantise import quantise

RUNTIME_DOMAIN = "com.microsoft"
RUNTIME_OPERATORS = ("Attention", "FastGelu")
ZERO = torch.tensor([0])
NUMBERS, TABLE = (TensorProto.INT64, 1), (TensorProto.FLOAT, 2)


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []
        self.uneven_products: list[str] = []
        """The nodes that multiply weights by a table with a few loud columns."""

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

    def normalised(self, states: str, norm: Any) -> str:
        return self.add("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def _residual(self, product: str, skip: str, block: Any) -> str:
        # ONNX Runtime would fuse an Add into SkipLayerNormalization, which is slower.
        return self.normalised(self.add("Sum", product, skip), block.LayerNorm)

    def _uneven(self, states: str, layer: nn.Linear) -> str:
        result = self.linear(states, layer)
        self.uneven_products.append(self.nodes[-2].name)
        return result

    def _layer(self, states: str, layer: Any) -> str:
        heads, gathering = layer.attention.self, layer.attention.output
        parts = (heads.query, heads.key, heads.value)
        weight, bias = torch.cat([part.weight for part in parts]).T, torch.cat([part.bias for part in parts])
        attended = self.add("Attention", states, weight, bias, num_heads=heads.num_attention_heads)
        self.uneven_products.append(attended)
        states = self._residual(self.linear(attended, gathering.dense), states, gathering)
        wide = self.add("FastGelu", self._uneven(states, layer.intermediate.dense))
        return self._residual(self._uneven(wide, layer.output.dense), states, layer.output)

    def transformer(self, network: PassageEncoder, positions: str) -> str:
        """The states of the inputs "pieces" and "shapes", given their positions' embeddings."""
        embeddings = network.base.embeddings
        shapes = network.shapes.weight + embeddings.token_type_embeddings.weight[0]
        words = self.add("Gather", embeddings.word_embeddings.weight, "pieces")
        summed = self.add("Sum", words, self.add("Gather", shapes, "shapes"), positions)
        states = self.normalised(self.add("Unsqueeze", summed, ZERO), embeddings.LayerNorm)
        for layer in network.base.encoder.layer:
            states = self._layer(states, layer)
        return self.add("Squeeze", states, ZERO)

    def save(self, inputs: Mapping[str, tuple[int, int]], outputs: Mapping[str, tuple[int, int]]) -> None:
        """Inputs and outputs are given with their type and number of axes."""
        ends = (
            [helper.make_tensor_value_info(end, kind, [None] * axes) for end, (kind, axes) in side.items()]
            for side in (inputs, outputs)
        )
        model = helper.make_model(
            helper.make_graph(self.nodes, "encoder", next(ends), next(ends), self.weights),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)],
            ir_version=8,
        )
        quantise(model, self.uneven_products)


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
    graph.save(dict.fromkeys(EncoderInput._fields, NUMBERS), dict.fromkeys(Encoding._fields, TABLE))

    shutil.copyfile(MODELS / "vocabulary.txt", WORK / "vocabulary.txt")
    np.savez(WORK / "senses.npz", synsets=synsets, vectors=model.senses(torch.arange(len(synsets))).numpy())
