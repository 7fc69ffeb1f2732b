import shutil
import threading
from datetime import datetime, timedelta

import pytest

from app.actions import record
from app.store import automatic_backups
from app.store.automatic_backups import AutomaticBackups
from app.store.folder import DataFolder
from app.store.kept_backups import kept_backups, latest_good_backup
from app.store.opening import open_database
from app.store.restore import restore_backup
from app.store.tables import Publication
from tests.disks import damage, sql
from tests.machine import eventually
from tests.people import commit, ok
from tests.release import pinned


@pytest.fixture
def pass_hours(monkeypatch):
    passed = []

    class Shifted(datetime):
        @classmethod
        def now(cls, tz):
            return datetime.now(tz) + timedelta(hours=sum(passed))

    monkeypatch.setattr("app.clock.datetime", Shifted)
    return passed.append


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "class")


@pytest.fixture
def db(folder):
    with open_database(folder) as db:
        yield db


def change(db):
    with db.write() as session:
        record(session, "token_rotated")


def kept(folder):
    return [(each.number, each.kind) for each in kept_backups(folder)]


def test_one_a_day_if_something_changed_and_a_week_of_them(db, folder, pass_hours):
    backups = AutomaticBackups(db)
    backups.do_round()
    (own := folder.backups / "mine.zip").touch()
    change(db)
    pass_hours(23)
    backups.do_round()
    assert len(kept(folder)) == 1
    for _ in range(10):
        pass_hours(24)
        backups.do_round()
    assert len(kept(folder)) == 2
    for _ in range(8):
        change(db)
        pass_hours(24)
        backups.do_round()
    assert kept(folder) == [(number, "daily") for number in range(10, 3, -1)]
    assert own.exists()


def test_a_restart_is_no_change_and_hides_none(folder, pass_hours):
    for changes, expected in ((False, 1), (True, 1), (False, 2)):
        with open_database(folder) as db:
            AutomaticBackups(db).do_round()
            assert len(kept(folder)) == expected
            if changes:
                change(db)
        pass_hours(25)


def test_the_latest_is_the_last_made_whatever_the_clock_said(db, folder, pass_hours):
    AutomaticBackups(db).do_round()
    change(db)
    pass_hours(-8)
    AutomaticBackups(db).do_round()
    assert latest_good_backup(folder).number == 2


def test_a_backup_that_has_gone_bad_is_made_again(db, folder):
    (backups := AutomaticBackups(db)).do_round()
    first = latest_good_backup(folder).path
    first.write_bytes(first.read_bytes()[:-100])
    backups.do_round()
    assert latest_good_backup(folder).number == 2


def test_the_daily_check_finds_damage_that_nobody_has_met(db, folder, pass_hours):
    (backups := AutomaticBackups(db)).do_round()
    damage(folder.database, "device")
    pass_hours(24)
    backups.do_round()
    assert db.is_damaged()
    assert kept(folder) == [(1, "daily")]
    assert backups.fault.values == {"backup": latest_good_backup(folder).name}


def test_each_publication_is_backed_up_even_after_a_kill(folder):
    shutil.unpack_archive(pinned.BACKUP, folder.path)
    with open_database(folder) as db:
        for revision in range(10, 15):
            with db.write() as session:
                session.add(
                    Publication(contest_id=1, run_id=1, revision=revision, last_upload_id=0)
                )
            for _ in range(2):
                AutomaticBackups(db).do_round()
    assert kept(folder) == [*((number, "publication") for number in (6, 5, 4)), (1, "format")]


def test_publishing_does_not_wait_for_its_backup(site, alice, teacher, tmp_path, monkeypatch):
    folder, begun, go_on = site.classroom.backups.folder, threading.Event(), threading.Event()
    keep_backup = automatic_backups.keep_backup

    def keep_slowly(*arguments):
        begun.set()
        go_on.wait()
        return keep_backup(*arguments)

    alice.submit(commit(5))
    run, before = teacher.official_run(maps=1), eventually(lambda: latest_good_backup(folder))
    monkeypatch.setattr(automatic_backups, "keep_backup", keep_slowly)
    try:
        ok(teacher.publish(run["id"], reason="to be kept"))
        assert begun.wait(30)
        site.player("Bob")
    finally:
        go_on.set()
    eventually(lambda: latest_good_backup(folder) != before)
    restore_backup(latest_good_backup(folder).path, copy := DataFolder(tmp_path), False)
    assert sql(copy.database, "SELECT reason FROM publication") == [("to be kept",)]
    assert "Latest automatic backup:" in teacher.get("/teacher").text
