"""Writing files that hold a secret: tokens, sign-ins and backups."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def private_draft(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that replaces `path` whole or not at all, readable by its owner alone.

    Where the file system allows, the draft has no name until it is whole, so a kill leaves none.
    """
    name = draft = path.with_name(f".draft-{secrets.token_hex(8)}")
    nameless = _open_nameless(path.parent)
    try:
        with nameless or open(draft, "x+b", opener=_open_private) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                # A link cannot replace a file. Python follows one only if given a descriptor.
                name = draft if os.path.lexists(path) else path
                os.link(f"/proc/self/fd/{file.fileno()}", name, src_dir_fd=file.fileno())
        if name == draft:
            draft.replace(path)
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _open_nameless(folder: Path) -> IO[bytes] | None:
    if hasattr(os, "O_TMPFILE"):
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o600), "r+b")
    return None


def _sync_folder(folder: Path) -> None:
    """So that the name outlasts a power cut too. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
