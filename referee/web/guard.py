"""What every request must pass, and what every response carries."""

import trio
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.web.address import Address
from referee.web.responses import refuse

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'"
    ),
    # Not even for the Back button, which would show a private page after signing out.
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        request = Request(scope)

        async def discard_body() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            await trio.sleep_forever()

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            elif not message.get("more_body"):
                # Hypercorn never closes a request whose queue of unread body is full.
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(discard_body)
                    await send(message)
                    nursery.cancel_scope.cancel()
                return
            await send(message)

        objection = self._objection(request)
        await (refuse(request, objection) if objection else self._app)(scope, receive, send_guarded)
        return None

    def _objection(self, request: Request) -> HTTPException | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not self._address.answers_to(host):
            return HTTPException(421, "This site does not go by that name. See `serve --url`.")
        # A browser names the origin of every post. A program that names none has no cookies.
        is_ours = self._address.is_own_origin(origin, host) if origin else not request.cookies
        if request.method not in ("GET", "HEAD") and not is_ours:
            return HTTPException(403, "Only this site's own pages may post to it.")
        return None
