"""The rules' one entrance."""

from dataclasses import replace

from companion.rules import building, dealing, ending, facts, finding, kobold, seating, sites, supply, turns
from companion.rules.events import PauseChanged
from companion.rules.facts import Fact
from companion.rules.state import Outcome, State

_MOVES = facts.Rolled | facts.CardShown | facts.CardDealt | facts.BlueShown


def step(state: State, fact: Fact) -> Outcome:
    """A fact that makes no sense in this state changes nothing."""
    if state.winner or (state.paused and isinstance(fact, _MOVES)):
        return state, ()
    before = state
    state, events = _apply(state, fact)
    if state.winner:
        return state, events
    if state.rolls > before.rolls and isinstance(fact, facts.Rolled):
        state = ending.after_roll(building.slips_forgiven(state))
    state, found = finding.settled(state, before, events)
    state, cards = sites.with_cards(state)
    state, finished = building.newly_finished(state)
    state, over = ending.ended(dealing.with_cards_due(state))
    return state, events + found + cards + finished + over


def _apply(state: State, fact: Fact) -> Outcome:
    match fact:
        case facts.SheetsSeen():
            return sites.sheets_seen(state, fact)
        case facts.SiteSeen():
            return sites.site_seen(state, fact)
        case facts.SiteGone():
            return sites.site_gone(state, fact)
        case facts.ChildrenFound():
            return finding.children_found(state, fact)
        case facts.SideFound():
            return finding.side_found(state, fact)
        case facts.CardShown():
            return dealing.card_shown(state, fact)
        case facts.CardDealt():
            return dealing.card_dealt(state, fact)
        case facts.HouseTrusted():
            return building.house_trusted(state, fact)
        case facts.Redealt():
            return dealing.redealt(state, fact)
        case facts.CardLearned():
            return dealing.card_learned(state, fact)
        case facts.Rolled():
            return turns.rolled(state, fact)
        case facts.BlueShown():
            return kobold.blue_shown(state, fact)
        case facts.TowerSeen():
            return kobold.tower_seen(state, fact)
        case facts.TowerRecounted():
            return kobold.tower_recounted(state, fact)
        case facts.HouseSeen():
            return building.house_seen(state, fact)
        case facts.SupplySeen():
            return supply.supply_seen(state, fact), ()
        case facts.StockCounted():
            return finding.stock_counted(state, fact)
        case facts.Answered():
            return ending.answered(state, fact)
        case facts.TowerCorrected():
            return kobold.tower_corrected(state, fact)
        case facts.HouseCorrected():
            return building.house_corrected(state, fact)
        case facts.TurnCorrected():
            return turns.turn_corrected(state, fact)
        case facts.Seated():
            return seating.seated(state, fact)
        case facts.Named():
            return seating.named(state, fact)
        case facts.ChildRemoved():
            return seating.child_removed(state, fact)
        case facts.GameCorrected():
            return finding.game_corrected(state, fact)
        case facts.SideCorrected():
            return finding.side_corrected(state, fact)
        case facts.OwnerCorrected():
            return building.owner_corrected(state, fact)
        case facts.EndDenied():
            return replace(state, denied_at=state.rolls, end_denied_with=fact.stones), ()
        case facts.Paused() if fact.paused != state.paused:
            return replace(state, paused=fact.paused), (PauseChanged(fact.paused),)
    return state, ()
