"""The terms that a contest binds itself to before anyone enters."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any

from engine.text import N_


@dataclass(frozen=True)
class Terms:
    rules_version: int
    game: str
    parameters: dict[str, Any]
    seconds_per_map: float
    maps: int
    secret: str | None
    """What the seeds derive from. Listed seeds have none, and nobody commits to those."""

    @property
    def text(self) -> str:
        """Plain lines, so that `sha256sum` can check a commitment without this program."""
        parameters = json.dumps(self.parameters, sort_keys=True, separators=(",", ":"))
        return (
            "nodefarm commitment\n"
            f"rules {self.rules_version}\n"
            f"game {self.game}\n"
            f"parameters {parameters}\n"
            f"seconds {float(self.seconds_per_map)}\n"
            f"maps {self.maps}\n"
            f"secret {self.secret}\n"
        )

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def departures(self, played: "Terms") -> list[str]:
        """The ways in which a run's terms break these. The committed run has none."""
        ours, theirs = (replace(each, maps=0, secret=None).text for each in (self, played))
        same_secret = played.secret == self.secret
        broken = {
            N_("other seeds"): not same_secret,
            N_("another number of maps"): same_secret and played.maps != self.maps,
            N_("other rules"): ours != theirs,
        }
        return [reason for reason, found in broken.items() if found]
