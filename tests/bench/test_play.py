import re
from pathlib import Path

import pytest

from engine.games import GAMES, make_game
from engine.house import house_source

COMMIT = 'K = 40\ndef decide(state):\n    return "explore" if len(state.yields) < K else "best"\n'
FAILS_ON_BETA = (
    'def decide(state):\n    return {"beta": 1}[0] if state.dist == "beta" else "stay"\n'
)


def test_the_public_maps_as_json_and_as_tables(run):
    Path("my.py").write_text(f'print("{{not json")\n{COMMIT}')
    data, text = run("play", "my.py", "--json").json, run("play", "my.py")
    assert [each["seed"] for each in data["maps"]] == [str(seed) for seed in range(50001, 50021)]
    assert data["maps"][0]["total"] == 144432.05
    assert data["mean_share"] == pytest.approx(sum(each["share"] for each in data["maps"]) / 20)
    assert data["output"] == "{not json\n" * 20
    assert data["maps"] == run("play", "commit-40", "--json").json["maps"]
    assert (text.code, text.err) == (0, "")
    assert ["50001", "Pareto", "144432.05"] in [line.split()[:3] for line in text.out.splitlines()]
    assert "passes the upload's test" in text.out


def test_a_file_that_the_server_would_refuse_is_refused(run):
    Path("my.py").write_text(FAILS_ON_BETA)
    ran = run("play", "my.py")
    assert ran.code == 1
    assert "would refuse" in ran.out
    assert "my.py: exception (seed 50005, round 2, line 2)" in ran.err
    assert 'File "strategy.py", line 2, in decide' in ran.err
    data = run("play", "my.py", "--json").json
    assert (data["mean_share"], data["error"]["seed"]) == (None, "50005")


def test_on_other_seeds_a_failure_zeroes_its_map(run):
    Path("my.py").write_text(FAILS_ON_BETA)
    ran = run("play", "my.py", "--seeds", "50005-50030", "--json")
    assert (ran.code, len(ran.json["maps"])) == (1, 26)
    assert all((each["total"] == 0) == (each["family"] == "beta") for each in ran.json["maps"])


@pytest.mark.parametrize("words", [("play",), ("compare",), ("sweep", "K=1:9")])
def test_a_file_that_cannot_start_is_not_played_on_every_map(run, words):
    Path("my.py").write_text("K = 1\ndef decide(state)：\n")
    ran = run(words[0], "my.py", *words[1:], "--seeds", "1-500000", "--json")
    assert (ran.code, ran.json["error"]["kind"], ran.json["error"]["line"]) == (1, "syntax", 2)


def test_flags_reach_the_strategy(run):
    Path("my.py").write_text(
        "def decide(s):\n    print(s.dist, s.rounds, s.blocks)\n    return 0\n"
    )
    flags = "--seeds 1 --family Beta --rounds 2 --set blocks=7 --hide-family --json"
    data = run("play", "my.py", *flags.split()).json
    assert (data["output"], data["maps"][0]["family"]) == ("None 2 7\n", "beta")


def test_a_list_parameter_can_be_set(run):
    flags = "--game bandit --set means=0.25,0.5 --rounds 10 --seeds 1 --json"
    assert run("play", "starter", *flags.split()).json["parameters"]["means"] == [0.25, 0.5]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_works_from_new_to_sweep(run, game):
    small = ("--game", game, "--rounds", "60")
    assert run("new", "--game", game).code == 0
    constant = re.search(r"(?m)^([A-Z_]+) = \d", house_source(make_game(game), "starter"))[1]
    for command in ("play", "compare"):
        assert run(command, "strategy.py", *small, "--seeds", "1-3").code == 0
    assert run("sweep", "starter", f"{constant}=2,3", *small, "--seeds", "1-3").code == 0
    assert run("play", "strategy.py", *small, "--trace", "7").code == 0
    traced = run("play", "strategy.py", *small, "--trace", "7", "--json").json
    [played] = traced["maps"]
    rounds = played["visited"] if make_game(game).moves_are_json else 60
    assert [turn["round"] for turn in traced["turns"]] == list(range(1, rounds + 1))
    assert traced["turns"][-1]["score"] == played["total"]
    assert played["total"] + sum(traced["gap"].values()) == pytest.approx(
        played["total"] / played["share"]
    )


def test_a_trace_joins_rounds_that_are_alike(run):
    rows = [line.split() for line in run("play", "commit-10", "--trace", "7").out.splitlines()]
    assert ["11", "return", "0", "385.78", "37.44", "2379.38"] in rows
    assert ["12-200", "stay", "0", "385.78", "0.00", "75291.80"] in rows


def test_new_never_overwrites(run):
    Path("strategy.py").write_text("mine")
    ran = run("new")
    assert (ran.code, Path("strategy.py").read_text()) == (2, "mine")
    assert "exists already" in ran.err


def test_names_seeds_and_prints_stay_text(run):
    name = "[red]$^$_.py"
    Path(name).write_text(f'print("[/bold]")\n{COMMIT}')
    ran = run("play", name, "--seeds", "[/b] :smile:", "--plot", "chart.svg")
    assert all(text in ran.out for text in (name, "[/bold]", "[/b] ", ":smile:"))
    assert f">{name}<" in Path("chart.svg").read_text()


@pytest.mark.parametrize(
    ("fonts", "suffix", "label"),
    [((), "svg", "对数正态"), ((), "png", "Lognormal"), (("DejaVu Sans",), "png", "对数正态")],
)
def test_charts_are_in_chinese_where_it_can_be_drawn(run, monkeypatch, fonts, suffix, label):
    drawn = []
    monkeypatch.setenv("NODEFARM_LANG", "zh")
    monkeypatch.setattr("app.student.bench.charts.CHINESE_FONTS", fonts)
    monkeypatch.setattr("app.student.bench.charts._draw", lambda axes, chart: drawn.append(chart))
    assert "对数正态" in run("play", "commit-40", "--plot", f"chart.{suffix}").out
    assert label in drawn[0].series[0].x


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play missing.py", "no file called missing.py"),
        ("play .", "Cannot read ."),
        ("play commit-40 --rounds many", "rounds must be a whole number"),
        ("play commit-40 --rounds 1", "from 2 to"),
        ("play commit-40 --family gauss", "must be one of"),
        ("play commit-40 --game chess", "no game called chess"),
        ("play commit-40 --set rounds", "NAME=VALUE"),
        ("play commit-40 --set rounds=9 --rounds 8", "given twice"),
        ("play starter --game bandit --blocks 5", "no parameter blocks"),
        ("play commit-40 --seeds 9-1", "backwards"),
        ("play commit-40 --seeds 1 --trace 2", "leave out --seeds"),
        ("play commit-40 --plot chart.doc", "must end in"),
        ("play commit-40 --plot nowhere/chart.png", "no folder nowhere"),
        ("play commit-40 --sedes 1", "--sedes"),
        ("compare commit-40 missing.py", "no file called missing.py"),
        ("sweep commit K", "K=10:80:5"),
        ("sweep commit J=1,2", "constants are: K"),
        ("new nowhere/my.py", "Cannot write"),
        ("reproduce --size nan", "--size"),
        ("reproduce --lang fr", "--lang"),
        ("reproduce strategy.py", "must end in"),
    ],
)
def test_bad_input_gets_one_line(run, command, cause):
    ran = run(*command.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err
