"""A contest's rules, with its own numbers, and the source of the house strategies."""

from contextlib import suppress
from dataclasses import fields, replace
from functools import lru_cache

from fastapi import APIRouter, Request, Response

from app.contests.contest import MAIN, PRACTICE_MAPS, commitment_of, deadline_for, find_contest
from app.contests.entries import terms_of
from app.errors import NotFound
from app.replay.selection import house_on_offer
from app.submissions.listings import listing_of
from app.web.downloads import attachment
from app.web.pages import render, site_url
from app.web.viewer import Anyone, ThisClass
from engine.game import Game, Map
from engine.games import DEFAULT_GAME
from engine.house import house_source
from engine.scoring import POINTS
from engine.seeds import PUBLIC_SEEDS
from engine.strategy.libraries import ADVERTISED
from engine.strategy.source import LARGEST_SOURCE
from engine.text import N_, BadInput
from engine.work import Limits

router = APIRouter(prefix="/contests/{slug}")


@lru_cache(maxsize=16)
def _samples(game: Game) -> list[Map]:
    """A map of each family that can occur under these parameters."""
    maps = []
    for family in [game.family] if game.family else game.families:
        with suppress(BadInput):  # Other parameters may rule a family out.
            maps.append(replace(game, family=family).make_map(f"one-{family}"))
    return maps


def _flags(game: Game) -> str:
    """What makes `nodefarm play` play this very game."""
    flags = [] if game.name == DEFAULT_GAME else [f" --game {game.name}"]
    for parameter in fields(game):
        value = getattr(game, parameter.name)
        if value != parameter.default:
            text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
            flags.append(f" --set {parameter.name}={text}")
    return "".join(flags)


@router.get("/rules")
def rules_page(classroom: ThisClass, request: Request, viewer: Anyone, slug: str) -> Response:
    with classroom.db.read() as session:
        contest = find_contest(session, slug)
        terms = terms_of(session, contest.id, viewer.player.id) if viewer.player else None
    game = contest.game
    context = {
        "contest": contest,
        "game": game,
        "deadline": deadline_for(contest, terms),
        "samples": _samples(game),
        "house": house_on_offer(game),
        "commitment": commitment_of(contest),
        "limits": Limits(),
        "largest_source": LARGEST_SOURCE,
        "modules": ADVERTISED,
        "points": POINTS,
        "public_seeds": PUBLIC_SEEDS,
        "practice_maps": PRACTICE_MAPS,
        "version": request.app.version,
        "server": site_url(request),
        "new_flags": _flags(game),
        "play_flags": _flags(game),
        "submit_flags": "" if slug == MAIN else f" --contest {slug}",
    }
    return render(request, f"games/{game.name}/rules.html", context)


@router.get("/house/{name}")
def house_page(
    classroom: ThisClass, request: Request, slug: str, name: str, download: bool = False
) -> Response:
    with classroom.db.read() as session:
        contest = find_contest(session, slug)
    source = house_source(contest.game, name) if name in house_on_offer(contest.game) else None
    if source is None:
        raise NotFound("no_source", N_("No house strategy of this game has a file by that name."))
    if download:
        return attachment(source.encode(), f"{name.replace('-', '_')}.py")
    context = {"contest": contest, "name": name, "source": listing_of(source)}
    return render(request, "rules/house.html", context)
