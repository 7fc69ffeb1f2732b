"""The board for the front of the room, with a QR code to join."""

from functools import lru_cache
from ipaddress import ip_address

import segno
from fastapi import APIRouter, Request, Response

from app.contests.board_window import BoardQuery
from app.contests.contest import MAIN
from app.contests.participation import participation_of
from app.lan import lan_addresses
from app.pages.board import live_table
from app.web.boards import boards_of
from app.web.pages import render, site_url
from app.web.viewer import ThisClass, address_of

router = APIRouter()

LONGEST_ADDRESS = 200  # It comes from a header, and a larger code would not scan from afar.


@lru_cache(maxsize=16)
def _qr_code(url: str) -> str:
    return str(segno.make(url, micro=False).svg_data_uri(scale=8, border=3, light="white"))


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@router.get("/contests/{slug}/projector")
def projector(classroom: ThisClass, request: Request, slug: str) -> Response:
    board = boards_of(request).get(slug)
    with classroom.db.read() as session:
        own = participation_of(session, board.contest, None)
    url = site_url(request) + ("/" if slug == MAIN else f"/contests/{slug}")
    is_local = _is_local(request.url.hostname or "")
    elsewhere = []
    if is_local and _is_local(address_of(request)) and classroom.settings.host in ("0.0.0.0", "::"):
        elsewhere = [request.url.replace(hostname=address) for address in lan_addresses()]
    context = {
        "contest": board.contest,
        "own": own,
        "table": live_table(request, board, BoardQuery(view="projector"), None),
        "url": url,
        "qr_code": _qr_code(url) if len(url) <= LONGEST_ADDRESS else None,
        "is_local": is_local,
        "elsewhere": elsewhere,
    }
    return render(request, "board/projector.html", context)
