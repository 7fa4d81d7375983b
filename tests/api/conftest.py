from tests.support.script import scripts  # noqa: F401
