"""Users' text, made safe to show."""


def printable(text: str) -> str:
    """Replace what XML forbids or would steer a terminal, as a title or a file name may hold."""
    return "".join(sign if sign.isprintable() or sign in "\n　\xa0" else "�" for sign in text)
