"""Identifying a request, and the dependencies with which routes say who may."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from fastapi import Depends, Request, Response

from app.classroom import Classroom
from app.errors import Forbidden, NotSignedIn
from app.people.devices import find_device
from app.people.viewer import Viewer
from app.store.tables import Player
from engine.text import N_

LONGEST_COOKIE_SECONDS = 400 * 24 * 3600  # Browsers keep none for longer.

Role = Literal["device", "teacher"]


def classroom_of(request: Request) -> Classroom:
    classroom: Classroom = request.app.state.classroom
    return classroom


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def cookie_name(request: Request, role: Role) -> str:
    return f"nodefarm_{classroom_of(request).tag}_{role}"


def set_cookie(
    request: Request,
    response: Response,
    name: str,
    value: str,
    seconds: int | None = LONGEST_COOKIE_SECONDS,
) -> None:
    """With 0 seconds the cookie is removed; with None it lasts until the browser closes."""
    response.set_cookie(
        name,
        value,
        max_age=seconds,
        path=request.scope["root_path"] or "/",
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )


@contextmanager
def signing_in(request: Request) -> Iterator[None]:
    """Count a wrong code or token against the address that it came from."""
    try:
        yield
    except NotSignedIn:
        classroom_of(request).throttles.failed_sign_ins.count(address_of(request))
        raise


def viewer_of(request: Request) -> Viewer:
    """A bearer token stands alone: a script never borrows the cookies that it may also send."""
    if not hasattr(request.state, "viewer"):
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        bearer = scheme.lower() == "bearer"
        request.state.viewer = _by_token(request, token.strip()) if bearer else _by_cookies(request)
    viewer: Viewer = request.state.viewer
    return viewer


def _by_token(request: Request, token: str) -> Viewer:
    classroom = classroom_of(request)
    with classroom.db.read() as session:
        if found := find_device(session, token):
            return Viewer(found[1], found[0].id)
    return Viewer(is_teacher=classroom.teacher.matches(token))


def _by_cookies(request: Request) -> Viewer:
    classroom = classroom_of(request)
    token = request.cookies.get(cookie_name(request, "device"))
    cookie = request.cookies.get(cookie_name(request, "teacher"))
    with classroom.db.read() as session:
        found = find_device(session, token) if token else None
        is_teacher = bool(cookie and classroom.teacher.has_session(session, cookie))
    return Viewer(found[1], found[0].id, is_teacher) if found else Viewer(is_teacher=is_teacher)


# These are async because one indexed read is quicker than a hop to the thread pool.
async def _classroom(request: Request) -> Classroom:
    return classroom_of(request)


async def _anyone(request: Request) -> Viewer:
    return viewer_of(request)


def _unknown(request: Request, error: NotSignedIn) -> NotSignedIn:
    if "authorization" in request.headers:
        classroom_of(request).throttles.failed_sign_ins.count(address_of(request))
    return error


async def _player(request: Request) -> Player:
    if player := viewer_of(request).player:
        return player
    raise _unknown(
        request,
        NotSignedIn(
            "not_signed_in", N_("Pick a nickname first, or sign in with your recovery code.")
        ),
    )


async def _signed_in(request: Request) -> Viewer:
    viewer = viewer_of(request)
    if not viewer.is_teacher:
        await _player(request)
    return viewer


async def _teacher(request: Request) -> None:
    viewer = viewer_of(request)
    if not viewer.is_teacher:
        message = N_("This is for the teacher alone.")
        if viewer.player:
            raise Forbidden("teacher_only", message)
        raise _unknown(request, NotSignedIn("teacher_only", message))


ThisClass = Annotated[Classroom, Depends(_classroom)]
Anyone = Annotated[Viewer, Depends(_anyone)]
SignedIn = Annotated[Viewer, Depends(_signed_in)]
"""A player or the teacher."""
ThePlayer = Annotated[Player, Depends(_player)]
TEACHER_ONLY = [Depends(_teacher)]
"""For the `dependencies` of a router or a route."""
