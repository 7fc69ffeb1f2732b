"""Why a game failed, kept as a cause and its details so that it can be told in any language."""

import re
from dataclasses import dataclass, field
from typing import Literal

from engine.game import Game
from engine.python_errors import translated_error
from engine.text import N_, Translate

Kind = Literal["syntax", "contract", "exception", "illegal_move", "timeout", "memory", "crash"]

LONGEST_DETAIL = 1000
LONGEST_TRACEBACK = 8000

_MESSAGES: dict[Kind, dict[str, str]] = {
    "syntax": {
        "syntax": N_("Python cannot read this file: %(error)s"),
        "wide_character": N_(
            "Line %(line)s has the character %(character)s (%(code)s), which Python does not "
            "accept in code. Switch your keyboard to English and type %(plain)s instead."
        ),
        "stray_character": N_(
            "Line %(line)s has the character %(character)s (%(code)s) at column %(column)s, which "
            "Python does not accept in code. Delete it, or put # before a comment."
        ),
        "invisible_character": N_(
            "Line %(line)s has an invisible character (%(code)s) at column %(column)s, which often "
            "comes from pasting or a full-width space. Type the line again, with ordinary spaces."
        ),
        "tabs": N_(
            "The indentation at line %(line)s mixes tabs with spaces. Indent every line of the "
            "file with spaces only, four for each level."
        ),
        "indentation": N_(
            "The indentation at line %(line)s is wrong (%(error)s). Indent four more spaces after "
            "a line that ends in a colon, and start the lines of one block in the same column."
        ),
        "not_python": N_(
            "This does not look like Python. A strategy is a Python file that defines "
            "def decide(state):"
        ),
        "code_fence": N_(
            "Line %(line)s starts with %(mark)s, which was copied along with the code and is not "
            "Python. Remove all such marks."
        ),
        "notebook_line": N_(
            "Line %(line)s belongs to a notebook, such as Jupyter or Colab, and does not work in a"
            " plain Python file. Delete it."
        ),
        "text_around_code": N_(
            "Line %(line)s is text, not Python, and may have been copied from a chat or a page. "
            "Remove the text around the code, with any ``` marks, or put # before a comment."
        ),
        "newer_f_string": N_(
            "The f-string on line %(line)s seems to need Python 3.12, but this judge runs Python "
            "%(version)s. Inside its braces, use the other kind of quotation mark, and no "
            "backslash or line break."
        ),
        "newer_syntax": N_(
            "Line %(line)s seems to use %(syntax)s from Python %(needed)s, but this judge runs "
            "Python %(version)s. Write the line without it."
        ),
        "too_nested": N_("The code is nested too deeply for Python to read. Make it simpler."),
    },
    "contract": {
        "no_decide": N_("The file must define a function: def decide(state):"),
        "misnamed_decide": N_(
            "The file defines %(name)s, but the function must be called exactly decide: "
            "def decide(state):"
        ),
        "nested_decide": N_(
            "decide is inside a class, a function or an if block. Move it out, so that "
            "def decide(state): starts at the left margin."
        ),
        "decide_not_function": N_(
            "decide must be a function, but here it is %(value)s. Write def decide(state): and "
            "use that name for nothing else."
        ),
        "decide_arguments": N_(
            "decide must take exactly one argument, but yours is decide%(signature)s. Write "
            "def decide(state): and read what you need from state."
        ),
        "async_decide": N_("decide must be an ordinary function. Remove the word async."),
        "generator_decide": N_(
            "decide must give its move with return, not yield. It is called again in each round."
        ),
    },
    "exception": {
        "exception": N_("The strategy raised %(error)s"),
        "misspelt": N_("The strategy raised %(error)s. Did you mean %(suggestion)s?"),
        "state_as_dict": N_(
            "state is not a dict or a list. Read its fields with a dot, as in state.%(example)s. "
            "Its fields are: %(fields)s."
        ),
        "state_field": N_(
            "state has no field called %(name)s. Its fields are: %(fields)s. Keep values of your "
            "own in the dict state.memory."
        ),
        "import": N_(
            "%(name)s cannot be used here. A strategy is a single file, and its game may use "
            "NumPy, most of SciPy and the standard modules that the Rules page lists. "
            'Put code that only you run under if __name__ == "__main__":'
        ),
        "misspelt_import": N_("There is no module called %(name)s. Did you mean %(suggestion)s?"),
        "not_in_version": N_(
            "There is no %(name)s in %(version)s, which this judge runs. Check the spelling. If it"
            " works on your computer, you have another version, so write the line without it."
        ),
        "input": N_(
            "A strategy cannot use input(): nobody is at the keyboard while it plays. All that "
            "it may know is in state."
        ),
        "system": N_(
            "A strategy cannot use files, the network or other programs. Put any data in the "
            "strategy file itself, and keep notes between rounds in state.memory."
        ),
        "exit": N_(
            "The strategy called exit() before the game was over. decide must return a move in "
            "every round."
        ),
        "recursion": N_(
            "A function called itself too many times (RecursionError). Give it a case in which "
            "it stops, or use a loop."
        ),
    },
    "illegal_move": {
        "illegal_move": N_("decide returned %(value)s, which is not a legal move."),
        "returned_none": N_(
            "decide returned None. Make sure that every path through it ends in a return; "
            "printing a move does not make it."
        ),
        "misspelt_move": N_("decide returned %(value)s. Did you mean %(suggestion)s?"),
        "returned_float": N_(
            "decide returned %(value)s, which is a float. An index must be an int: return where "
            "the value is, not the value itself, and divide with // instead of /."
        ),
        "returned_bool": N_(
            "decide returned %(value)s, the result of a comparison. Use it in an if, and return "
            "a move."
        ),
    },
    "timeout": {
        "timeout": N_(
            "The strategy used up its %(seconds)s seconds. Look for a loop that never ends, a "
            "sleep, or slow work that is repeated in every round. Code outside decide counts too, "
            "and runs again for every map."
        ),
        "slow_start": N_(
            "The strategy used up its %(seconds)s seconds, mostly outside decide. The whole file "
            "runs again for every map, and that took about %(each)s seconds each time, or "
            "%(total)s seconds so far. Work out any table beforehand and paste its values into the"
            " file, or compute only the entries that a game needs."
        ),
        "timeout_after": N_(
            "The strategy used up its %(seconds)s seconds, and was stopped some time after round "
            "%(round)s. Look for a loop that never ends, or one very large calculation."
        ),
        "not_played": N_(
            "This map was not played. The strategy had run out of time on many maps in a row, and "
            "the teacher chose to score the rest 0."
        ),
        "huge_number": N_(
            "The number %(value)s on line %(line)s is far too large to work out in time. For "
            'infinity, write float("inf").'
        ),
    },
    "memory": {
        "memory": N_(
            "The strategy ran out of memory. Look for a very large list or array, or one that "
            "never stops growing."
        ),
    },
    "crash": {
        "crash": N_("The strategy's process ended before the game did."),
        "erased": N_("This game failed. The reason was erased with its author's files."),
        "exited": N_(
            "The strategy ended its own process some time after round %(round)s. decide must "
            "return a move in every round."
        ),
        "signal": N_(
            "The strategy's process crashed (%(signal)s) some time after round %(round)s. Very "
            "deep recursion can cause this."
        ),
        "protocol": N_(
            "The strategy interfered with its connection to the referee after round %(round)s. "
            "Moves are made only by returning them from decide."
        ),
    },
}

CAUSES: dict[str, tuple[Kind, str]] = {
    cause: (kind, message)
    for kind, causes in _MESSAGES.items()
    for cause, message in causes.items()
}
"""Causes are stored with results, so a released one keeps its name and its details."""


@dataclass(frozen=True)
class Failure:
    cause: str
    details: dict[str, str] = field(default_factory=dict)
    round: int | None = None
    """None before the first decision, and where the message can only say "after round N"."""
    line: int | None = None
    traceback: str = ""

    @property
    def kind(self) -> Kind:
        return CAUSES[self.cause][0]

    def message(self, game: Game, translate: Translate = N_) -> str:
        details = self.details
        if "error" in details:
            details = details | {"error": translated_error(details["error"], translate)}
        text = translate(CAUSES[self.cause][1]) % details
        if self.kind == "illegal_move" and (rule := details.get("reason") or game.legal_moves):
            return f"{text} {translate(rule)}"
        return text


def checked_failure(report: object) -> Failure:
    """A failure that is safe to store and show, from fields that a strategy could have forged.

    Raises ValueError if they describe none.
    """
    match report:
        case {
            "cause": str(cause),
            "details": dict(details),
            "round": round_,
            "line": line,
            "traceback": str(traceback),
        } if cause in CAUSES:
            names = re.findall(r"%\((\w+)\)s", CAUSES[cause][1])
            if CAUSES[cause][0] == "illegal_move" and "reason" in details:
                names.append("reason")  # The game's own words for what was wrong with the move.
            if all(isinstance(details.get(name), str) for name in names) and all(
                number is None or (type(number) is int and 0 < number < 2**31)
                for number in (round_, line)
            ):
                kept = {name: _storable(details[name], LONGEST_DETAIL) for name in names}
                return Failure(cause, kept, round_, line, _storable(traceback, LONGEST_TRACEBACK))
    raise ValueError("not a failure")


def _storable(text: str, longest: int) -> str:
    """Bounded, and free of lone surrogates, NULs and what would steer a terminal."""
    if len(text) > longest:
        text = f"{text[: longest // 2]}…{text[1 - longest // 2 :]}"
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)
