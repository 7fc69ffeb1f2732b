import pytest

from app.people.look_alikes import plain_key, skeleton
from app.people.nicknames import read_nickname


def poses(new, taken):
    return skeleton(new) == skeleton(taken) or plain_key(new) == read_nickname(taken)[1]


@pytest.mark.parametrize(
    "pair", ["Аnn Ann", "Ann Аnn", "ВОВ Bob", "AIice Alice", "B0b Bob", "王ニ 王二", "小晩 小晚"]
)
def test_alike(pair):
    assert poses(*pair.split())


@pytest.mark.parametrize(
    "pair",
    [
        "Ian Lan",
        "Lan Ian",
        "Li Ll",
        "José Jose",
        "博士 博土",
        "周末 周未",
        "杜鹃 杜鹂",
        "👩‍💻 👨‍💻",
    ],
)
def test_different(pair):
    assert not poses(*pair.split())
