"""Turns recordings and photos into a data set in ultralytics' format, labelled by what the game made of them."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.camera.cameras import open_recording
from companion.camera.folder import INDEX_NAME
from companion.camera.pictures import PICTURE_SUFFIXES
from companion.errors import UserError, cause_of
from companion.lab.dataset import folder
from companion.lab.dataset.sources import from_photo, from_recording
from companion.perception.networks import Networks
from companion.rules.box import Box
from companion.storage.boxfile import family_box
from companion.storage.recording import SUFFIX, Recording


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 2 if an input gave nothing. The others are still written."""
    parser = argparse.ArgumentParser(prog="python -m companion.lab.dataset", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder")
    parser.add_argument("inputs", type=Path, nargs="+", metavar="INPUT", help="a recording, a photo, or a folder")
    parser.add_argument("--every", type=float, default=2.0, metavar="SECONDS", help="the least time between frames")
    parser.add_argument("--box", type=Path, metavar="FILE", help="the box file; by default the family's")
    parser.add_argument("--models", type=Path, metavar="DIR", help="other networks")
    options = parser.parse_intermixed_args(arguments)
    if not options.every >= 0.1:
        parser.error("--every must be at least 0.1 seconds.")
    if options.models and not options.models.is_dir():
        parser.error(f"--models: there is no folder {options.models}.")
    try:
        if options.out.exists() and (options.out.is_file() or any(options.out.iterdir())):
            parser.error(f"{options.out} is not empty, and may hold labels that were put right. Name a new folder.")
        networks, box = Networks(options.models), family_box(options.box)
        folder.begin(options.out)
        problems = _write(options.out, options.inputs, networks, box, options.every)
    except UserError as error:
        problems = [str(error)]
    except OSError as error:
        problems = [f"cannot use {error.filename}: {cause_of(error)}. Check the name, and the room on the disk."]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 2 if problems else 0


def _write(out: Path, inputs: Sequence[Path], networks: Networks, box: Box, every_s: float) -> list[str]:
    """Returns what went wrong. Names begin with a number, as two inputs may have the same name."""
    problems, photos = [], []
    with TemporaryDirectory(dir=out) as photo_scratch:
        for number, path in enumerate((file for given in inputs for file in _files_of(given)), 1):
            name = f"{number:03}-{path.stem}"
            try:
                if _is_photo(path):
                    photos.append(from_photo(path, Path(photo_scratch, f"{name}.jpg"), networks, box))
                    print(f"{path}: {len(photos[-1].labels)} labels", flush=True)
                else:
                    _write_recording(out, path, name, networks, box, every_s)
            except UserError as error:
                problems.append(str(error))
        folder.add(out, "", photos)
    return problems


def _write_recording(out: Path, path: Path, name: str, networks: Networks, box: Box, every_s: float) -> None:
    camera = Recording(path) if path.suffix.lower() == SUFFIX else open_recording(path)
    with closing(camera), TemporaryDirectory(dir=out) as scratch:
        examples = list(from_recording(camera.frames(), Path(scratch), networks, box, every_s))
        if not examples:
            raise UserError(f"{path}: no stone or die was made out. Film the table upright, for a few seconds or more.")
        folder.add(out, f"{name}-", examples)
    print(f"{path}: {len(examples)} frames, {sum(len(example.labels) for example in examples)} labels", flush=True)


def _files_of(path: Path) -> list[Path]:
    """A folder is a recording if it has an index of times. Otherwise its photos have nothing to do with each other."""
    if path.is_dir() and not (path / INDEX_NAME).exists():
        return sorted(filter(_is_photo, path.iterdir())) or [path]
    return [path]


def _is_photo(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES and not path.name.startswith(".")


if __name__ == "__main__":
    sys.exit(main())
