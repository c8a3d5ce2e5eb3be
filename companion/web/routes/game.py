"""The state of the game, new games and corrections."""

import json
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from companion.app.application import Application
from companion.app.beliefs import Beliefs
from companion.app.controller import GameController
from companion.app.refusals import Refusal
from companion.rules import facts
from companion.storage.codec import fact_from_json
from companion.storage.settings import Choice
from companion.web.guard import is_paired
from companion.web.routes.common import Form, KnownLanguage
from companion.web.views import state_view
from companion.words import DEFAULT_LANGUAGE, Message

LONGEST_WAIT_S = 20.0
MOST_DICE = 6
PARENTS_FACTS = (
    facts.Rolled,
    facts.TowerCorrected,
    facts.HouseCorrected,
    facts.TurnCorrected,
    facts.Seated,
    facts.Named,
    facts.ChildRemoved,
    facts.GameCorrected,
    facts.SideCorrected,
    facts.OwnerCorrected,
    facts.Answered,
    facts.Paused,
    facts.Undone,
)


class NewGame(Form):
    """With `auto` the table decides the number of children, the game and the side. So it does if nothing is given."""

    names: list[str] = Field(["", ""], max_length=20)
    auto: bool | None = None
    game: Literal[1, 2] = 1
    side: Literal["exact", "free"] = "free"
    kobold: int | None = None
    house_rules: bool = True
    language: KnownLanguage = DEFAULT_LANGUAGE


class Correction(Form):
    """`fact` is written as in the journal. A house with no stone to be seen is finished only with `unseen`."""

    fact: dict[str, Any]
    rolls: int | None = None
    moves: int | None = None
    unseen: bool = False


def router(device: Application) -> APIRouter:
    routes, user_data = APIRouter(prefix="/api"), device.user_data

    @lru_cache(maxsize=1)
    def state_json(version: int) -> str:
        return json.dumps({"version": version, **state_view(device)})

    def begin(choice: Choice) -> None:
        party = user_data.party(choice)
        user_data.note("journal", None)
        device.call(lambda controller: controller.begin(party))

    @routes.get("/state")
    async def state(request: Request, after: int = 0) -> Response:
        await device.changes.after(after, LONGEST_WAIT_S)
        if not is_paired(request, device.pairing):  # It may have been removed while it waited.
            raise Refusal("unpaired")
        return Response(state_json(device.changes.version), media_type="application/json")

    @routes.post("/game")
    def new_game(form: NewGame) -> None:
        names = _distinct(form.names)
        auto = not form.model_fields_set & {"names", "game", "side", "kobold"} if form.auto is None else form.auto
        if auto:
            begin(Choice(names, house_rules=form.house_rules, language=form.language, auto=True))
        else:
            begin(Choice(names, form.game, form.side, form.kobold, form.house_rules, form.language))

    @routes.post("/game/again")
    def again() -> None:
        if (game := device.snapshot.game) is None:
            raise Refusal("no_game")
        begin(Choice.of(replace(game.party, setup=game.state.setup)))

    @routes.post("/game/carry-on")
    def carry_on() -> None:
        game = device.snapshot.game
        if game and game.aside and not (game.begun and device.live):
            again()  # Nothing is lost, and the box may have been taught meanwhile.
        else:
            device.call(GameController.carry_on)

    @routes.post("/game/repeat")
    def repeat() -> None:
        device.call(GameController.repeat)

    @routes.post("/game/help")
    def help_child() -> None:
        device.call(GameController.help)

    @routes.post("/game/same-children")
    def same_children() -> None:
        device.call(GameController.confirm_names)

    @routes.post("/game/correction")
    def correct(form: Correction) -> None:
        fact = _parents_fact(form.fact)
        if isinstance(fact, facts.Seated | facts.Named) and fact.name and (game := device.snapshot.game):
            others = {name for player, name in enumerate(game.names, start=1) if player != fact.player}
            fact = replace(fact, name=_distinct([*others, fact.name])[-1])
            replace(game.party, names=(fact.name,))  # It refuses a name that cannot be spoken.
        device.call(lambda controller: controller.correct(fact, form.rolls, form.moves, form.unseen))

    @routes.get("/beliefs")
    def beliefs() -> Beliefs:
        return device.call(GameController.beliefs)

    return routes


def _distinct(typed: Sequence[str]) -> tuple[str, ...]:
    names = tuple(unicodedata.normalize("NFC", name.strip()) for name in typed)
    heard = [" ".join(name.casefold().split()) for name in names]
    for name, sound in zip(names, heard, strict=True):
        if name and heard.count(sound) > 1:
            raise Refusal("same_name", name=name)
    return names


def _parents_fact(data: dict[str, Any]) -> facts.Fact:
    try:
        fact = fact_from_json(data)
    except (KeyError, TypeError, ValueError) as error:
        raise Refusal("malformed", detail=Message("refusal-no-fact")) from error
    if not isinstance(fact, PARENTS_FACTS):
        raise Refusal("malformed", detail=Message("refusal-cameras-fact"))
    if isinstance(fact, facts.Rolled) and len(fact.dice) > MOST_DICE:
        raise Refusal("malformed", detail=Message("refusal-many-dice", most=MOST_DICE))
    return fact
