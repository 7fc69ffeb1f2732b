"""The files that a run graded, byte for byte, in one ZIP."""

import re
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from sqlmodel import select

from app.exports.grades import Person
from app.store.database import Database
from app.store.tables import Source

CHUNK = 2**20
LONGEST_PART = 24  # Three parts of 3-byte characters stay within a file name's 255 bytes.


def path_of(person: Person, player_id: int) -> str:
    """Only letters, digits, - and _ are kept. The player's number keeps two names apart."""
    parts = (re.sub(r"[^\w-]+", "_", part)[:LONGEST_PART].strip("_-") for part in person.author)
    return "entries/" + "_".join([*filter(None, parts), f"p{player_id}"]) + ".py"


def zip_chunks(db: Database, people: list[Person], grades_csv: bytes) -> Iterator[bytes]:
    with SpooledTemporaryFile(32 * CHUNK, dir=str(db.path.parent)) as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive, db.read() as session:
            archive.writestr("grades.csv", grades_csv)
            for person in {each.entrant_id: each for each in people}.values():
                if upload := person.submission:
                    data = select(Source.data).where(Source.hash == upload.source_hash)
                    archive.writestr(path_of(person, upload.player_id), session.exec(data).one())
        file.seek(0)
        while chunk := file.read(CHUNK):
            yield chunk
