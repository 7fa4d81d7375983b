"""The request for a new game."""

from random import Random
from typing import Annotated, Any, Literal, NamedTuple
from unicodedata import bidirectional, category

from msgspec import Meta, field

from sonarbox.files.validation import ValidationError, validate, validate_table
from sonarbox.referees.game import Game
from sonarbox.referees.referee import referee
from sonarbox.rules.action import Schema
from sonarbox.rules.errors import BadInput
from sonarbox.rules.games import GAMES, schemas
from sonarbox.rules.house_rules import PLAIN, HouseRules

Name = Annotated[str, Meta(max_length=24)]
_GAME: Any = Literal[GAMES]
#: Signs that would break a line, steer a terminal, or turn the words around a name.
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_TURNING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def check_name(name: str, *path: str) -> None:
    """Raise `BadInput`, at this path, unless a name can be shown as it is."""
    for sign in name:
        if category(sign) in _UNPRINTABLE or bidirectional(sign) in _TURNING:
            raise BadInput(f"a name cannot have the sign U+{ord(sign):04X}. Take it out").at(*path)


class Named(Schema, frozen=True):
    """A request with the name of a player or a phone in it."""

    name: Name = ""

    def __post_init__(self) -> None:
        check_name(self.name, "name")


class NewGame(Schema, frozen=True):
    """A request for a new game."""

    game: str
    #: As in a scenario. Without one, a set-up is dealt as `deal` says.
    setup: dict[str, Any] | None = None
    rules: dict[str, Any] | None = None
    deal: dict[str, Any] | None = None
    #: The same seed deals the same set-up. Whoever knows it knows the secrets.
    seed: int | None = None
    names: dict[str, Name] = field(default_factory=dict)
    #: A strength for each seat in which a bot plays.
    bots: dict[str, str] = field(default_factory=dict)
    #: The phones of the last game keep their places, or in another of the games their order.
    keep_seats: bool = False
    #: For each place that a phone is to take over, that phone's place in the last game.
    seating: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for place, name in self.names.items():
            check_name(name, "names", place[:20])


class Dealt(NamedTuple):
    """All that a game begins from."""

    name: str
    setup: Schema
    settings: Schema


def deal(request: NewGame, rng: Random, house_rules: HouseRules = PLAIN) -> Dealt:
    """Validate a request, and deal the set-up that it asks for.

    A setting comes from the request, or else from its preset, or else from the house rules.
    A rung of the ladder has settings of its own.
    """
    name = validate(request.game, _GAME, ("game",))
    schema, rules = schemas(name), referee(name)
    if request.setup is not None and set(request.deal or ()) - {"preset", "rung"}:
        raise ValidationError((), 'give "setup" or "deal", not both')
    given = None if request.setup is None else validate(request.setup, schema.setup, ("setup",))
    options = validate(request.deal or {}, rules.deal_schema, ("deal",))
    asked = validate_table(request.rules or {}, None, ("rules",))
    asked = rules.preset_rules(options) | asked
    settings = validate(house_rules.of(schema.settings) | asked, schema.settings, ("rules",))
    if fixed := rules.fixed_rules(given, options, {key: getattr(settings, key) for key in asked}):
        settings = schema.settings(**fixed)
    rng = rng if request.seed is None else Random(request.seed)
    if given is None:
        return Dealt(name, rules.deal_under(settings, options, rng), settings)
    return Dealt(name, rules.deal(given, options, rng), settings)


def check_seats(request: NewGame, game: Game) -> None:
    """Check that the request's names, bots and phones fit the game's places."""
    if len(set(request.seating.values())) < len(request.seating):
        raise ValidationError(("seating",), "one phone cannot take two seats")
    for key, known in (("names", game.places), ("bots", game.seats), ("seating", game.places)):
        for place in getattr(request, key):
            if place not in known:
                cause = f"no such seat. This game has {', '.join(known)}"
                raise ValidationError((key, place[:20]), cause)
    strengths = game.referee.strengths
    for seat, strength in request.bots.items():
        if strength not in strengths:
            cure = f"Use one of {', '.join(strengths)}" if strengths else "This game has none"
            raise ValidationError(("bots", seat), f"no such bot. {cure}")


def check_last_seats(request: NewGame, last: Game | None) -> None:
    """Check that the phones are taken from places that the last game has."""
    known = last.places if last else ()
    for place, old in request.seating.items():
        if old not in known:
            has = f"It has {', '.join(known)}" if known else "No game has been played"
            raise ValidationError(("seating", place), f"the last game has no such seat. {has}")
