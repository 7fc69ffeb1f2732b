"""Each game imports copies of the modules, so that a note left on one stays in that game."""

import builtins
import sys
from functools import cache
from types import ModuleType
from typing import Any

from engine.strategy.libraries import IMPORTABLE, Unavailable
from engine.strategy.luck import Luck


class ModuleViews:
    def __init__(self, luck: Luck) -> None:
        self.luck = luck
        self.builtins = ModuleType("builtins")
        vars(self.builtins).update(vars(builtins), __import__=self.import_)
        self.views: dict[ModuleType, ModuleType] = {builtins: self.builtins, sys: _Sys("sys")}

    def import_(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        # C code imports its own helpers through the caller's builtins, with an empty list.
        if fromlist == [] and not level and name.partition(".")[0] not in IMPORTABLE:
            return __import__(name)
        if level or name.partition(".")[0] not in IMPORTABLE:
            raise Unavailable("." * level + name)
        return self.view_of(__import__(name, globals, locals, fromlist))

    def view_of(self, module: ModuleType) -> ModuleType:
        if view := self.views.get(module):
            return view
        view = self.views[module] = ModuleType(module.__name__)
        contents, is_whole = _contents(module)

        def look_up(name: str) -> Any:
            found = getattr(module, name)
            vars(view)[name] = self.view_of(found) if isinstance(found, ModuleType) else found
            return vars(view)[name]

        vars(view).update(contents, **self.luck.functions_of(module))
        if not is_whole:  # Only then, since Python is quicker with a module that has no such hook.
            vars(view).update(__getattr__=look_up, __dir__=lambda: {*dir(module), *vars(view)})
        return view


@cache
def _contents(module: ModuleType) -> tuple[dict[str, Any], bool]:
    """All but the modules inside it, which get their own views on first use."""
    names = vars(module)
    contents = {name: each for name, each in names.items() if not isinstance(each, ModuleType)}
    return contents, len(contents) == len(names) and "__getattr__" not in names


class _Sys(ModuleType):
    """Python reads its settings, such as `stdout`, from the real `sys`, so those pass through."""

    def __getattr__(self, name: str) -> Any:
        return getattr(sys, name)

    def __setattr__(self, name: str, value: Any) -> None:
        vars(sys if hasattr(sys, name) else self)[name] = value
