"""Take a download's files into the grading folder."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from classroom.homework import plain_id
from classroom_cli.files import write_whole
from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.master.master_notebook import is_id, slug
from classroom_cli.grading.records import Record

from .cell_matching import Layout, digest, problem_with
from .roster_lookup import Directory
from .senders import Sender, Senders
from .submissions import HandedIn, find_id, read_cells


def take_in(
    folder: GradingFolder, files: Iterable[HandedIn], batch: str, roster: Directory | None
) -> None:
    _complete_format_1(folder)
    run = 1 + max((record.run for record in folder.records.values()), default=0)
    by_digest = defaultdict(list)
    for known in folder.records.values():
        by_digest[known.digest].append(known)
    present: dict[str, Record] = {}
    for file in files:
        cells, fingerprint = read_cells(file.content), hashlib.sha256(file.content).hexdigest()
        if not (record := _known(by_digest[fingerprint], file)):
            typed = find_id(cells or [])
            key = _key(fingerprint, typed, file.name, file.sender)
            record = Record(key, fingerprint, typed, [], batch, run=run)
            by_digest[fingerprint].append(record)
        if not folder.notebook("submitted", record).exists():
            write_whole(folder.notebook("submitted", record), file.content)
        if _attempt(file.sender) > _attempt(record.sender):
            record.sender, record.files = file.sender, [file.name]
        elif _attempt(file.sender) == _attempt(record.sender):
            record.sender = file.sender
            record.files = [*record.files, file.name] if record.key in present else [file.name]
        record.batch, record.problem = batch, problem_with(folder.master, file.content, cells)
        present[record.key] = record
        folder.save(record)
    unsent = [r for r in folder.records.values() if r.files and not (r.sender or r.replaced_by)]
    absent = [record for record in unsent if record.key not in present]
    _link_corrected_ids(folder, absent, [r for r in unsent if r.run == run], roster)
    for record in absent:
        is_stray = record.problem or not record.student_id
        if is_stray and record.batch == batch and not record.replaced_by:
            record.files = []  # it was deleted, so it no longer has a row
        folder.save(record)


def _known(copies: list[Record], file: HandedIn) -> Record | None:
    """A file is known by its content and its sender, so no other can take its marks."""
    for record in copies:
        if record.sender and file.sender:
            if (record.sender.platform, record.sender.id) == (file.sender.platform, file.sender.id):
                return record
        elif file.name in record.files or (
            record.student_id and not (record.sender or file.sender)
        ):
            return record
    return None


def _key(fingerprint: str, typed: str, name: str, sender: Sender | None) -> str:
    if sender or not typed:
        source = f"{sender.platform} {sender.id}" if sender else name
        fingerprint = hashlib.sha256(f"{fingerprint} {source}".encode()).hexdigest()
    return f"{slug(sender.id if sender else plain_id(typed)) or 'unknown'}-{fingerprint[:12]}"


def _attempt(sender: Sender | None) -> float:
    return sender.attempt if sender else -1


def _link_corrected_ids(
    folder: GradingFolder, absent: list[Record], new: list[Record], roster: Directory | None
) -> None:
    """With no platform to name the sender, find the files that came again with another id."""
    if not absent:
        return
    alike = defaultdict(list)
    for record in new:
        for clue in record.files[0], _written_work(folder, record):
            alike[clue].append(record)
    for old in absent if new else []:
        work = _written_work(folder, old)
        same_name, same_work = alike[old.files[0]], alike[work] if work else []
        in_its_place = [record for record in same_name if record.batch == old.batch]
        if old.problem or not old.student_id or (roster and not roster.with_id(old.student_id)):
            successors = in_its_place or same_work
        else:  # one student may copy another's essays, and many keep the handout's name
            is_common = old.files[0] == f"{folder.name}.ipynb"
            successors = [r for r in (in_its_place if is_common else same_name) if r in same_work]
        if len(successors) == 1 and not successors[0].problem:
            old.replaced_by = successors[0].key


def _written_work(folder: GradingFolder, record: Record) -> str:
    """A digest of the essays, which a new id leaves as they were, or else of the other answers."""
    if record.problem:
        return ""
    layout, cells = Layout(folder.master, folder.cells(record)), folder.master.cells
    answers = {
        p: a for p, a in layout.answers.items() if a.state == "answered" and not is_id(cells[p])
    }
    essays = [answer for place, answer in answers.items() if cells[place].cell_type == "markdown"]
    return digest(*(answer.text for answer in essays or answers.values())) if answers else ""


def _complete_format_1(folder: GradingFolder) -> None:
    """Its records knew no sender, and two students who sent the same file shared one."""
    old = [record for record in folder.records.values() if not record.digest]
    senders = Senders([name for record in old for name in record.files], [])
    replaced = defaultdict(list)
    for record in old:
        replaced[record.replaced_by].append(record.key)
    for record in old:
        content = folder.notebook("submitted", record).read_bytes()
        record.digest, record.run = (
            hashlib.sha256(content).hexdigest(),
            1 if record.replaced_by else 2,
        )
        record.problem = problem_with(folder.master, content, read_cells(content))
        record.history = [note for note in record.history if not note.startswith("replaces")]
        record.marks_from, record.master = replaced[record.key], ""
        sent = {sender.id: (name, sender) for name in record.files for sender in senders.of(name)}
        for number, (name, sender) in enumerate(sent.values()):
            if number == 0:
                record.sender, record.files, record.replaced_by = sender, [name], ""
                continue
            key = _key(record.digest, record.student_id, name, sender)
            twin = replace(record, key=key, sender=sender, files=[name], copy_of=record.key)
            twin.marks_from, twin.history, twin.sheets = [], [], {}
            write_whole(folder.notebook("submitted", twin), content)
            folder.save(twin)
        folder.save(record)
