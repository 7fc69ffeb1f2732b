import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from app.workers.broker import checked_url, make_celery
from app.workers.messages import Order, Played
from app.workers.worker import play_order
from engine.game import IllegalMove
from engine.games import make_game
from engine.results import move_array
from engine.text import BadInput
from engine.work import Limits, Work
from tests.cluster import PASSWORD, Redis, Worker
from tests.machine import eventually, is_alive, make_certificate
from tests.people import commit, ok
from tests.process import ServerProcess

SEEDS = [f"hidden-{number}" for number in range(120)]
SOURCES = {
    "patient": "import time\ntime.sleep(0.005)\n" + commit(40),
    "dice": "import random, time\ntime.sleep(0.005)\nK = random.randint(2, 60)\n" + commit("K"),
    "fragile": "def decide(state):\n    return 'stay' if state.cost > 1.14 else None\n",
}
WORK = Work(commit(5), make_game(), ("1", "2"), Limits(per_map=True))


def enter_everyone(server):
    for nickname, source in SOURCES.items():
        assert server.person().join(nickname).submit(source)["status"] == "accepted"


def test_workers_give_the_embedded_standings_through_a_kill_and_a_restart(site, teacher, tmp_path):
    with (
        Redis(tmp_path) as broker,
        Worker(broker.url) as doomed,
        Worker(broker.url),
        ServerProcess(tmp_path / "class", broker_url=broker.url, lease_seconds=3) as server,
    ):
        enter_everyone(site)
        expected = teacher.official_run(seeds=SEEDS)
        enter_everyone(server)
        remote = server.teacher()
        eventually(lambda: ok(remote.get("/api/teacher/judges"))["run_judges"] == 2)
        run = remote.start_run(seeds=SEEDS)

        def progress():
            return remote.run_result(run, wait=0)["progress"]

        eventually(progress)
        orphans = psutil.Process(doomed.process.pid).children(recursive=True)
        doomed.kill()
        broker.kill()
        assert progress() < 1
        broker.start()
        result = remote.run_result(run)
        assert (result["entries"], result["house"]) == (expected["entries"], expected["house"])
        assert len(result["entries"]) == 3
        assert orphans
        eventually(lambda: not any(map(is_alive, orphans)))
        assert PASSWORD not in server.log


def test_a_tls_broker_is_verified(tmp_path):
    certificate = make_certificate(tmp_path)
    with Redis(tmp_path, certificate) as broker:
        trusting = make_celery(f"{broker.url}?ssl_ca_certs={certificate[0]}")
        with trusting.connection_for_read() as connection:
            assert connection.default_channel.client.ping()
        with pytest.raises(Exception, match="CERTIFICATE_VERIFY_FAILED"):
            make_celery(broker.url).connection_for_read().ensure_connection(max_retries=0)


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("redis://broker.example:6379/0", "open_broker"),
        ("rediss://user:@broker.example", "open_broker"),
        ("amqp://:secret@127.0.0.1", "bad_broker"),
        ("redis://:secret@[", "bad_broker"),
    ],
)
def test_an_unsafe_broker_is_refused_before_any_connection(url, code):
    with pytest.raises(BadInput) as refusal:
        checked_url(url)
    assert refusal.value.code == code
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("name", ["rules", "python", "numpy", "scipy"])
def test_a_worker_refuses_work_from_other_versions(name):
    order = Order.of(WORK).model_dump(mode="json")
    order["versions"][name] = "0.0"
    assert "0.0" in play_order(None, "ticket", order).problem


def test_the_server_scores_the_moves_and_believes_no_total(site):
    honest = site.classroom.judging.house.play(WORK.game, "commit-5", WORK.seeds)

    def scored(*results):
        message = Played.of("ticket", replace(honest, results=results))
        return message.scored(WORK)

    first, second = honest.results
    assert scored(replace(first, total=10**9), second) == honest
    with pytest.raises(IllegalMove):
        scored(replace(first, moves=move_array([250] * 199)), second)
    with pytest.raises(ValueError, match="shorter"):
        scored(first)


def test_celery_is_not_imported_without_a_broker():
    check = (
        "import sys, app.cli.serving; sys.exit('celery' in sys.modules or 'kombu' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
