"""Playing for a command: with a progress bar, and without persisting in a hopeless file."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from app.student.bench.console import progress_bar
from app.student.bench.outcome import failure_data, print_json, tell_failures, tell_output
from app.terminal import _
from engine.bench import OFFICIAL, Bench, Entrant, Trial
from engine.game import Game
from engine.seeds import BATCH_SIZE
from engine.work import Limits
from sandbox.local import LocalJudge


@dataclass(frozen=True)
class Session:
    judge: LocalJudge
    game: Game
    as_json: bool

    def trials(
        self, seeds: Sequence[str], entrants: Sequence[Entrant], limits: Limits = OFFICIAL
    ) -> list[Trial]:
        with progress_bar(_("Playing")) as progress:
            hopeless = self.hopeless(seeds[0], entrants) if len(seeds) > BATCH_SIZE else None
            if hopeless is None:
                bench = Bench(lambda works: self.judge.play(works, progress))
                return bench.trials(self.game, seeds, entrants, limits)
        if self.as_json:
            print_json({"name": hopeless.name, "error": failure_data(hopeless)})
        else:
            tell_output(hopeless)
        tell_failures(hopeless)
        sys.exit(1)

    def hopeless(self, seed: str, entrants: Sequence[Entrant]) -> Trial | None:
        """One that cannot start, or never ends, would take hours to fail on every map."""
        for trial in Bench(self.judge.play).trials(self.game, [seed], entrants):
            failure = trial.results[0].failure
            if failure and (
                failure.kind == "timeout" or (failure.kind != "crash" and not failure.round)
            ):
                return trial
        return None
