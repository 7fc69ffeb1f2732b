"""Runs every game's experiments, and lays their sections out as one self-contained page."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module, metadata
from importlib.util import find_spec
from platform import python_version

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.i18n import translations
from app.paths import resource
from app.student.bench.charts import inline_svg
from app.student.bench.console import progress_bar
from app.terminal import _
from engine.bench import Bench, PlayWork
from engine.experiments.section import Claim, Lab, Section
from engine.games import DEFAULT_GAME, GAMES
from engine.results import BatchResult
from engine.text import N_, BadInput
from engine.work import Work
from sandbox.local import LocalJudge

Experiment = Callable[[Lab], Section]


def experiments() -> Iterator[Experiment]:
    for name in sorted(GAMES, key=lambda name: name != DEFAULT_GAME):
        module = f"{GAMES[name].__module__.rpartition('.')[0]}.experiments"
        if find_spec(module):
            yield from import_module(module).EXPERIMENTS


def run_experiments(judge: LocalJudge, language: str, size: float) -> list[Section]:
    played: dict[Work, BatchResult] = {}
    every = list(experiments())
    sections = []
    for number, experiment in enumerate(every, start=1):
        label = _("Experiment %(number)s of %(count)s") % {"number": number, "count": len(every)}
        with progress_bar(label) as progress:
            bench = Bench(_remembering(lambda works: judge.play(works, progress), played))
            sections.append(experiment(Lab(bench, translations(language).gettext, size)))
    return sections


def _remembering(play: PlayWork, played: dict[Work, BatchResult]) -> PlayWork:
    """Experiments share most of their games, so each is played once."""

    def play_new(works: Sequence[Work]) -> list[BatchResult]:
        new = [work for work in works if work not in played]
        for work, batch in zip(new, play(new), strict=True):
            played[work] = batch
            for result in batch.results:
                if result.failure:  # Counting it as 0 would put a wrong figure in the report.
                    raise BadInput(
                        "experiment_failed",
                        N_("An experiment's game failed on seed %(seed)s: %(reason)s"),
                        seed=result.seed,
                        reason=result.failure.message(work.game, _),
                    )
        return [played[work] for work in works]

    return play_new


def render(sections: Sequence[Section], language: str, size: float) -> str:
    pages = Environment(
        loader=FileSystemLoader(resource("templates") / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    pages.policies["ext.i18n.trimmed"] = True
    pages.install_gettext_translations(translations(language), newstyle=True)  # type: ignore[attr-defined]
    pages.tests["figure"] = lambda claim: isinstance(claim, Claim)
    return pages.get_template("report.html").render(
        sections=sections,
        language=language,
        size=f"{size:g}",
        svg=lambda chart, prefix: Markup(inline_svg(chart, prefix)),
        versions={
            "Node Farm": metadata.version("nodefarm"),
            "Python": python_version(),
            "NumPy": metadata.version("numpy"),
            "SciPy": metadata.version("scipy"),
        },
    )
