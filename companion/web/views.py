"""A snapshot as the JSON that the page draws."""

from dataclasses import asdict, replace
from typing import Any

from companion.app.application import Application
from companion.app.beliefs import empty_plots
from companion.app.controller import GameSnapshot
from companion.app.lines import line_of
from companion.app.voice_download import Progress
from companion.layout import ANIMALS
from companion.rules.events import Corrected
from companion.rules.facts import TurnCorrected
from companion.rules.houses import SAFE_STONES
from companion.rules.state import House, State
from companion.rules.supply import Choice, hint
from companion.rules.tasks import awaited
from companion.storage.codec import fact_to_json
from companion.web.cures import cure_for
from companion.words import ENGLISH, in_all_languages

Json = dict[str, Any]


def state_view(device: Application) -> Json:
    snapshot, user_data, clip = device.snapshot, device.user_data, device.speaker.phone.clip
    found = {"camera": snapshot.camera_problem, "sound": device.speaker.problem, **user_data.problems}
    problems = {topic: words for topic, words in found.items() if words}
    cures = {topic: cure_for(topic, words) for topic, words in problems.items()}
    if "camera" in problems and not device.live:  # A recording has no cable to check.
        cures["camera"] = problems["camera"]
    choice = user_data.last_choice
    return {
        "revision": device.changes.revision,
        "download": _download_view(device.voice_download.progress),
        "demo": user_data.demo,
        "recorded": not device.live,
        "can_shut_down": device.power_off is not None,
        "settings": asdict(user_data.settings) | {"last_choice": asdict(choice) if choice else None},
        "problems": {topic: words.text(ENGLISH) for topic, words in problems.items()},
        "problem_texts": {topic: in_all_languages(words) for topic, words in cures.items()},
        "problem_details": {topic: in_all_languages(words) for topic, words in problems.items()},
        "clip": clip.id if clip else None,
        "game": _game_view(snapshot.game) if snapshot.game else None,
    }


def _download_view(progress: Progress | None) -> Json | None:
    if progress is None:
        return None
    problem = in_all_languages(cure_for("voice", progress.problem)) if progress.problem else None
    return {"name": progress.name, "megabytes": progress.megabytes, "running": progress.running, "problem": problem}


def _game_view(game: GameSnapshot) -> Json:
    state, task = game.state, awaited(game.state)
    at_play = task.player or awaited(replace(state, paused=False)).player
    setup, advice = state.setup, hint(state)
    return {
        "number": game.number,
        "game": setup.game,
        "side": setup.side,
        "auto": setup.auto,
        "unknown": state.unknown,
        "bare": state.bare,
        "begun": game.begun,
        "tidied": game.tidied,
        "aside": game.aside,
        "paused": state.paused,
        "winner": state.winner,
        "doubt": None if state.disputed_since is None else state.doubt,
        "players": [
            {"player": seat, "name": game.names[seat - 1], "nickname": nickname, "present": seat not in state.absent}
            for seat, nickname in enumerate(game.nicknames, start=1)
        ],
        "names_in_doubt": [name for name in game.party.names if name and game.names_in_doubt],
        "names_unmatched": game.names_unmatched,
        "kobold": state.kobold,
        "task": {"action": task.action, "player": at_play or state.next_player},
        "undo": _undo_view(game),
        "moves": game.moves,
        "next_player": state.next_player,
        "rolls": state.rolls,
        "roller": state.turn.player if state.turn and not state.held_roll else None,
        "dice": state.held_roll or (state.turn.dice if state.turn else ()),
        "colour_dice": setup.box.colour_dice,
        "tower": state.tower,
        "blue_stones": setup.box.blue_stones,
        "safe_stones": SAFE_STONES,
        "houses": [_house_view(state, house, advice) for house in state.houses if _is_shown(house)],
        "said": game.said,
        "bubble": game.bubble,
        "town": game.town.taken_at if game.town else None,
    }


def _undo_view(game: GameSnapshot) -> Json | None:
    """The event of a correction does not say what was corrected, so its fact goes with it."""
    event, fact = game.undoable, game.undoable_fact
    if event is None or fact is None:
        return None
    is_correction = isinstance(event, Corrected) or isinstance(fact, TurnCorrected)
    return line_of(0, event) | {"correction": fact_to_json(fact) if is_correction else None}


def _is_shown(house: House) -> bool:
    return bool(house.owner or house.stones or house.has_card)


def _house_view(state: State, house: House, advice: Choice | None) -> Json:
    """The next stone is the one that the voice would name, or else the lowest that is missing."""
    judgement = house.judgement
    missing = () if house.finished else judgement.missing
    advised = advice if advice and advice.plot == house.plot else None
    following = next((piece for piece in missing if not advised or piece.shape == advised.shape), None)
    astray = {*judgement.misplaced, *judgement.unneeded}
    return {
        "plot": house.plot,
        "animal": ANIMALS[house.plot - 1],
        "owner": house.owner,
        "finished": house.finished,
        "verdict": judgement.verdict,
        "in_view": state.in_view(house),
        "empty": house.plot in empty_plots(state),
        "has_card": house.has_card or house.card is not None,
        "slip": bool(house.slips),
        "card": house.card
        and [
            asdict(piece) | {"mark": "next" if piece == following else "missing" if piece in missing else "built"}
            for piece in house.card.stones
        ],
        "stones": [
            asdict(stone.piece) | {"colour": stone.colour, "mark": "astray" if index in astray else "seen"}
            for index, stone in enumerate(house.stones)
        ],
    }
