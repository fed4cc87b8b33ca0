"""Turns the float encoder into the int8 one that ships."""

import numpy as np
import onnx
import onnxruntime
from onnx import ModelProto, TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

from reader.language.passages import cut_passages
from reader.language.pieces import Pieces
from resources.recipes.senses.corpora import novel_paragraphs
from resources.recipes.senses.places import MODELS, WORK
from resources.recipes.senses.workspace import tokenize

SAMPLE_PASSAGES = 300


def _peaks(model: ModelProto, names: list[str]) -> list[np.ndarray]:
    """The largest value in each column of these inner tables, over passages from the novels."""
    watched = onnx.load_from_string(model.SerializeToString())
    watched.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    session = onnxruntime.InferenceSession(watched.SerializeToString())
    to_pieces, texts = Pieces(MODELS / "vocabulary.txt"), list(novel_paragraphs())
    passages, found = cut_passages(texts), []
    for passage in passages[:: len(passages) // SAMPLE_PASSAGES]:
        inputs = to_pieces(tokenize(" ".join(texts[number][start:end] for number, start, end in passage)))
        tables = session.run(names, {name: np.int64(values) for name, values in inputs._asdict().items()})
        found.append([np.abs(table[0]).max(axis=0) for table in tables])
    return [np.max(each, axis=0) for each in zip(*found, strict=True)]


def quantise(model: ModelProto, products: list[str]) -> None:
    """One scale serves a product's whole input in int8, so first its few loud columns are turned down."""
    graph = model.graph
    weights = {each.name: each for each in graph.initializer}
    nodes = [node for node in graph.node if node.name in products]
    for node, peaks in zip(nodes, _peaks(model, [node.input[0] for node in nodes]), strict=True):
        loudness, name = np.sqrt(np.maximum(peaks / np.median(peaks), 1)), f"{node.name} evened"
        table = weights[node.input[1]]
        table.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(table) * loudness[:, None], table.name))
        graph.initializer.append(numpy_helper.from_array(1 / loudness, f"{name} by"))
        evening = helper.make_node("Mul", [node.input[0], f"{name} by"], [name], name)
        graph.node.insert([each.name for each in graph.node].index(node.name), evening)
        node.input[0] = name
    quantize_dynamic(
        model,
        WORK / "encoder.onnx",
        per_channel=True,
        # With all eight bits, sums overflow on x86 processors that lack VNNI.
        reduce_range=True,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
