"""Imports point one way."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "companion"
BASE = {"angles", "errors", "guidance", "paths", "layout", "words"}
SEEING = BASE | {"rules", "geometry", "perception"}
GAME = SEEING | {"world", "referee", "narration", "camera", "audio", "button", "storage"}
MEASURING = ("benchmark", "expectations", "report", "scoring", "truth_file")
MIGRATION = {"referee.conclusions", "referee.shown_cards"}
MAY_IMPORT = {
    "angles": set(),
    "words": set(),
    "guidance": set(),
    "errors": {"words"},
    "paths": set(),
    "layout": {"paths"},
    "rules": {"errors", "words"},
    "camera": BASE | {"storage.atomic"},
    "audio": BASE | {"storage.atomic"},
    "button": BASE,
    "geometry": BASE | {"rules.box"},
    "perception": BASE | {"geometry", "rules.box", "rules.houses"},
    "world": BASE | {"geometry", "perception", "rules.box", "rules.houses"},
    "referee": BASE | {"rules", "world.observation", "perception.cards", "perception.health"},
    "narration": BASE | {"rules", "audio.ports"},
    "storage": BASE | {"rules", "camera.ports", "camera.pictures", "world.observation"} | MIGRATION,
    "setup": SEEING | {"camera", "audio", "button", "storage", "world.cells"},
    "app": GAME | {"setup.advice", "setup.teaching"},
    "lab": GAME | {"app", "setup.kit", "setup.teaching"},
    "web": GAME | {"app", "setup"},
    "cli": GAME | {"app", "setup", "web"} | {f"lab.{tool}" for tool in MEASURING},
    "__main__": {"cli"},
    "__init__": set(),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_each_part_imports_only_what_lies_below_it():
    trespasses = []
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        allowed = tuple(f"companion.{name}." for name in MAY_IMPORT[part] | {part})
        trespasses += [
            (path.name, n) for n in imports(path) if n.startswith("companion") and not f"{n}.".startswith(allowed)
        ]
    assert trespasses == []


def test_the_rules_know_no_clock_file_or_chance():
    used = {name.split(".")[0] for path in (PACKAGE / "rules").glob("*.py") for name in imports(path)}
    assert used <= {"companion", "collections", "dataclasses", "functools", "typing"}


@pytest.mark.parametrize("command", ["play", "demo"])
def test_a_game_loads_nothing_heavy(command):
    code = f"import sys, companion.cli.{command}_command; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "onnxruntime" in loaded
    assert not {
        "torch",
        "ultralytics",
        "moderngl",
        "reportlab",
        "fastapi",
        "companion.setup.kit",
        "companion.lab",
    } & set(loaded)


def test_loading_the_models_leaves_no_trace_of_telemetry(tmp_path):
    code = "from companion.perception.networks import Networks; Networks()"
    subprocess.run([sys.executable, "-c", code], env={"HOME": str(tmp_path)}, cwd=PACKAGE.parent, check=True)
    assert list(tmp_path.iterdir()) == []
