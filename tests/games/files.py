"""The guide's secretary problem, and versions of it with something changed."""

from app.student.game_files import load_file
from engine.games import make_game
from engine.one_file.files import EXAMPLE

SECRETARY = EXAMPLE.read_text(encoding="utf-8")
IN_A_ROUND = "        best = max(best, value)\n"
BEFORE_PLAY = "    best = 0\n"
UNLISTED = (
    'MOVES = {"hire": "Hire this candidate.", "pass": "See the next one."}',
    'ANSWER = "Any."',
)


def written(folder, *changes, name="secretary.py"):
    text = SECRETARY
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def adding(code, after=IN_A_ROUND):
    indent = after[: len(after) - len(after.lstrip())]
    return after, f"{after}{indent}{code}\n"


def line_of(path, words):
    text = path.read_text(encoding="utf-8")
    return text[: text.index(words)].count("\n") + 1


def game_in(path, **parameters):
    return make_game(load_file(path).name, parameters)


def hiring_in(round_):
    return f'def decide(state):\n    return "hire" if state.round == {round_} else "pass"\n'
