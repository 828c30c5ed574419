"""Score the files that count and are new or out of date, several at a time."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from rich.progress import track

from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.intake.owners import Student
from classroom_cli.grading.records import GRADED, WAITING, Record

from . import limits
from .process import ProcessSettings
from .scoring import Scored, score_notebook


def score_what_is_new(
    folder: GradingFolder, students: list[Student], settings: ProcessSettings
) -> int:
    """Returns how many files were checked."""
    todo = [
        (student.counting, student.numbers_of)
        for student in students
        if student.counting and _is_due(folder, student.counting, student.numbers_of)
    ]

    def score(record: Record, numbers_of: str) -> Scored:
        if record.problem or not numbers_of:
            return Scored(record.problem or "no id")
        return score_notebook(
            folder.master, folder.notebook("submitted", record).read_bytes(), settings, numbers_of
        )

    workers, waiting = limits.workers(), todo[::-1]
    jobs: dict[Future[Scored], tuple[Record, str]] = {}
    with ThreadPoolExecutor(workers) as pool:
        try:
            for _ in track(range(len(todo)), "Grading", disable=not todo, transient=True):
                while waiting and len(jobs) < 2 * workers:  # no more, so that memory stays level
                    task = waiting.pop()
                    jobs[pool.submit(score, *task)] = task
                job = wait(jobs, return_when=FIRST_COMPLETED).done.pop()
                record, numbers_of = jobs.pop(job)
                folder.save_scores(record, job.result(), numbers_of)
        except KeyboardInterrupt:
            print("Stopped. What was graded is kept: run the same command to go on.")
            raise
        finally:
            settings.stopping.set()
            pool.shutdown(cancel_futures=True)
    return len(todo)


def _is_due(folder: GradingFolder, record: Record, numbers_of: str) -> bool:
    if record.status == GRADED and not folder.notebook("autograded", record).exists():
        return True
    is_unsettled = record.status in (WAITING, limits.DEAD)
    return is_unsettled or (record.master, record.numbers_of) != (folder.master.digest, numbers_of)
