"""`teach`: learns a family's stones, dice and cards, from the camera or from photos."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from companion import paths
from companion.camera.cameras import is_live, open_camera
from companion.camera.pictures import load_picture
from companion.cli.console import Console, help_text
from companion.errors import UserError
from companion.geometry.rects import Picture
from companion.perception.networks import Networks
from companion.rules.box import UNDERSIDES
from companion.setup.teaching import FACES, LessonError, describe, forget_card, forget_looks, forget_stones
from companion.setup.teaching.course import ALL_STEPS, STEPS, CameraLessonRunner, LessonRunner
from companion.setup.teaching.meadow import at_reading_size, find_meadow
from companion.setup.teaching.terminal import Terminal
from companion.storage.boxfile import export_box, family_box_path, import_box
from companion.words import DEFAULT_LANGUAGE, LANGUAGES, Message

_FACES = {"dice": ["blank", *(face for face in FACES if face not in UNDERSIDES)], "symbol": list(UNDERSIDES)}


def add_arguments(parser: ArgumentParser) -> None:
    _add_flags(parser)
    parser.add_argument(
        "--picture", type=Path, action="append", metavar="FILE", help=help_text("teaching-help-picture")
    )
    parser.set_defaults(
        camera=None, box=None, pictures=None, yes=False, language=DEFAULT_LANGUAGE, photos=[], face=None
    )
    lessons = parser.add_subparsers(dest="lesson", metavar="LESSON", help=help_text("teaching-help-lesson"))
    for name in STEPS:
        summary = help_text(f"teaching-help-{name}")
        lesson = _add_flags(lessons.add_parser(name, help=summary, description=summary))
        lesson.add_argument("photos", nargs="*", type=Path, metavar="PHOTO", help=help_text("teaching-help-photos"))
        if name in _FACES:
            lesson.add_argument("--face", choices=_FACES[name], type=str.lower, help=help_text("teaching-help-face"))
    _add_flags(lessons.add_parser("show", help=help_text("teaching-help-show")))
    export = _add_flags(lessons.add_parser("export", help=help_text("teaching-help-export")))
    export.add_argument("out", type=Path, metavar="OUT.json", help=help_text("teaching-help-out"))
    forget = _add_flags(lessons.add_parser("forget", help=help_text("teaching-help-forget")))
    forget.add_argument("names", nargs="+", metavar="WHAT", help=help_text("teaching-help-what"))


def _add_flags(parser: ArgumentParser) -> ArgumentParser:
    """With no defaults, so that a flag counts before the lesson's name as well as after it."""
    flags = parser.add_argument_group("teaching", argument_default=SUPPRESS)
    flags.add_argument("--camera", metavar="SOURCE", help=help_text("teaching-help-camera"))
    flags.add_argument("--box", type=Path, metavar="FILE", help=help_text("teaching-help-box"))
    flags.add_argument("--pictures", type=Path, metavar="DIR", help=help_text("teaching-help-pictures"))
    flags.add_argument("--yes", action="store_true", help=help_text("teaching-help-yes"))
    flags.add_argument("--language", choices=LANGUAGES, type=str.lower, help=help_text("teaching-help-language"))
    return parser


def run(options: Namespace) -> int:
    if options.picture:
        if options.lesson not in (None, "cards"):
            raise UserError(Message("teaching-picture-and-lesson", lesson=options.lesson))
        options.lesson, options.photos = "cards", [*options.picture, *options.photos]
    if options.photos and options.camera is not None:
        raise UserError(Message("teaching-photos-and-camera"))
    pictures = options.pictures or paths.home() / "teaching"
    terminal = Terminal(options.box or family_box_path(), pictures, options.language, options.yes)
    if options.lesson == "show":
        terminal.show(describe(Networks(), terminal.box), "box")
    elif options.lesson == "export":
        _export(terminal, options.out)
    elif options.lesson == "forget":
        _forget(terminal, options.names)
    else:
        steps = STEPS.get(options.lesson, ALL_STEPS)
        steps = ("0" if options.face == "blank" else options.face,) if options.face else steps
        course = LessonRunner(Networks(), terminal)
        if options.photos:
            status = _from_photos(course, terminal, steps, options.photos)
        else:
            status = _from_camera(course, terminal, steps, options.camera)
        if options.lesson in (None, "stones"):
            _say_what_is_next(terminal, options.box)
        return status
    return 0


def _export(terminal: Terminal, out: Path) -> None:
    if out.suffix.lower() != ".json":
        raise UserError(Message("teaching-no-json", out=out))
    import_box(export_box(terminal.path), str(terminal.path), out)
    terminal.say(Message("teaching-saved", path=out))


def _forget(terminal: Terminal, names: list[str]) -> None:
    for name in names:
        forget = {"stones": forget_stones, "faces": forget_looks}.get(name.casefold())
        terminal.offer(forget(terminal.box) if forget else forget_card(terminal.box, name), "forget")


def _from_camera(course: LessonRunner, terminal: Terminal, steps: tuple[str, ...], source: str | None) -> int:
    source = "auto" if source is None else source
    with closing(open_camera(source)) as camera:
        CameraLessonRunner(
            course, terminal, camera.frames(), is_live(source), Console(terminal.language).complain
        ).lead(steps)
    return 0


def _from_photos(course: LessonRunner, terminal: Terminal, steps: tuple[str, ...], photos: list[Path]) -> int:
    """A bad photo is named, and the others are still taught."""
    if steps == STEPS["symbol"]:
        if len(photos) > len(steps):
            raise UserError(Message("teaching-two-photos"))
        lessons = [(step, [photo]) for step, photo in zip(steps, photos, strict=False)]
    elif steps == STEPS["cards"]:
        lessons = [(steps[0], [photo]) for photo in photos]
    else:
        lessons = [(steps[0], photos)]
    failed = False
    for step, own in lessons:
        pictures = [picture for photo in own if (picture := _load(terminal, photo, step)) is not None]
        failed = failed or len(pictures) < len(own)
        try:
            if pictures:
                course.teach(step, pictures)
        except LessonError as error:
            Console(terminal.language).complain(
                Message("error-at", place=", ".join(map(str, own)), problem=error.words)
            )
            failed = True
    return 2 if failed else 1 if course.unreadable else 0


def _load(terminal: Terminal, photo: Path, step: str) -> Picture | None:
    """At the size at which it is read, so that many large photos fit into memory."""
    try:
        picture = at_reading_size(load_picture(photo))
        return picture if step in ("cards", "house") else find_meadow(picture).picture
    except UserError as error:
        Console(terminal.language).complain(
            Message("error-at", place=photo, problem=error.words) if isinstance(error, LessonError) else error
        )
        return None


def _say_what_is_next(terminal: Terminal, path: Path | None) -> None:
    if terminal.box.inventory and not terminal.box.cards:
        flag = f" --box {path}" if path else ""
        terminal.say(Message("teaching-cards-next", flag=flag))
