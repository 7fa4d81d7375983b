from sonarbox.api.fixture import sim_box  # noqa: F401
from tests.support.script import scripts  # noqa: F401
