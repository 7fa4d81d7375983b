"""What a restored config takes over from the one that it replaces: who can get in."""

import re
from pathlib import Path

from sonarbox.box.broker import MqttBroker
from sonarbox.box.config import Config
from sonarbox.files.config import read_config
from sonarbox.rules.errors import BadInput
from sonarbox.store.config_file import Draft

_PAIRING_OFF = re.compile(rb"(?im)^[^#\n]*pairing\W*false")


def keep_access(old: Path, new: Path) -> None:
    """Pairing that is off stays off, and the broker's password stays if both name one account."""
    if not (old.is_file() and new.is_file()):
        return
    restored = read_config(new)
    changes: dict[tuple[str, ...], object] = {}
    try:
        present = read_config(old)
    except BadInput:
        # A damaged config is a good reason for a restore, and may still say this much.
        pairing_was_off = bool(_PAIRING_OFF.search(old.read_bytes()))
    else:
        pairing_was_off = _was_off(present, restored)
        password = present.mqtt and present.mqtt.password
        if password and _account(present.mqtt) == _account(restored.mqtt):
            changes["mqtt", "password"] = password
    if pairing_was_off and restored.access.pairing:
        changes["access", "pairing"] = False
    if changes:
        draft = Draft(new, restored.box)
        draft.change(changes)
        draft.save(keep_a_copy=False)


def _was_off(present: Config, restored: Config) -> bool:
    """An exhibit turns pairing off too, which has to outlast a restore that ends the exhibit."""
    return not present.access.pairing or (restored.pairs_phones and not present.pairs_phones)


def _account(broker: MqttBroker | None) -> object:
    """A password that went only over TLS must not go in the clear, or to another CA's broker."""
    return broker and (broker.address, broker.user, broker.tls, broker.ca)
