from bs4 import BeautifulSoup

from engine.games import make_game
from engine.house import house_source
from tests.people import commit, ok
from tests.results.teaching import CONTEST

FARM = make_game()


def test_a_disguised_house_strategy_is_grouped_and_short_files_are_not(site, alice, bob, teacher):
    threshold = house_source(FARM, "threshold")
    alice.submit(
        threshold.replace("state", "局面").replace("def stands_out", "# <b>\ndef stands_out")
    )
    bob.submit(threshold.replace("MAX_EXPLORE = 60", "MAX_EXPLORE = 12"))
    for nickname in ("Carol", "Dave"):
        site.player(nickname).submit(commit(40))
    found = ok(teacher.get(f"{CONTEST}/similar"))
    assert (found["entries"], found["too_short"]) == (4, 2)
    (group,) = found["groups"]
    assert [(each["name"], each["closest"]["name"], each["same_play"]) for each in group] == [
        ("threshold", "Alice", True),
        ("Alice", "threshold", True),
        ("Bob", "threshold", False),
    ]

    address = "/teacher/contests/main/similar"
    link = BeautifulSoup(teacher.get(address).text, "html.parser").select(".group a")[1]["href"]
    ours, theirs = BeautifulSoup(teacher.get(address + link).text, "html.parser").select(".listing")
    assert "# <b>" in ours.text
    assert "def decide(局面):\n" in [line.text for line in ours.select(".shared")]
    assert "def decide(state):\n" in [line.text for line in theirs.select(".shared")]
    assert teacher.get(address, params={"a": "submission:²", "b": "house:../x"}).status_code == 404
