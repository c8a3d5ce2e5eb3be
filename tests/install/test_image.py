"""build_image.sh, in front of a stand-in for sdm that runs the plugin's first phase."""

import hashlib
import json
import lzma
import os
import re
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
SDM = """#!/bin/bash
if [ "$1" = --customize ]; then
    mkdir -p "$MOUNTED"
    [[ " $* " == *" --plugin sshd:enablesvc=no "* ]] || touch "$MOUNTED/ssh is on"
fi
while [ $# -gt 1 ]; do
    [[ $1 != --plugin || $2 != /* ]] || SDMPT=$MOUNTED "${2%%:*}" 0 "${2#*:}" || exit
    shift
done
echo changed >>"$1"
"""
needs_a_commit = pytest.mark.skipif(not (REPOSITORY / ".git").exists(), reason="an image is built from a commit")


@pytest.fixture
def build(tmp_path):
    (tmp_path / "sdm").write_text(SDM)
    (tmp_path / "sdm").chmod(0o755)
    (tmp_path / "lite.img.xz").write_bytes(lzma.compress(b"Pi OS\n"))
    command = [REPOSITORY / "tools/build_image.sh", tmp_path / "lite.img.xz", tmp_path / "out"]
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "MOUNTED": str(tmp_path / "card")}
    return lambda *url: subprocess.run([*command, *url], env=environment, capture_output=True, text=True)


@needs_a_commit
def test_a_published_image_has_a_manifest_its_source_and_no_ssh(build, tmp_path):
    assert build("https://downloads.example/v1/").returncode == 0
    manifest = (tmp_path / "out/zwergenstadt.rpi-imager-manifest").read_text()
    (system,) = json.loads(manifest)["os_list"]
    assert system["url"] == "https://downloads.example/v1/zwergenstadt.img.xz" and str(tmp_path) not in manifest
    image = lzma.decompress((tmp_path / "out/zwergenstadt.img.xz").read_bytes())
    assert image.startswith(b"Pi OS\nchanged") and system["init_format"] == "cloudinit-rpi"
    assert (system["extract_size"], system["extract_sha256"]) == (len(image), hashlib.sha256(image).hexdigest())
    assert os.access(tmp_path / "card/usr/local/src/zwergenstadt/install.sh", os.X_OK)
    assert not (tmp_path / "card/ssh is on").exists()


@needs_a_commit
def test_no_file_names_a_path_of_the_builder_s(build, tmp_path):
    assert "no web address" in build(f"file://{tmp_path}").stderr
    assert "Use custom" in build().stdout
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["zwergenstadt.img.xz"]


@pytest.mark.parametrize(("phase", "installs"), [("1", False), ("post-install", True)])
def test_the_installer_runs_after_sdm_s_upgrade(phase, installs, tmp_path):
    (tmp_path / "install.sh").write_text('#!/bin/sh\necho "$@"')
    (tmp_path / "install.sh").chmod(0o755)
    plugin = (REPOSITORY / "tools/sdm_plugin.sh").read_text().replace("/usr/local/src/zwergenstadt", str(tmp_path))
    assert subprocess.check_output(["bash", "-c", plugin, "plugin", phase]) == (b"--image\n" if installs else b"")


@pytest.mark.parametrize(("image", "action"), [("no", b"setup"), ("yes", b"prepare")])
def test_an_image_ships_no_piper_voice_but_the_usual_sentences(image, action):
    script = f'source install.sh; as_service() {{ echo "$@"; }}; image={image} offline=no; fetch_voices; prepare_speech'
    printed = subprocess.check_output(["bash", "-c", script], cwd=REPOSITORY)
    assert re.findall(rb"zwergenstadt voice (\w+)", printed) == [action]
