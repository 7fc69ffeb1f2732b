"""A snapshot of the judges and their queues."""

from dataclasses import dataclass

from app.judging.faults import Fault
from app.judging.feeder import Worker
from app.judging.service import Judging


@dataclass(frozen=True)
class Status:
    upload_judges: int
    uploads_running: int
    uploads_waiting: int
    uploads_held: list[int]
    run_judges: int
    run_blocks_left: int
    other_blocks_left: int
    """The house's, and those of entries that are playing the practice maps."""
    blocks_held: int
    workers: list[Worker] | None
    """None without a broker."""
    faults: list[Fault]


def status_of(judging: Judging) -> Status:
    batches = judging.backlog.batches().values()
    return Status(
        upload_judges=len(judging.upload_judges),
        uploads_running=len(judging.uploads.running()),
        uploads_waiting=judging.uploads.waiting(),
        uploads_held=judging.uploads.held(),
        run_judges=judging.run_judges(),
        run_blocks_left=sum(batch.missing for batch in batches if batch.name.kind == "run"),
        other_blocks_left=sum(batch.missing for batch in batches if batch.name.kind != "run"),
        blocks_held=sum(len(batch.held) for batch in batches),
        workers=list(judging.feeder.workers.values()) if judging.feeder else None,
        faults=judging.faults.recent(),
    )
