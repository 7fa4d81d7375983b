"""The names of the drivers and of the layouts."""

from typing import Literal, get_args

#: Each has a module of that name in `sonarbox.assembly`.
BoxKind = Literal["sim", "pi", "pico"]
BOX_KINDS: tuple[BoxKind, ...] = get_args(BoxKind)

Layout = Literal["full", "lane"]
