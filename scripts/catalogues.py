"""Brings the gettext catalogues up to date with the page. New texts are left empty."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from sonarbox.rules.ladder import RUNGS
from sonarbox.rules.sonar.chart import SPLIT_SEA
from sonarbox.web.routes.pages import LOCALES

LANGUAGES = ("hu", "ja", "nl")
_WEB = LOCALES.parent
#: Words that the service puts into a refusal's gaps.
_PARAMETERS = ("left", "right", "red", "blue", "host", "jam", "restart", "supply", "workshop")
_HEADER = "# sonarbox in this language. The translation is machine-made; corrections are welcome."


def texts() -> list[str]:
    """Every English text that a player can meet."""
    rungs = (text for rung in RUNGS.values() for text in (rung.title, rung.news))
    return list(dict.fromkeys([*_page(), *_service(), *rungs, SPLIT_SEA, *_PARAMETERS]))


def read(language: str) -> Catalog:
    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def _page() -> Iterator[str]:
    options = {"jsx": False, "parse_template_string": True}
    for path in sorted((_WEB / "page").rglob("*.js")):
        for _, text, *_ in extract_from_file("javascript", path, {"t": (1,)}, options=options):
            yield str(text)


def _service() -> Iterator[str]:
    """The words of each `Reason`, and of the errors that a phone meets when it joins."""
    for path in sorted(_WEB.parent.rglob("*.py")):
        calls = ("Reason", "Denied") if path == _WEB / "auth.py" else ("Reason",)
        if any(f"{call}(" in path.read_text(encoding="utf-8") for call in calls):
            for _, text, *_ in extract_from_file("python", path, dict.fromkeys(calls, (2,))):
                yield str(text)


def _update(language: str, path: Path) -> int:
    old = read(language) if path.exists() else Catalog()
    new = Catalog(locale=language, header_comment=_HEADER, project="sonarbox", fuzzy=False)
    new.last_translator = new.language_team = "machine-made"
    new.version = new.msgid_bugs_address = ""
    new.creation_date = new.revision_date = old.creation_date
    for text in texts():
        new.add(text, found.string if (found := old.get(text)) else "")
    with path.open("wb") as file:
        write_po(file, new, width=0)
    return sum(not message.string for message in new)


if __name__ == "__main__":
    for code in LANGUAGES:
        print(f"{code}.po: {_update(code, LOCALES / f'{code}.po')} texts to translate")
