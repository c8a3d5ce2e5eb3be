#!/bin/bash
# Builds a ready card image of the last commit.
#
#   sudo tools/build_image.sh RASPIOS-LITE-ARM64.img.xz FOLDER [URL]
#
# URL is where FOLDER will be published. With it there is also a manifest for Raspberry Pi Imager 2.0.3 or later.
# It needs sdm (github.com/gitbls/sdm), xz, and the internet. The card then needs none.
set -euo pipefail
repository=$(realpath "$(dirname "$0")/..")
readonly MORE_MB=2560

fail() {
    echo "build_image.sh: $*" >&2
    exit 2
}

[[ $# -ge 2 ]] || { sed -n '2,7s/^# \?//p' "$0" >&2 && exit 2; }
[[ -f $1 ]] || fail "there is no file $1. Download 'Raspberry Pi OS Lite (64-bit)' from raspberrypi.com."
[[ ${3:-https://} =~ ^https?:// ]] || fail "'$3' is no web address. Give the one at which the image will be published."
command -v sdm >/dev/null || fail "sdm is missing. Install it from github.com/gitbls/sdm."
mkdir -p "$2"
folder=$(realpath "$2") work=$(mktemp -d -p "$folder")
trap 'rm -rf "$work"' EXIT
image=$work/zwergenstadt.img
# sdm splits a plugin's settings at these characters.
[[ $work$repository != *[:\|\ ]* ]] || fail "sdm cannot take a path with a space, ':' or '|'. Use other folders."

xz --decompress --stdout --force "$1" >"$image"
git -c safe.directory="$repository" -C "$repository" archive --output "$work/source.tar" HEAD
sdm --customize --batch --extend --xmb "$MORE_MB" --regen-ssh-host-keys --nowait-timesync \
    --apt-options noautoremove --plugin sshd:enablesvc=no \
    --plugin "$repository/tools/sdm_plugin.sh:source=$work/source.tar" "$image"
sdm --shrink "$image"
xz --threads=0 --keep "$image"
mv "$image.xz" "$folder/"
echo "In Raspberry Pi Imager, choose 'Use custom' and $folder/zwergenstadt.img.xz."

# A manifest names the image by an absolute address, and a path on this computer would work on no other.
rm -f "$folder/zwergenstadt.rpi-imager-manifest"
[[ -n ${3:-} ]] || exit 0
python3 - "$image" "$folder" "$3" <<'PYTHON'
import datetime, hashlib, json, pathlib, sys

image, folder, url = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]), sys.argv[3]
packed = folder / f"{image.name}.xz"
with image.open("rb") as file:
    digest = hashlib.file_digest(file, "sha256").hexdigest()
models = {"Raspberry Pi 5": "pi5-64bit", "Raspberry Pi 4": "pi4-64bit"}
system = {
    "name": "Zwergenstadt",
    "description": "The companion for Die Zwerge-Stadt, on Raspberry Pi OS Lite",
    "url": f"{url.rstrip('/')}/{packed.name}",
    "icon": "",
    "release_date": datetime.date.today().isoformat(),
    "image_download_size": packed.stat().st_size,
    "extract_size": image.stat().st_size,
    "extract_sha256": digest,
    "init_format": "cloudinit-rpi",
    "devices": list(models.values()),
}
devices = [{"name": name, "description": name, "tags": [tag], "matching_type": "exclusive"} for name, tag in models.items()]
manifest = {"imager": {"devices": devices}, "os_list": [system]}
(folder / "zwergenstadt.rpi-imager-manifest").write_text(json.dumps(manifest, indent=1))
PYTHON
