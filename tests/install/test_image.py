"""build_image.sh, in front of a stand-in for sdm that runs the plugin's first phase."""

import hashlib
import json
import lzma
import os
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
SDM = """#!/bin/bash
while [ $# -gt 1 ]; do [ "$1" != --plugin ] || SDMPT=$MOUNTED "${2%%:*}" 0 "${2#*:}" || exit; shift; done
echo changed >>"$1"
"""


@pytest.mark.skipif(not (REPOSITORY / ".git").exists(), reason="an image is built from a commit")
def test_the_manifest_describes_the_image_and_the_source_is_inside(tmp_path):
    (tmp_path / "sdm").write_text(SDM)
    (tmp_path / "sdm").chmod(0o755)
    (tmp_path / "lite.img.xz").write_bytes(lzma.compress(b"Pi OS\n"))
    subprocess.run(
        [REPOSITORY / "tools/build_image.sh", tmp_path / "lite.img.xz", tmp_path / "out"],
        env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "MOUNTED": str(tmp_path / "card")},
        check=True,
    )
    (system,) = json.loads((tmp_path / "out/zwergenstadt.rpi-imager-manifest").read_text())["os_list"]
    image = lzma.decompress(Path(system["url"].removeprefix("file://")).read_bytes())
    assert image.startswith(b"Pi OS\nchanged") and system["init_format"] == "cloudinit-rpi"
    assert (system["extract_size"], system["extract_sha256"]) == (len(image), hashlib.sha256(image).hexdigest())
    assert os.access(tmp_path / "card/usr/local/src/zwergenstadt/install.sh", os.X_OK)
