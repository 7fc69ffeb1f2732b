"""`nodefarm token`."""

import sys
from typing import Annotated

from typer import Option

from app.cli.serve import Data
from app.terminal import _, described

Rotate = Annotated[
    bool, Option("--rotate", help=_("Replace it first, which signs the teacher out everywhere."))
]


@described(_("Show the token with which the teacher signs in."))
def token(data: Data = None, rotate: Rotate = False) -> None:
    from app.people.teacher import TeacherToken, rotate_from_outside
    from app.settings import load_settings

    settings = load_settings(data=data)
    teacher = TeacherToken(settings)
    if rotate:
        rotate_from_outside(teacher)
    if teacher.is_from_environment:
        print(_("This token comes from NODEFARM_TEACHER_TOKEN."), file=sys.stderr)
    print(teacher.value)
