"""Runs a task's network in ONNX Runtime, and checks that it answers as reqsift does."""

import sys
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from task import Task
from timing import report

TOKENS_PER_BATCH = 512  # larger batches are slower


def session_of(task: Task) -> Any:
    """Build the network of matrix products, which are faster than Conv."""
    weights = {
        "vectors": task.vectors,
        "bias": task.bias,
        "output": task.output,
        "output_bias": task.output_bias,
        "axis": np.array([1]),
    }
    node = helper.make_node
    nodes = [node("Gather", ["vectors", "ids"], ["words"])]
    for width, taps in zip(task.widths, task.taps, strict=True):
        shifted = []
        for position in range(width):
            name = f"{width}_{position}"
            weights[f"tap{name}"] = taps[position].T
            weights[f"from{name}"] = np.array([position])
            weights[f"to{name}"] = np.array([position + 1 - width or 1 << 30])
            nodes.append(node("MatMul", ["words", f"tap{name}"], [f"product{name}"]))
            nodes.append(node("Slice", [f"product{name}", f"from{name}", f"to{name}", "axis"], [f"shifted{name}"]))
            shifted.append(f"shifted{name}")
        nodes.append(node("Sum", shifted, [f"sum{width}"]))
        nodes.append(node("ReduceMax", [f"sum{width}"], [f"max{width}"], axes=[1], keepdims=0))
    nodes += [
        node("Concat", [f"max{width}" for width in task.widths], ["pooled"], axis=1),
        node("Add", ["pooled", "bias"], ["biased"]),
        node("Relu", ["biased"], ["active"]),
        node("Gemm", ["active", "output", "output_bias"], ["logits"], transB=1),
    ]
    graph = helper.make_graph(
        nodes,
        "cnn",
        [helper.make_tensor_value_info("ids", TensorProto.INT64, ["rows", "tokens"])],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["rows", 2])],
        [numpy_helper.from_array(array, name) for name, array in weights.items()],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def main() -> None:
    """Time the task, after a batch to warm up."""
    task = Task(sys.argv[1])
    session, batches = session_of(task), task.even_batches(TOKENS_PER_BATCH)
    session.run(None, {"ids": batches[0][1]})
    answers: list[Any] = []
    report(lambda: answers.extend(session.run(None, {"ids": ids})[0] for _, ids in batches))
    ours = np.array(task.json["Margins"])
    for (indexes, _), logits in zip(batches, answers, strict=True):
        np.testing.assert_allclose(logits[:, 1] - logits[:, 0], ours[indexes], atol=0.01)


main()
