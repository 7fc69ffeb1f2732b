"""What a game's file says about itself. It is read from the text, so none of the file is run."""

import ast
import keyword
import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any
from xml.etree.ElementTree import ParseError, fromstring

from engine.game import IllegalMove
from engine.house import ORACLE, STARTER
from engine.one_file.fault import FILE_NAME, GameFault, game_fault
from engine.one_file.relay import MOST_ROUNDS, move_of
from engine.text import N_

Words = str | dict[str, str]
"""A text, or one for each language."""

MOST_FAMILIES = 50
EXACT = 2**53
"""A browser's form rounds larger numbers."""
_FAMILY_KEY = re.compile(r"[^\W\d_][\w-]*")
_HOUSE_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


@dataclass(frozen=True)
class Description:
    """JSON values only. It is stored beside the file, so a field keeps its name and meaning."""

    title: Words
    rules: Words
    parameters: dict[str, list[Any]]
    """[default, low, high, label] for a number, and [default, label] for a switch."""
    strategies: dict[str, str]
    baseline: str
    withheld: list[str]
    moves: dict[str, Words]
    """By their JSON text."""
    answer: Words
    state: dict[str, Words]
    families: dict[str, Words]
    notes: dict[str, Words]
    lines: dict[str, int]
    """Where `play`, each constant and each strategy's text begin."""
    picture: Words = ""
    """SVG, for the rules page."""


def describe(name: str, source: str) -> Description:
    """Raises GameFault."""
    file = _Constants(name, source)
    text = N_('%(name)s must be a text, or one for each language: {"en": "…", "zh": "…"}.')
    texts = N_("%(name)s must be a dict from names to texts.")
    strategies = file.read(
        "STRATEGIES",
        _are_strategies,
        N_(
            "%(name)s must be a dict from names, such as one-over-e, to the text of a strategy "
            'file. One of them must be "starter".'
        ),
    )
    baseline = file.read(
        "BASELINE",
        lambda value: isinstance(value, str) and value in strategies,
        N_("%(name)s must be the name of one of the STRATEGIES."),
    )
    withheld = file.read(
        "WITHHELD",
        lambda value: (
            isinstance(value, list | tuple)
            and all(each in list(strategies.keys() - {STARTER, baseline}) for each in value)
        ),
        N_("%(name)s must be a list of STRATEGIES, without the starter and the baseline."),
        [],
    )
    parameters = file.read(
        "PARAMETERS",
        _are_parameters,
        N_(
            "%(name)s must be a dict from names to (default, lowest, highest, label) for a number, "
            'or (default, label) for True or False. It needs "rounds", the most that a game can '
            "have: a whole number from 1 to 2000."
        ),
    )
    moves = file.read(
        "MOVES",
        _are_moves,
        N_("%(name)s must be a list of the legal answers, or a dict from each to its meaning."),
        {},
    )
    listed = {move_of(each): moves[each] if isinstance(moves, dict) else "" for each in moves}
    families = file.read(
        "FAMILIES",
        _are_families,
        N_(
            "%(name)s must be a dict from at most 50 keys to their labels. A key is one word "
            "without capitals, such as low-season."
        ),
        {},
    )
    return Description(
        title=file.read("TITLE", _is_words, text),
        rules=file.read("RULES", _is_words, text),
        parameters={key: list(value) for key, value in parameters.items()},
        strategies={key: dedent(value).strip("\n") + "\n" for key, value in strategies.items()},
        baseline=baseline,
        withheld=list(withheld),
        moves=listed,
        answer=file.read("ANSWER", _is_words, text, "" if listed else None),
        state=file.read("STATE", _are_words, texts, {}),
        families=families,
        notes=file.read("NOTES", _are_words, texts, {}),
        lines=file.lines,
        picture=file.read(
            "PICTURE",
            _is_picture,
            N_(
                '%(name)s must be the text of an SVG file: <svg xmlns="http://www.w3.org/2000/svg"…'
            ),
            "",
        ),
    )


class _Constants:
    def __init__(self, game: str, source: str) -> None:
        self.game = game
        try:
            body = ast.parse(source).body
            compile(source, FILE_NAME, "exec", dont_inherit=True)
        except (SyntaxError, RecursionError, MemoryError) as error:
            line, problem = getattr(error, "lineno", None), getattr(error, "msg", repr(error))
            template = N_("Python cannot read this file: %(error)s")
            raise game_fault(game, line, template, error=problem) from None
        self.nodes: dict[str, ast.expr] = {}
        self.lines: dict[str, int] = {}
        for statement in body:
            match statement:
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=value)
                    | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                ) if name.isupper():
                    self.nodes[name], self.lines[name] = value, statement.lineno
                case ast.FunctionDef(name="play"):
                    self.lines["play"] = statement.lineno
        if "play" not in self.lines:
            raise self.fault("play", N_("The file must define a function: def play(game, rounds):"))
        if isinstance(strategies := self.nodes.get("STRATEGIES"), ast.Dict):
            for pair in zip(strategies.keys, strategies.values, strict=True):
                match pair:
                    case ast.Constant(value=str(key)), ast.Constant(value=str(text)) as node:
                        blank = len(text) - len(text.lstrip("\n"))
                        self.lines[f"strategy {key}"] = node.lineno + blank

    def read(
        self, name: str, is_good: Callable[[Any], bool], rule: str, default: Any = None
    ) -> Any:
        """A default of None means that the file must have it."""
        if name not in self.nodes:
            if default is None:
                raise self.fault(name, N_("The file must set %(name)s."))
            return default
        try:
            value = ast.literal_eval(self.nodes[name])
        except (ValueError, TypeError):
            template = N_("%(name)s must be written out in full, with no names, calls or sums.")
            raise self.fault(name, template) from None
        if not is_good(value):
            raise self.fault(name, rule)
        return value

    def fault(self, constant: str, template: str) -> GameFault:
        return game_fault(self.game, self.lines.get(constant), template, name=constant)


def _is_text(value: object) -> bool:
    return (
        isinstance(value, str) and bool(value.strip()) and not re.search("[\ud800-\udfff]", value)
    )


def _is_words(value: object) -> bool:
    if isinstance(value, dict):
        return bool(value) and value.keys() <= {"en", "zh"} and all(map(_is_text, value.values()))
    return _is_text(value)


def _are_words(value: object) -> bool:
    return (
        isinstance(value, dict)
        and all(map(_is_text, value))
        and all(map(_is_words, value.values()))
    )


def _are_families(value: Any) -> bool:
    """A key is typed after `--family`."""
    return (
        _are_words(value)
        and len(value) <= MOST_FAMILIES
        and all(_FAMILY_KEY.fullmatch(key) and key == key.lower() for key in value)
    )


def _is_picture(value: Any) -> bool:
    """A browser shows no SVG file that is malformed or lacks its namespace."""
    if not _is_words(value):
        return False
    try:
        roots = map(fromstring, value.values() if isinstance(value, dict) else [value])
        return all(root.tag == "{http://www.w3.org/2000/svg}svg" for root in roots)
    except ParseError:
        return False


def _are_strategies(value: object) -> bool:
    return (
        isinstance(value, dict)
        and STARTER in value
        and ORACLE not in value
        and all(isinstance(name, str) and _HOUSE_NAME.fullmatch(name) for name in value)
        and all(map(_is_text, value.values()))
    )


def _are_moves(value: object) -> bool:
    if not isinstance(value, list | tuple | dict):
        return False
    try:
        for answer in value:
            move_of(answer)
    except IllegalMove:
        return False
    return not isinstance(value, dict) or all(map(_is_words, value.values()))


def _are_parameters(value: object) -> bool:
    def is_good(name: object, declared: Any) -> bool:
        if not (isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]*", name)):
            return False
        if keyword.iskeyword(name):
            return False
        match declared:
            case [bool(), label] if name != "rounds":
                return _is_words(label)
            case [default, low, high, label]:
                kinds = {type(default), type(low), type(high)}
                if name == "rounds":
                    fits = kinds == {int} and 1 <= low <= default <= high <= MOST_ROUNDS
                else:
                    fits = kinds <= {int, float} and -EXACT <= low <= default <= high <= EXACT
                return fits and _is_words(label)
        return False

    return (
        isinstance(value, dict) and "rounds" in value and all(map(is_good, value, value.values()))
    )
