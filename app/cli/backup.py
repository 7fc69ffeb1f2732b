"""`nodefarm backup` and `nodefarm restore`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.cli.serve import Data
from app.terminal import _, described

Target = Annotated[
    Path | None,
    Argument(metavar="[FILE]", help=_("A new file, or a folder to put one in (default: here).")),
]
Backup = Annotated[Path, Argument(metavar="FILE", help=_("A file made by nodefarm backup."))]
Replace = Annotated[
    bool, Option("--replace", help=_("If the folder holds a class, move that class aside."))
]


@described(_("Save the whole class in one file. The server may be running."))
def backup(file: Target = None, data: Data = None) -> None:
    from app.settings import load_settings
    from app.store.backup import backup_name, write_backup
    from app.store.folder import DataFolder
    from app.store.recovery import explaining_damage

    target = file or Path()
    if target.is_dir():
        target /= backup_name()
    folder = DataFolder(load_settings(data=data).data)
    with explaining_damage(folder):
        write_backup(folder.database, target)
    print(target)


@described(_("Bring a class back from a backup."))
def restore(file: Backup, data: Data = None, replace: Replace = False) -> None:
    from app.settings import load_settings
    from app.store.folder import DataFolder
    from app.store.restore import restore_backup

    folder = DataFolder(load_settings(data=data).data)
    if aside := restore_backup(file, folder, replace):
        print(_("The class that was here is now in %(path)s.") % {"path": aside})
    command = shlex.join(["nodefarm", "serve", "--data", str(folder.path)])
    print(_("Restored. Start the class with: %(command)s") % {"command": command})
