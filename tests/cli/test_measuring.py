"""replay's flags for developers, on made-up observations and a short film."""

import json
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import cv2
import pytest

from companion.app.loop import GameLoop
from companion.audio.silent_speaker import SilentSpeaker
from companion.camera.ports import Frame
from companion.cli.main import main
from companion.lab.simulator.film import Film
from companion.lab.simulator.fixtures import small_table
from companion.perception.networks import Networks
from companion.rules.facts import Paused, TowerCorrected
from companion.rules.state import Setup
from companion.storage.evidence import Evidence, EvidenceWriter, Heading
from companion.storage.moments import Moment
from companion.storage.party import Party
from companion.storage.recording import Recorder
from companion.world.observation import Thing
from tests.referee.bare import BareTable

FIXTURES = Path(__file__).parents[2] / "fixtures/images"
NASTY = '"><script>alert(1)</script>'


def run(capfd, *arguments):
    code = main(list(map(str, arguments)))
    return code, *capfd.readouterr()


def replayed(capfd, *arguments):
    code, out, err = run(capfd, "replay", *arguments, "--json")
    assert (code, err) == (0, "")
    return [json.loads(line) for line in out.splitlines()]


def only(event, lines):
    return [line for line in lines if line["event"] == event]


class StoredTable(BareTable):
    """Keeps its observations, with a thing for each die."""

    def __init__(self):
        self.moments = []
        super().__init__(2, players=2, side="free")

    def see(self, seconds=1.0, **changes):
        for _ in range(round(seconds * 4)):
            super().see(0.25, **changes)
            dice = [Thing(d.serial, "die", (90, 90, 130, 130), 0.87, ((d.top, 0.91),)) for d in self.seen.dice]
            self.moments.append(Moment(self.seen.t, replace(self.seen, things=tuple(dice)), size=(2304, 1296)))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Three rolls are seen. The truth has another second one, and a card that was never seen."""
    folder, table, events = tmp_path_factory.mktemp("game"), StoredTable().deal(), []
    for player, seen, true in [
        (1, "red red white", None),
        (2, "red white white", "red red red"),
        (1, "yellow red red", None),
    ]:
        began = table.seen.t
        table.throw(seen, by=player)
        events.append(
            {"event": "roll", "player": player, "dice": (true or seen).split(), "from": began, "t": began + 1.5}
        )
    table.see(4)
    events.append({"event": "card", "card": NASTY, "from": 1, "t": 2})
    events += [{"event": "card", "from": 0, "t": 5, "optional": True}] * 4
    (folder / "truth.json").write_text(json.dumps({"players": 2, "game": 1, "side": "free", "events": events}))
    writer = EvidenceWriter(Heading(table.party))
    for moment in table.moments:
        writer.as_stored(moment)
    writer.save(folder / "a.evidence")
    return folder / "a.evidence", folder / "truth.json", table.lines


@pytest.fixture(scope="module")
def frames():
    frames = []
    film = Film(small_table(11, blue=2), frames.append)
    film.wait(1.5)
    film.throw("red", "white", "yellow", then_wait=0.8)
    return frames


def test_evidence_gives_the_same_lines_with_no_network(game, capfd, monkeypatch):
    monkeypatch.delattr("onnxruntime.InferenceSession")
    assert replayed(capfd, game[0])[: len(game[2])] == game[2]


def test_a_recording_with_its_past_and_corrections_replays_from_its_evidence(frames, capfd, tmp_path):
    recorder = Recorder()
    for frame in frames:
        recorder.add(frame)
    recorder.save(
        tmp_path / "a.zwergen",
        Party(Setup(2, side="free")),
        [Paused(True)],
        (),
        [(0.3, Paused(False)), (0.6, TowerCorrected(1))],
    )
    lines = replayed(
        capfd, tmp_path / "a.zwergen", "--evidence", tmp_path / "a.evidence", "--report", tmp_path / "page"
    )
    assert only("roll", lines) and only("pause_changed", lines)
    assert replayed(capfd, tmp_path / "a.evidence") == lines
    assert cv2.imread(str(max((tmp_path / "page").glob("*.jpg")))).std() > 10


def test_a_lost_camera_and_the_catching_up_after_it_are_evidence(frames, capfd, tmp_path):
    party, lines = Party(Setup(2, side="free")), []
    writer = EvidenceWriter(Heading(party))
    table = GameLoop(Networks(), SilentSpeaker(), lines.append, store=writer.as_stored)
    table.begin(party)
    for tenth in range(70):
        table.step(Frame(tenth / 10, frames[0].picture if tenth < 5 else None if tenth < 60 else frames[-1].picture))
        assert table.moment.catch_up == (tenth == 60)
    table.finish_speaking()
    writer.save(tmp_path / "a.evidence")
    assert [line["what"] for line in only("notice", lines)][:2] == ["camera_lost", "camera_back"]
    assert replayed(capfd, tmp_path / "a.evidence") == lines


def test_the_score_follows_each_miss_and_untrue_event(game, capfd):
    lines = replayed(capfd, game[0], "--truth", game[1])
    assert [miss["truth"]["event"] for miss in only("miss", lines)] == ["roll", "card"]
    assert [untrue["claim"]["dice"] for untrue in only("untrue", lines)] == [["red", "white", "white"]]
    assert (lines[-1]["event"], lines[-1]["by_kind"]) == ("score", {"card": [0, 1], "roll": [2, 3]})


@pytest.mark.parametrize(("language", "words"), [("en", "Something else was reported"), ("de", "Nicht gemeldet")])
def test_the_report_shows_each_event_and_miss(game, language, words, capfd, tmp_path):
    (tmp_path / "belief-00099.jpg").touch()
    (tmp_path / "mine.jpg").touch()
    code, out, _ = run(capfd, "replay", game[0], "--truth", game[1], "--report", tmp_path, "--language", language)
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert code == 0 and words in out and words in page and "0.87" in page
    assert (page.count('<section id="e') > 5, page.count('class="miss"'), page.count('class="untrue"')) == (True, 4, 2)
    parser, tags = HTMLParser(), set()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(page)
    assert "script" not in tags and "&lt;script" in page and "http" not in page
    assert [image.name for image in tmp_path.glob("*.jpg") if image.name not in page] == ["mine.jpg"]


@pytest.mark.parametrize(
    ("flags", "rolls", "reported"),
    [
        (["--to", "10"], ["red red white"], [1, 2]),
        (["--from", "0:14.5"], ["yellow red red"], [1, 1]),
    ],
)
def test_a_stretch_keeps_the_clock_and_is_scored_alone(game, flags, rolls, reported, capfd):
    lines = replayed(capfd, game[0], "--truth", game[1], *flags)
    assert [" ".join(line["dice"]) for line in only("roll", lines)] == rolls
    assert (lines[-1]["reported"], lines[-1]["unjust"]) == (reported, 0)


def test_a_flag_changes_only_its_part_of_the_stored_set_up(game, capfd, tmp_path):
    replayed(capfd, game[0], "--players", 3, "--evidence", tmp_path / "b.evidence")
    assert Evidence(tmp_path / "b.evidence").heading.party.setup == replace(
        Evidence(game[0]).heading.party.setup, players=3
    )


@pytest.mark.parametrize(
    ("flags", "set_up"),
    [([], (4, 2, "free", False)), (["--players", 5], (5, 2, "free", False)), (["--auto"], (2, 1, "free", True))],
)
def test_the_truth_gives_the_set_up_that_the_flags_leave_open(frames, flags, set_up, capfd, tmp_path):
    cv2.imwrite(str(tmp_path / "0.jpg"), frames[0].picture[:90, :160])
    (tmp_path / "t.json").write_text('{"players": 4, "game": 2, "side": "free", "events": []}')
    replayed(capfd, tmp_path, "--truth", tmp_path / "t.json", "--evidence", tmp_path / "a.evidence", *flags)
    setup = Evidence(tmp_path / "a.evidence").heading.party.setup
    assert (setup.players, setup.game, setup.side, setup.auto) == set_up


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.evidence", "--from", "1:75"], "is no time"),
        (["a.evidence", "--from", "nan"], "is no time"),
        (["a.evidence", "--from", "9", "--to", "3"], "later than"),
        (["a.evidence", "--from", "9:00"], "no frame in that stretch"),
        (["a.evidence", "--truth", "none.json"], "cannot read none.json"),
        (["a.evidence", "--truth", "a.evidence"], "no JSON object"),
        (["a.evidence", "--truth", "timeless.json"], "events.0.from is missing"),
        (["a.evidence", "--evidence", "a.evidence"], "being played"),
        (["a.evidence", "--evidence", "a.mp4"], "ends in .evidence"),
        (["a.evidence", "--report", "timeless.json"], "cannot write"),
        (["a.evidence", "--annotate", "seen"], "needs pictures"),
        (["a.evidence", "--interval", "2"], "folder of photos"),
        (["none.evidence"], "cannot read"),
        ([".", "--interval", "0"], "at least 0.1"),
        ([FIXTURES / "demo.mp4", "--models", "none"], "no network in none"),
        ([FIXTURES / "demo.mp4", "--models", "."], "no network in ."),
        ([FIXTURES, "--to", "3"], "not for fixtures"),
        ([FIXTURES, "--write-expected"], "none is overwritten"),
    ],
)
def test_bad_input_gets_one_clear_line(game, arguments, cause, capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(game[0], tmp_path)
    Path("timeless.json").write_text('{"players": 2, "game": 1, "side": "free", "events": [{"event": "symbol"}]}')
    code, _, err = run(capfd, "replay", *arguments)
    assert (code, err.count("\n")) == (2, 1) and cause in err


def test_see_takes_other_networks(capfd, tmp_path):
    (tmp_path / "detector.onnx").write_text("hello")
    code, _, err = run(capfd, "see", FIXTURES / "window-white.jpg", "--models", tmp_path)
    assert code == 2 and "no ONNX model" in err


def test_a_written_expectation_passes_until_it_is_corrected(game, frames, capfd, tmp_path):
    shutil.copy(game[0], tmp_path)
    cv2.imwrite(str(tmp_path / "b.jpg"), frames[-1].picture)
    assert len(replayed(capfd, tmp_path, "--write-expected")) == 2
    assert {line["outcome"] for line in only("fixture", replayed(capfd, tmp_path))} == {"right"}
    (tmp_path / "b.jpg").unlink()
    assert "belongs to no picture" in run(capfd, "replay", tmp_path)[2]
    (tmp_path / "b.expected.json").unlink()
    right = json.loads((tmp_path / "a.expected.json").read_text())
    shorter, known = {"events": right["events"][:-1]}, {"known_misses": {"events": "a hand"}}
    for expected, exit_code, words in [
        (shorter, 1, "DIFFERS"),
        (shorter | known, 0, "known miss (a hand)"),
        (right | known, 1, "delete it from known_misses"),
        ({"events": 3}, 2, "events is missing or wrong"),
        ({}, 2, "nothing to check"),
    ]:
        (tmp_path / "a.expected.json").write_text(json.dumps(expected))
        code, out, err = run(capfd, "replay", tmp_path)
        assert code == exit_code and words in out + err
