"""Signing in with a recovery code, and a player's devices."""

import re

from fastapi import APIRouter, Request, Response
from sqlmodel import select

from app.contests.contest import MAIN
from app.people.admission import is_official
from app.people.devices import device_label, devices_of
from app.store.tables import Contest
from app.web.pages import render, site_url
from app.web.viewer import Anyone, ThePlayer, ThisClass

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(request: Request, viewer: Anyone, next: str = "/") -> Response:
    is_ours = re.fullmatch(r"(/[\w-]+)+", next, re.ASCII) and next != "/sign-in"
    return render(request, "student/sign_in.html", {"next": next if is_ours else "/"})


@router.get("/account")
def account_page(classroom: ThisClass, request: Request, player: ThePlayer) -> Response:
    with classroom.db.read() as session:
        zone = session.exec(select(Contest.time_zone).where(Contest.slug == MAIN)).first()
        context = {
            "devices": [
                (each, device_label(each.user_agent)) for each in devices_of(session, player.id)
            ],
            "is_official": is_official(session, player.id),
            "zone": zone or "UTC",
            "url": site_url(request),
        }
    return render(request, "student/account.html", context)
