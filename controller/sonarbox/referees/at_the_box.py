"""What the games that set reefs have in common at the table."""

from random import Random

from msgspec.structs import replace

from sonarbox.box.desired import Pulled, ReefOrder, Report, Uncovered, Voided
from sonarbox.rules.action import Action
from sonarbox.rules.challenge import (
    Challenge,
    Lid,
    Mark,
    Pull,
    ReefAction,
    Timeout,
    Uncovering,
    Void,
    pulls_allowed,
    slots_of,
)
from sonarbox.rules.errors import HOST_ONLY, Refusal
from sonarbox.rules.reef import Reef, random_reef

_UNCOVERINGS = {"mark": Mark, "lid": Lid, "timeout": Timeout}


def order(challenge: Challenge | None, hourglass: int, marking_seconds: float) -> ReefOrder | None:
    """What the box needs to know of a challenge, or None if no reef is set."""
    if challenge is None:
        return None
    allowed = pulls_allowed(challenge, hourglass)
    pins = Reef.parse(challenge.reef).pins
    return ReefOrder(
        challenge.serial, pins, challenge.pulls, allowed, marking_seconds, challenge.entered
    )


def check_not_host_only(action: Action) -> None:
    """Refuse what only the host may do: pick a reef, excuse a row or declare a fault."""
    if (
        isinstance(action, Void)
        or (isinstance(action, ReefAction) and action.reef)
        or (isinstance(action, Uncovering) and action.misheard)
    ):
        raise Refusal(HOST_ONLY)


def complete(challenge: Challenge | None, action: Action, rng: Random, gaps: int = 1) -> Action:
    """The action with a random reef if it needs one. A lid before any pull becomes a void."""
    if isinstance(action, Lid) and challenge and not challenge.pulls:
        action = Void(cause="lid")
    if isinstance(action, ReefAction) and action.reef is None:
        return replace(action, reef=str(random_reef(rng, gaps)))
    return action


def public(action: Action) -> Action:
    """The action without the reef that it sets, which may still be secret."""
    if isinstance(action, ReefAction):
        return type(action)(**({"cause": action.cause} if isinstance(action, Void) else {}))
    return action


def action_for(challenge: Challenge | None, report: Report) -> Action | None:
    """The action for a report about this challenge; None for one about an earlier reef."""
    if not isinstance(report, Pulled | Uncovered | Voided):
        return None
    if challenge is None or report.serial != challenge.serial:
        return None
    if isinstance(report, Uncovered):
        return _UNCOVERINGS[report.by](slots_of(report.markers), report.misheard)
    return Pull() if isinstance(report, Pulled) else Void(cause=report.cause[:40])
