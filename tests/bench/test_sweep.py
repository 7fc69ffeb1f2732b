import pytest

from engine.bench_sweep import fresh_seeds, parse_sweep, with_values
from engine.text import BadInput


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("K=10:20:5", [10, 15, 20]),
        ("K=1:3", [1, 2, 3]),
        ("K = 40，10，10", [10, 40]),
        ("K＝10：19：5", [10, 15]),
        ("K=0.1:0.3:0.1", [0.1, 0.2, 0.3]),
        ("K=-1,1e-2", [-1.0, 0.01]),
    ],
)
def test_values_are_read_exactly(text, values):
    assert repr(parse_sweep(text)) == repr(("K", values))


@pytest.mark.parametrize("text", ["K", "K=", "=1", "K=a", "K=9:1", "K=1:9:0", "K=1:1e99", "K=nan"])
def test_a_bad_sweep_is_refused(text):
    with pytest.raises(BadInput):
        parse_sweep(text)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("K = 40  # K = 40\nL = 2 * K", "K = 7  # K = 40\nL = 2 * K"),
        ('名 = "字"; K: int = 4 * 10', '名 = "字"; K: int = 7'),
        ("J, K = 1, 2", "J, K = 1, 7"),
        ('"""\nK = 1\n"""\nK = max(\n1, 2)\n', '"""\nK = 1\n"""\nK = (7\n)\n'),
        ("\f\nKK = 1\nK = 2\ndef f():\n    K = 3", "\f\nKK = 1\nK = 7\ndef f():\n    K = 3"),
    ],
)
def test_only_the_constant_changes(before, after):
    assert with_values(before, "K", [7]) == [after]


def test_a_constant_that_is_set_twice_is_refused():
    with pytest.raises(BadInput, match="lines 1, 2"):
        with_values("K = 1\nK = 2", "K", [7])


def test_fresh_seeds_are_fresh():
    assert fresh_seeds(["fresh-1", "fresh-3"]) == ["fresh-2", "fresh-4"]


def test_the_best_value_is_played_again_on_fresh_maps(run):
    def share(name, seeds):
        return run("play", name, "--seeds", seeds, "--json").json["mean_share"]

    data = run(
        "sweep", "commit-5", "K=2,30,190", "--seeds", "1-20", "--json", "--plot", "k.pdf"
    ).json
    fresh = ",".join(f"fresh-{number}" for number in range(1, 21))
    assert [row["value"] for row in data["values"]] == [2, 30, 190]
    assert (data["best"]["value"], data["best"]["mean_share"]) == (30, share("commit-30", "1-20"))
    assert data["fresh"]["mean_share"] == share("commit-30", fresh)
    assert data["fresh"]["unchanged"]["mean_share"] == share("commit-5", fresh)


def test_a_best_value_at_the_edge_is_pointed_out(run):
    assert "edge of the range" in run("sweep", "commit", "K=2,9", "--seeds", "1-20").out
