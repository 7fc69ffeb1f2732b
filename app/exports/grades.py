"""The table to grade from: a row for every student and player, with or without a result."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, func, select

from app.exports.sheets import Row
from app.people.admission import official_player_ids
from app.runs.report import Report, ReportRow
from app.store.tables import Contest, Entry, Player, Run, RunEntry, Student, Submission
from engine.text import N_, Translate

DIGITS = 6

_FIGURES = {
    "mean_share": N_("Mean hidden share"),
    "difference": N_("Difference from %(baseline)s"),
    "difference_error": N_("Standard error of the difference"),
    "rank": N_("Rank"),
    "best_rank": N_("Best likely rank"),
    "worst_rank": N_("Worst likely rank"),
    "points": N_("Points"),
    "firsts": N_("First places"),
    "seconds": N_("Second places"),
    "thirds": N_("Third places"),
    "failures": N_("Failed maps"),
    "public_share": N_("Mean public share"),
}
WHO = (N_("Student number"), N_("Student's name"), N_("Nickname"))


@dataclass(frozen=True)
class Person:
    student: Student | None
    player: Player | None
    status: str
    """A marked message."""
    exclusion: str | None
    result: ReportRow | None
    submission: Submission | None

    @property
    def who(self) -> tuple[str, str, str]:
        number, name = (self.student.number, self.student.name) if self.student else ("", "")
        return number, name, self.player.nickname if self.player else ""


def people_of(session: Session, run: Run, report: Report) -> list[Person]:
    """The roster in its own order, and then the players who are not on it, best first."""
    results = {row.player_id: row for row in report.entries}
    graded = select(Submission).join(RunEntry).where(RunEntry.run_id == run.id)
    submissions = {each.player_id: each for each in session.exec(graded)}
    terms = select(Entry.player_id, Entry.exclusion).where(Entry.contest_id == run.contest_id)
    exclusions = dict(session.exec(terms).all())
    uploads = (
        select(Submission.player_id, func.max(col(Submission.status) != "rejected"))
        .where(Submission.contest_id == run.contest_id, col(Submission.version).is_not(None))
        .group_by(col(Submission.player_id))
    )
    has_entry, official = dict(session.exec(uploads).all()), official_player_ids(session)

    def status(student: Student | None, id_: int) -> str:
        reasons = (
            (exclusions.get(id_) is not None, N_("Excluded")),
            (student and student.dropped, N_("Dropped")),
            (not id_, N_("Has not joined")),
            (official is not None and id_ not in official, N_("Not linked")),
            (id_ in results, N_("Graded")),
            (id_ not in has_entry, N_("Did not submit")),
            (not has_entry.get(id_), N_("Every upload was refused")),
        )
        return next((text for holds, text in reasons if holds), N_("Not in this run"))

    def person(student: Student | None, player: Player | None) -> Person:
        id_ = player.id if player else 0
        found = exclusions.get(id_), results.get(id_), submissions.get(id_)
        return Person(student, player, status(student, id_), *found)

    players = {player.id: player for player in session.exec(select(Player).order_by("id"))}
    people = [
        person(student, players.pop(student.player_id or 0, None))
        for student in session.exec(select(Student).order_by("id"))
    ]
    others = [person(None, player) for player in players.values()]
    others.sort(key=lambda each: (each.result and each.result.rank) or len(results) + 1)
    return people + others


def grade_rows(contest: Contest, report: Report, people: list[Person], _: Translate) -> list[Row]:
    extra = list({title: None for each in people if each.student for title in each.student.columns})
    figures = [_(title) % {"baseline": report.baseline} for title in _FIGURES.values()]
    file = [_("Version"), _("File name"), _("Received"), "SHA-256"]
    rows: list[Row] = [
        [*map(_, WHO), *extra, _("Status"), *figures, *file, _("Reason for exclusion")]
    ]
    zone = ZoneInfo(contest.time_zone)
    for each in people:
        columns = each.student.columns if each.student else {}
        numbers = [getattr(each.result, name, None) for name in _FIGURES]
        graded: Row = [None] * len(file)
        if upload := each.submission:
            received = upload.received_at.astimezone(zone).isoformat(timespec="seconds")
            graded = [upload.version, upload.filename, received, upload.source_hash]
        rows.append(
            [
                *each.who,
                *map(columns.get, extra),
                _(each.status),
                *(number and round(number, DIGITS) for number in numbers),
                *graded,
                each.exclusion,
            ]
        )
    return rows
