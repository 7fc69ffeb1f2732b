"""The tables. A change here needs a migration, which a test checks."""

from app.store.tables.contests import Contest, Entry, Submission
from app.store.tables.people import Action, ClassRecord, Device, Player, Student, TeacherSession
from app.store.tables.results import Analysis, Block, Publication, Run, RunEntry, Source

__all__ = [
    "Action",
    "Analysis",
    "Block",
    "ClassRecord",
    "Contest",
    "Device",
    "Entry",
    "Player",
    "Publication",
    "Run",
    "RunEntry",
    "Source",
    "Student",
    "Submission",
    "TeacherSession",
]
