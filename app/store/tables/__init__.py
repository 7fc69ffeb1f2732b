"""The tables. A change here needs a migration, which a test checks."""

from app.store.tables.contests import Contest, Entry, Submission
from app.store.tables.people import Action, ClassRecord, Device, Player, Student, TeacherSession
from app.store.tables.results import Analysis, Publication, Run, RunEntry, Source, StoredBatch

__all__ = [
    "Action",
    "Analysis",
    "ClassRecord",
    "Contest",
    "Device",
    "Entry",
    "Player",
    "Publication",
    "Run",
    "RunEntry",
    "Source",
    "StoredBatch",
    "Student",
    "Submission",
    "TeacherSession",
]
