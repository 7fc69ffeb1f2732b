from bs4 import BeautifulSoup

from engine.games import make_game
from engine.house import house_source
from tests.machine import eventually
from tests.people import commit, ok
from tests.results.teaching import CONTEST

FARM = make_game()
PAGE = "/teacher/contests/main/similar"
PATIENT = """
def decide(state):
    return "explore" if len(state.yields) - state.best_index < 20 else "best"
"""


def once_played(teacher):
    def compared():
        found = ok(teacher.get(f"{CONTEST}/similar"))
        has_house = all(each["play"] for group in found["groups"] for each in group)
        return has_house and not found["unplayed_files"] and found

    return eventually(compared, seconds=60)


def names(files):
    return [each["name"] for each in files]


def test_a_disguised_house_strategy_is_grouped_and_short_files_are_not(site, alice, bob, teacher):
    threshold = house_source(FARM, "threshold")
    alice.submit(
        threshold.replace("state", "局面").replace("def stands_out", "# <b>\ndef stands_out")
    )
    bob.submit(threshold.replace("MAX_EXPLORE = 60", "MAX_EXPLORE = 12"))
    for nickname in ("Carol", "Dave"):
        site.player(nickname).submit(commit(40))
    found = once_played(teacher)
    assert (found["entries"], found["too_short"]) == (4, 2)
    assert names(found["short_files"]) == ["Carol", "Dave"]
    assert names(found["plain_files"]) == ["Bob", "Carol", "Dave"]
    (group,) = found["groups"]
    assert [(each["name"], each["closest"]["name"], each["same_play"]) for each in group] == [
        ("threshold", "Alice", True),
        ("Alice", "threshold", True),
        ("Bob", "threshold", False),
    ]

    link = BeautifulSoup(teacher.get(PAGE).text, "html.parser").select(".group a")[1]["href"]
    ours, theirs = BeautifulSoup(teacher.get(PAGE + link).text, "html.parser").select(".listing")
    assert "# <b>" in ours.text
    assert "def decide(局面):\n" in [line.text for line in ours.select(".shared")]
    assert "def decide(state):\n" in [line.text for line in theirs.select(".shared")]
    assert teacher.get(PAGE, params={"a": "submission:²", "b": "house:../x"}).status_code == 404


def test_a_copy_hidden_in_a_string_with_one_more_look_is_found_by_play(alice, bob, teacher):
    alice.submit(PATIENT)
    later = PATIENT.replace("< 20", "< 21")
    bob.submit(f"exec({later!r})")
    ((ours, theirs),) = once_played(teacher)["groups"]
    assert (ours["name"], ours["closest"]["name"], theirs["likeness"]) == ("Alice", "Bob", 0)
    assert ours["play"]["score"] > 0.75

    page = BeautifulSoup(teacher.get(PAGE).text, "html.parser")
    assert [link.text for link in page.select("#short a")] == ["Alice", "Bob"]
    assert f"{ours['play']['alike']} / 200" in page.select_one(".group tbody tr").text
    pair = teacher.get(PAGE + page.select_one(".group a")["href"]).text
    assert f"alike on {ours['play']['alike']} of the 200" in pair


def test_an_entry_is_named_and_compared_by_source_until_it_has_played(
    alice, bob, teacher, monkeypatch
):
    monkeypatch.setattr("app.judging.planner.PRACTISING_AT_ONCE", 0)
    marginal = house_source(FARM, "marginal")
    alice.submit(marginal + "# Mine.")
    bob.submit(
        marginal.partition("def decide")[0].replace("    if seen < max", "    if max") + PATIENT
    )
    found = ok(teacher.get(f"{CONTEST}/similar"))
    assert names(found["unplayed_files"]) == ["Alice", "Bob"]
    assert [(each["name"], each["play"]) for each in found["groups"][0]] == [
        ("marginal", None),
        ("Alice", None),
    ]
    assert set(names(found["near_misses"])) == {"Bob"}
    page = BeautifulSoup(teacher.get(PAGE).text, "html.parser")
    assert [link.text for link in page.select("#unplayed a")] == ["Alice", "Bob"]
    assert "Bob" in page.select_one("#near tbody").text
