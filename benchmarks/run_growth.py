"""An official run, really played, with ten times the entrants or ten times the maps."""

from functools import partial

from benchmarks.classes import enter, new_server, run_on_fresh_maps, wait_until_idle
from benchmarks.measure import Findings, seconds
from tests.people import commit


def entrants(first: int, last: int) -> list[tuple[str, str]]:
    return [(f"entrant {n}", f"{commit(26 + n % 30)}# {n}\n") for n in range(first, last)]


def main() -> None:
    with new_server() as server, Findings() as findings:
        teacher = server.teacher()
        enter(server, entrants(0, 30))
        wait_until_idle(teacher)
        base = seconds(partial(run_on_fresh_maps, teacher, "base", 300))
        findings.note("30 entrants, 300 maps", f"{base:.1f} s")
        larger = {
            "30 entrants, 3,000 maps": seconds(partial(run_on_fresh_maps, teacher, "long", 3000))
        }
        enter(server, entrants(30, 300))
        wait_until_idle(teacher)
        larger["300 entrants, 300 maps"] = seconds(partial(run_on_fresh_maps, teacher, "wide", 300))
        for name, time in larger.items():
            findings.check(name, f"{time:.1f} s ({time / base:.1f}x)", time <= 12 * base, "12x")


if __name__ == "__main__":
    main()
