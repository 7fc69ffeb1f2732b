"""Teams from a column of the roster."""

from collections import defaultdict

from sqlmodel import Session, col, select

from app.actions import record
from app.contests import teams
from app.errors import Conflict
from app.people.members import Teams
from app.people.nicknames import read_nickname
from app.store.tables import Contest, Entry, Member, Player, Student, Submission, Team
from engine.text import N_, BadInput


def roster_columns(session: Session) -> list[str]:
    enrolled = session.exec(select(Student.columns).where(~col(Student.dropped)))
    return list({title: None for columns in enrolled for title in columns if columns[title]})


def form_teams(session: Session, contest: Contest, column: str, by_section: bool | None) -> None:
    """It can be done again after the roster has changed, and then moves only those who differ."""
    teams.check_allowed(contest)
    if column not in roster_columns(session):
        raise BadInput("no_column", N_("The roster has no column “%(column)s”."), column=column)
    students = list(session.exec(select(Student).where(~col(Student.dropped)).order_by("id")))
    wanted = _team_names(students, column, by_section)
    names = {id_: read_nickname(name)[0] for id_, name in wanted.items()}
    members = [row for rows in Teams(session, contest.id).members.values() for row in rows]
    named = select(Team.id, Player.nickname).join(Player).where(Team.contest_id == contest.id)
    team_names = dict(session.exec(named).all())
    # Those who have joined go last, so that a renamed team's uploads follow one of them.
    for row in sorted(members, key=lambda row: row.player_id is not None):
        name = names.get(row.student_id or 0)
        if name == team_names[row.team_id]:
            del wanted[row.student_id or 0]
        elif name or session.get_one(Team, row.team_id).invitation is None:
            teams.remove_member(session, contest, row)
    newcomers = defaultdict(list)
    for student in students:
        if student.id in wanted:
            newcomers[wanted[student.id]].append(student)
    _add_members(session, contest, newcomers)
    record(session, "teams_formed", contest=contest.slug, column=column)


def _add_members(session: Session, contest: Contest, by_team: dict[str, list[Student]]) -> None:
    """Uploads wait meanwhile, so the many who have nothing to bring along cost no query."""
    bringing = {
        id_
        for table in (Submission, Entry)
        for id_ in session.exec(select(table.player_id).where(table.contest_id == contest.id))
    }
    for name, students in by_team.items():
        team = teams.find_or_make_team(session, contest, name)
        session.add_all(Member(team_id=team.id, student_id=each.id) for each in students)
        teams.check_size(session, contest, team)
        for student in students:
            if student.player_id in bringing:
                teams.bring_entry(session, contest, team, student.player_id)


def _team_names(students: list[Student], column: str, by_section: bool | None) -> dict[int, str]:
    """By student. An empty cell is no team."""
    cells = {each.id: " ".join(each.columns.get(column, "").split()) for each in students}
    sections, spelling = defaultdict(set), dict[str, str]()
    for student in students:
        if cell := cells[student.id]:
            cells[student.id] = spelling.setdefault(cell.casefold(), cell)
            sections[cells[student.id]].add(student.section)
    shared = [cell for cell, found in sections.items() if len(found) > 1]
    if shared and by_section is None:
        raise Conflict(
            "team_in_sections",
            N_("Several sections have a “%(name)s”. Say whether that is one team, or one in each."),
            name=shared[0],
        )

    def name(student: Student, cell: str) -> str:
        section = student.section if shared and by_section else ""
        return " ".join(filter(None, (section, column if cell.isdecimal() else "", cell)))

    return {each.id: name(each, cells[each.id]) for each in students if cells[each.id]}
