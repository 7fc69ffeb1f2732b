"""Forming and leaving teams. A team is a player, which holds its members' one entry."""

from datetime import datetime

from sqlmodel import Session, col, delete, exists, func, select, update

from app.actions import record, record_for_student
from app.contests.contest import why_closed
from app.contests.entries import terms_of
from app.contests.entry_terms import entrant_terms
from app.contests.participation import deadline_of, versions
from app.errors import Conflict, Forbidden, NotFound, NotSignedIn
from app.people.admission import CODE_GROUPS
from app.people.members import MemberRow, Teams, entrant_id
from app.people.nicknames import read_nickname
from app.people.players import claim, logged_name, naming_another
from app.store.cascade import delete_with_dependents
from app.store.tables import (
    Contest,
    Member,
    Player,
    Publication,
    RunEntry,
    Student,
    Submission,
    Team,
)
from app.tokens import new_code, tidy_code
from engine.text import N_


def team_of(session: Session, contest: Contest, player_id: int) -> Team | None:
    return session.get(Team, entrant_id(session, contest, player_id))


def start_team(
    session: Session, contest: Contest, player: Player, name: str, moment: datetime
) -> None:
    _check_free(session, contest, player, moment)
    team = new_team(session, contest, name, new_code(CODE_GROUPS))
    _add_member(session, contest, team, player.id)
    _log(session, "team_joined", contest, team, player, by_student=True)


def accept_invitation(
    session: Session, contest: Contest, player: Player, invitation: str, moment: datetime
) -> None:
    invited = Team.contest_id == contest.id, Team.invitation == tidy_code(invitation)
    if (team := session.exec(select(Team).where(*invited)).first()) is None:
        raise NotSignedIn("wrong_code", N_("No team in this contest has that invitation code."))
    if team is team_of(session, contest, player.id):
        return
    _check_free(session, contest, player, moment)
    _check_changeable(session, contest, team.id, moment)
    _add_member(session, contest, team, player.id)
    check_size(session, contest, team)
    _log(session, "team_joined", contest, team, player, by_student=True)


def leave_team(session: Session, contest: Contest, player: Player, moment: datetime) -> None:
    if team := team_of(session, contest, player.id):
        if team.invitation is None:
            raise Forbidden("team_assigned", N_("Only the teacher can change this team."))
        _check_changeable(session, contest, team.id, moment)
        team.invitation = new_code(CODE_GROUPS)  # So that coming back takes a new invitation.
        _log(session, "team_left", contest, team, player, by_student=True)
        _take_out(session, contest, team, player.id)


def assign(session: Session, contest: Contest, player: Player, name: str | None) -> None:
    """The teacher puts a player in the team of that name, or in none, whatever the time."""
    check_allowed(contest)
    before = team_of(session, contest, player.id)
    team = find_or_make_team(session, contest, name) if name else None
    if before is team:
        return
    if before:
        _log(session, "team_left", contest, before, player)
        _take_out(session, contest, before, player.id)
    if team:
        _add_member(session, contest, team, player.id)
        check_size(session, contest, team)
        _log(session, "team_joined", contest, team, player)


def check_allowed(contest: Contest) -> None:
    if contest.team_size == 1:
        raise Conflict("no_teams", N_("This contest does not allow teams."))


def _check_free(session: Session, contest: Contest, player: Player, moment: datetime) -> None:
    check_allowed(contest)
    if team_of(session, contest, player.id):
        raise Conflict("in_a_team", N_("You are in a team already. Leave it first."))
    _check_changeable(session, contest, player.id, moment)


def are_teams_fixed(session: Session, contest: Contest, player_id: int, moment: datetime) -> bool:
    """For this player or team. An extension gives more time for uploads only."""
    terms = entrant_terms(session, contest, player_id)
    deadline = deadline_of(session, contest, terms, extended=False)
    return bool(why_closed(contest, deadline, moment)) or _was_published(session, contest)


def _check_changeable(session: Session, contest: Contest, entrant: int, moment: datetime) -> None:
    if are_teams_fixed(session, contest, entrant, moment):
        raise Forbidden("teams_fixed", N_("The teams of this contest can no longer change."))
    if terms_of(session, contest.id, entrant).exclusion:
        raise Forbidden("excluded", N_("An excluded entry cannot change its team."))


def _was_published(session: Session, contest: Contest) -> bool:
    return session.exec(select(exists().where(col(Publication.contest_id) == contest.id))).one()


def new_team(session: Session, contest: Contest, name: str, invitation: str | None) -> Team:
    if _was_published(session, contest):
        raise NotFound(
            "no_team",
            N_("There is no team called %(name)s, and a published contest gets no new one."),
            name=name,
        )
    with naming_another():
        player, _ = claim(session, name, team_in=contest.id)
    session.add(team := Team(id=player.id, contest_id=contest.id, invitation=invitation))
    session.flush()
    return team


def find_or_make_team(session: Session, contest: Contest, name: str) -> Team:
    named = Team.contest_id == contest.id, Player.nickname == read_nickname(name)[0]
    found = session.exec(select(Team).join(Player).where(*named)).first()
    return found or new_team(session, contest, name, None)


def _add_member(session: Session, contest: Contest, team: Team, player_id: int) -> None:
    session.add(Member(team_id=team.id, player_id=player_id))
    bring_entry(session, contest, team, player_id)


def enter_assigned_teams(session: Session, player_id: int) -> None:
    """After linking a player: the teams that the teacher gave the student win over their own."""
    assigned = select(Team).join(Member).join(Student).where(Student.player_id == player_id)
    for team in session.exec(assigned).all():
        contest = session.get_one(Contest, team.contest_id)
        chosen = Member.player_id == player_id, Team.contest_id == contest.id
        if member := session.exec(select(Member).join(Team).where(*chosen)).first():
            if member.team_id == team.id or _was_published(session, contest):
                session.delete(member)
            else:
                _take_out(session, contest, session.get_one(Team, member.team_id), player_id)
        bring_entry(session, contest, team, player_id)


def bring_entry(session: Session, contest: Contest, team: Team, player_id: int) -> None:
    """A team without an entry takes over the newcomer's, so that teaming up never loses one."""
    if not (
        _was_published(session, contest)
        or _has_entry(session, contest, team.id)
        or terms_of(session, contest.id, player_id).exclusion
    ):
        _hand_over(session, contest, player_id, team.id)


def _has_entry(session: Session, contest: Contest, entrant: int) -> bool:
    standing = versions(contest.id, entrant).where(Submission.status != "rejected")
    return session.exec(standing.limit(1)).first() is not None


def _hand_over(session: Session, contest: Contest, giver: int, taker: int) -> None:
    """The uploads, with the pin and whatever the staff have ruled."""
    latest = session.exec(versions(contest.id, taker).limit(1)).first()
    moved = update(Submission).where(
        col(Submission.contest_id) == contest.id,
        col(Submission.player_id) == giver,
        col(Submission.version).is_not(None),
    )
    version = col(Submission.version) + (latest.version if latest else 0)
    sender = func.coalesce(Submission.uploader_id, giver)
    session.exec(moved.values(player_id=taker, uploader_id=sender, version=version))
    old, new = terms_of(session, contest.id, giver), terms_of(session, contest.id, taker)
    new.pinned_id, old.pinned_id = old.pinned_id, None
    new.extension, new.exclusion = new.extension or old.extension, new.exclusion or old.exclusion
    new.extra_uploads = max(new.extra_uploads, old.extra_uploads)
    session.add(new)


def check_size(session: Session, contest: Contest, team: Team) -> None:
    if size_of(session, team) > contest.team_size:
        raise Conflict(
            "team_full",
            N_("The team %(name)s would have more than %(most)s members."),
            name=session.get_one(Player, team.id).nickname,
            most=contest.team_size,
        )


def size_of(session: Session, team: Team) -> int:
    return session.exec(select(func.count()).where(Member.team_id == team.id)).one()


def _take_out(session: Session, contest: Contest, team: Team, player_id: int) -> None:
    rows = Teams(session, contest.id, team.id).members[team.id]
    remove_member(session, contest, next(row for row in rows if row.player_id == player_id))


def remove_member(session: Session, contest: Contest, member: MemberRow) -> None:
    """The last member takes the team's uploads along."""
    team = session.get_one(Team, member.team_id)
    session.exec(delete(Member).where(col(Member.id) == member.id))
    if size_of(session, team):
        return
    if session.exec(versions(contest.id, team.id).limit(1)).first():
        if member.player_id is None or _was_published(session, contest):
            raise Conflict(
                "team_has_uploads",
                N_("The team %(name)s has uploads, so it must keep a member."),
                name=session.get_one(Player, team.id).nickname,
            )
        _hand_over(session, contest, team.id, member.player_id)
    if not session.exec(select(exists().where(col(RunEntry.player_id) == team.id))).one():
        delete_with_dependents(session, Player, col(Player.id) == team.id)


def _log(
    session: Session,
    kind: str,
    contest: Contest,
    team: Team,
    player: Player,
    by_student: bool = False,
) -> None:
    names = {"player": logged_name(player), "team": logged_name(session.get_one(Player, team.id))}
    (record_for_student if by_student else record)(session, kind, contest=contest.slug, **names)
