"""Puts a backup's files into the data folder, and keeps the ones that they replace.

It takes two steps. `stage_restore` checks and unpacks, and changes nothing that is in use. Once
that is done, the restore is decided. `finish_restore` swaps the files. If that is cut short, the
next start finishes it.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from sonarbox.files.config import CONFIG_NAME, read_config
from sonarbox.rules.errors import BadInput
from sonarbox.store.disk import (
    DAMAGE_SEEN,
    SIDE_FILES,
    STAGED,
    UNPACKING,
    DiskError,
    beside,
    not_written,
    write_file,
)
from sonarbox.store.journal import JOURNAL_NAME
from sonarbox.store.place import is_there
from sonarbox.store.rescue import finish_rescue
from sonarbox.system.atomic import copy_owner, put_in_place

if TYPE_CHECKING:
    from sonarbox.store.backup import Contents


def stage_restore(backup: Path, name: str, data: Path) -> "Contents":
    """Check a backup, unpack it beside the data, and return what it holds."""
    # Each start imports this module, and seldom needs these.
    import shutil

    from sonarbox.store.access_kept import keep_access
    from sonarbox.store.backup import unpack_backup

    draft = data / UNPACKING
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir(mode=0o700)
        (draft / "new").mkdir()
        contents = unpack_backup(backup, name, draft / "new")
        if contents.has_config and _is_of_another_box(
            draft / "new" / CONFIG_NAME, data / CONFIG_NAME
        ):
            (draft / "new" / CONFIG_NAME).unlink()
            contents = contents._replace(has_config=False)
        if contents.has_config:
            _check_replaceable(data / CONFIG_NAME)
            keep_access(data / CONFIG_NAME, draft / "new" / CONFIG_NAME)
        for path in (draft, *draft.rglob("*")):
            copy_owner(data, path)
        put_in_place(draft, data / STAGED)
    except OSError as error:
        raise not_written(f"The data folder {data}", error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return contents


def restore_is_staged(data: Path) -> bool:
    return os.path.isdir(data / STAGED)  # noqa: PTH112 (it is False where the folder is barred)


def finish_restore(data: Path) -> Path | None:
    """Swap in what is staged, if anything is. Return the folder of the replaced files, if any.

    The caller holds the data folder's lock, and has no journal open.
    """
    staged = data / STAGED
    if not restore_is_staged(data):
        return None
    with _finishing(data):
        finish_rescue(data / JOURNAL_NAME)
        _swap_config(staged / "new" / CONFIG_NAME, data / CONFIG_NAME, staged / CONFIG_NAME)
        _swap_journal(staged / "new" / JOURNAL_NAME, data / JOURNAL_NAME, staged / JOURNAL_NAME)
        for leftover in (*staged.glob("new/*"), *staged.glob(".*.new")):
            leftover.unlink()
        with suppress(FileNotFoundError):
            (staged / "new").rmdir()
        if not any(staged.iterdir()):
            staged.rmdir()
            return None
        kept = next(path for n in count(1) if not (path := data / f"before-restore-{n}").exists())
        put_in_place(staged, kept)
        return kept


def _is_of_another_box(restored: Path, present: Path) -> bool:
    """Games move between a lane and a full box, but neither runs on the other's config.

    A box that was never set up counts as full, and may be either.
    """
    try:
        here = read_config(present)
    except BadInput:
        return False
    was_set_up = here.layout == "lane" or bool(here.pins)
    return was_set_up and read_config(restored).layout != here.layout


def _check_replaceable(config: Path) -> None:
    """A restore that is decided and cannot be finished would stop every start."""
    if is_there(config):
        with config.open("rb"):
            pass
        if not os.access(config.resolve().parent, os.W_OK):
            raise not_written(config.resolve(), PermissionError(0, "its folder is read-only"))


def _swap_config(new: Path, present: Path, kept: Path) -> None:
    """Copy, and do not rename: a link stays one, and the box is never without its config."""
    if not new.exists():
        return
    if is_there(present) and not kept.exists():
        write_file(kept, present.read_bytes())
    write_file(present.resolve(), new.read_bytes())
    new.unlink()


def _swap_journal(new: Path, present: Path, kept: Path) -> None:
    if new.exists():
        if present.is_symlink():
            # A relative link would lead nowhere from another folder.
            kept.unlink(missing_ok=True)
            kept.symlink_to(present.resolve())
            present.unlink()
        for suffix in (*SIDE_FILES, DAMAGE_SEEN, ""):
            if beside(present, suffix).exists():
                put_in_place(beside(present, suffix), beside(kept, suffix))
        put_in_place(new, present)
    if beside(new, DAMAGE_SEEN).exists():
        put_in_place(beside(new, DAMAGE_SEEN), beside(present, DAMAGE_SEEN))


@contextmanager
def _finishing(data: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, DiskError):
        raise DiskError(
            f"The restore into {data} is not finished, since a file cannot be written. Free some "
            "space, or make the folder writable. The next start of sonarbox finishes it."
        ) from None
