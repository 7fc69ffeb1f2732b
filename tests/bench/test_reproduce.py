import re
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup

from app.student.bench.report import experiments, render, run_experiments
from engine.bench import Bench
from engine.experiments.section import Claim, Finding, Lab, Section
from engine.games.farm.experiments.informed import cost_of_estimation
from engine.games.farm.experiments.maxima import expected_maxima
from engine.games.farm.experiments.paper import FARM, between, claim, ratio
from engine.text import BadInput


def test_one_self_contained_page_holds_every_experiment(run):
    ran = run("reproduce", "报告.html", "--size", "0.005", "--lang", "zh")
    assert (ran.code, ran.err) == (0, "")
    text = Path("报告.html").read_text(encoding="utf-8")
    page = BeautifulSoup(text, "html.parser")

    sections = page.select("section[id^=section-]")
    assert len(sections) == len(list(experiments()))
    assert all(section.select(".claims tbody tr") for section in sections)
    assert len(page.select("figure svg")) >= 12
    sources = [section.select_one(".source").text for section in sections]
    assert all(any(f"表 {n}" in s for s in sources) for n in (1, 2, 3, 4, 7, 8, 9, 10, 11, 12))
    assert any("讲义" in source for source in sources)

    ids = [tag["id"] for tag in page.select("[id]")]
    links = re.findall(r'(?:href="|src="|url\()([^")]*)', text)
    assert len(ids) == len(set(ids))
    assert links and set(links) <= {f"#{each}" for each in ids}
    assert not re.search(r"\b(nan|inf)\b", page.text)
    assert len(page.select("#disagreements tbody tr")) == len(page.select("td .differs"))


def test_verdicts_follow_from_the_figures():
    claims = [
        Claim("<close>", 10, 10.4, 0.5),
        Claim("far", 10, 10.6, 0.5),
        Finding("no", False, ""),
    ]
    page = BeautifulSoup(render([Section("T", "S", [], claims=claims)], "en", 1), "html.parser")
    assert "1 of 3 claims" in page.select_one(".headline").text
    assert [th.contents[-1] for th in page.select("#disagreements tbody th")] == ["far", "no"]
    assert page.select_one("#section-1 tbody th").text == "<close>"


def test_the_tolerance_allows_for_the_papers_sample():
    values = np.tile([40.0, 60.0], 5000)
    assert claim("", 51.5, values, their_maps=100).agrees
    assert not claim("", 51.5, values, their_maps=1000).agrees
    assert between("", 51.5, 60, values, 100).agrees
    assert not between("", 30, 47, values, 100).agrees
    assert ratio(values, 100 - values).mean() == pytest.approx(1)


def test_the_expected_maxima_are_the_papers():
    assert all(each.agrees for each in expected_maxima(Lab(None, str)).claims)


def test_the_one_step_rule_with_the_maps_own_yields_is_the_oracle(home):
    section = cost_of_estimation(Lab(Bench(home.play), str, size=0.005))
    assert "equal on 40 of 40 maps" in section.prose[0]


def test_a_failed_game_stops_the_report(home, monkeypatch):
    def broken(lab):
        lab.bench.trials(FARM, ["1"], {"broken": "1 / 0"})

    monkeypatch.setattr("app.student.bench.report.experiments", lambda: [broken])
    with pytest.raises(BadInput, match="ZeroDivisionError"):
        run_experiments(home, "en", 1)
