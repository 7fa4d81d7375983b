"""The routes of one service, as an ASGI application that holds each to its declaration."""

import asyncio
from inspect import isfunction

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from sonarbox.files.validation import validate
from sonarbox.modes.script import SCRIPT_RUNS
from sonarbox.rules.errors import Refusal
from sonarbox.web import routes  # noqa: F401 (it fills ENDPOINTS)
from sonarbox.web.auth import key_of
from sonarbox.web.contract import ENDPOINTS, Call, Endpoint
from sonarbox.web.guard import Guard
from sonarbox.web.replies import FAILURES, Denied, failure, parse_json, read_body, reply
from sonarbox.web.service import Service

#: A longer body is read on a thread, so that it does not hold up the box.
_QUICK_BYTES = 4096
#: All that a script's page has under /api. The game is the script's to run, and it stores nothing.
_IN_A_SCRIPT = (
    "/api/table",
    "/api/events",
    "/api/hands",
    "/api/invite",
    "/api/join",
    "/api/games/{id}/seats/{seat}",
    "/api/watch-key",
)


def make_app(service: Service) -> ASGIApp:
    paths: dict[str, dict[str, Endpoint]] = {}
    for endpoint in ENDPOINTS:
        paths.setdefault(endpoint.path, {})[endpoint.method] = endpoint
    found = []
    for path, methods in paths.items():
        app: ASGIApp = _Path(service, methods)
        # What holds a secret is not compressed, and neither is the event stream.
        if not path.startswith("/api/"):
            app = GZipMiddleware(app, compresslevel=6)
        found.append(Route(path, app))
    nowhere = failure(Denied(404, "There is no such route. /openapi.json lists them all."))
    router = Router(found, redirect_slashes=False, default=nowhere)
    return Guard(router, service.addresses)


class _Path:
    def __init__(self, service: Service, methods: dict[str, Endpoint]) -> None:
        self._service = service
        self._methods = methods

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(Request(scope, receive))
        await response(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        endpoint = self._methods.get("GET" if request.method == "HEAD" else request.method)
        if endpoint is None:
            allowed = ", ".join(self._methods)
            response = failure(Denied(405, f"This route takes {allowed}."))
            response.headers["Allow"] = allowed
            return response
        try:
            answer = await self._answer(endpoint, request)
        except FAILURES as error:
            return failure(error)
        return answer if isinstance(answer, Response) else reply(answer, endpoint.status)

    async def _answer(self, endpoint: Endpoint, request: Request) -> object:
        if "id" in request.path_params:
            key_of(request)
            await self._service.runner.load(request.path_params["id"])
        call = Call(self._service, request, endpoint.who)
        is_api = endpoint.path.startswith("/api/")
        if self._service.script and is_api and endpoint.path not in _IN_A_SCRIPT:
            raise Refusal(SCRIPT_RUNS)
        if endpoint.body is None:
            return await endpoint.answer(call)
        schema = endpoint.body(call.game.name) if isfunction(endpoint.body) else endpoint.body
        body = await read_body(request, endpoint.most_body_bytes)

        def understand() -> object:
            return validate(parse_json(body), schema)

        asked = understand() if len(body) <= _QUICK_BYTES else await asyncio.to_thread(understand)
        # A body may take seconds to arrive.
        call.check()
        return await endpoint.answer(call, asked)
