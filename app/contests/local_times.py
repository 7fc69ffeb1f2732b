"""Times as a teacher types them: on the clocks of a contest's named zone."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from engine.text import N_, BadInput

FIRST_YEAR, LAST_YEAR = 2000, 2100


@cache
def zone_names() -> list[str]:
    # `localtime` would follow the server, and move when the class is restored elsewhere.
    return sorted(available_timezones() - {"localtime", "Factory"})


def read_zone(typed: str) -> str:
    for name in zone_names():
        if name.casefold() == typed.strip().casefold():
            return name
    raise BadInput(
        "bad_zone",
        N_("There is no time zone called %(zone)s. Use a name such as Asia/Shanghai."),
        zone=typed,
    )


def wall_time(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None, microsecond=0)


def read_time(typed: datetime, zone: str, stored: datetime | None = None) -> datetime:
    """The moment that was meant, in UTC. A form that sends `stored` back leaves it as it is."""
    if not FIRST_YEAR <= typed.year <= LAST_YEAR:
        raise BadInput(
            "bad_time",
            N_("The year must be from %(first)s to %(last)s."),
            first=FIRST_YEAR,
            last=LAST_YEAR,
        )
    if typed.tzinfo:
        return typed.astimezone(UTC)
    if stored and wall_time(stored, zone) == typed:
        return stored
    first, second = (
        typed.replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC) for fold in (0, 1)
    )
    if first == second:
        return first
    code, problem = (
        (
            "ambiguous_time",
            N_("%(time)s comes twice in %(zone)s, as the clocks go back. Pick another time."),
        )
        if first < second
        else (
            "no_such_time",
            N_("%(time)s does not exist in %(zone)s, as the clocks go forward. Pick another time."),
        )
    )
    raise BadInput(code, problem, time=f"{typed:%Y-%m-%d %H:%M}", zone=zone)
