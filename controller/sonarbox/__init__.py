"""A sonar box and referee for Muuteekoku and Sonar.

The names here are the whole public Python interface. Submodules are internal.
"""

# Not from `typing`: after a kill, the servos keep their power for as long as this file loads.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonarbox.api.client import SonarBox
    from sonarbox.api.link import BoxError
    from sonarbox.rules.reef import Reef, Score

__all__ = ["BoxError", "Reef", "Score", "SonarBox"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Every command imports this package, so each name is loaded on first use."""
        if name in ("Reef", "Score"):
            from sonarbox.rules import reef

            return getattr(reef, name)
        if name == "SonarBox":
            from sonarbox.api.client import SonarBox

            return SonarBox
        if name == "BoxError":
            from sonarbox.api.link import BoxError

            return BoxError
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
