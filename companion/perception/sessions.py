"""Opens the networks' files."""

from pathlib import Path
from typing import Any

import onnxruntime

from companion.errors import UserError
from companion.paths import shipped
from companion.words import Message


def open_model(name: str, folder: Path | None, threads: int, fixed_size: bool = False) -> Any:
    """A network that `folder` lacks is the shipped one."""
    own = folder and folder / f"{name}.onnx"
    return open_session(own if own and own.exists() else shipped(f"models/{name}.onnx"), threads, fixed_size)


def open_session(path: Path, threads: int, fixed_size: bool = False) -> Any:
    if not path.is_file():
        raise UserError(Message("error-model-missing", name=path.name))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = fixed_size  # it keeps a plan for each crop size, and so grows without end
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base of their own
        raise UserError(Message("error-model-damaged", path=path)) from error
