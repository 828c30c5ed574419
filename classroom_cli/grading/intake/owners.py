"""Decide whose each file is, and which one of each student's files counts."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from classroom_cli.grading.records import Record

from .choices import Choice
from .roster import Person, Roster, comparable
from .roster_lookup import Directory, spellings
from .senders import MOODLE, Sender
from .submissions import NOT_A_NOTEBOOK


@dataclass(eq=False)
class Student:
    id: str  # empty for a file that is nobody's
    name: str = ""
    person: Person | None = None
    records: list[Record] = field(default_factory=list)  # in the order they were first seen
    counting: Record | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        label = f"{self.id} ({self.name})" if self.name else self.id
        return label or self.records[-1].files[0]

    @property
    def numbers_of(self) -> str:
        """The typed id decides the numbers, since those are what the student saw."""
        return (self.counting.student_id or self.id) if self.counting else ""

    @property
    def sender(self) -> Sender | None:
        """That of the platform's latest notebook."""
        sent = [record for record in self.records if record.sender]
        return _latest(sent).sender if sent else None

    @property
    def is_late(self) -> bool:
        if self.counting and self.counting.sender and self.counting.sender.late:
            return True
        # Moodle's worksheet has a status such as "Submitted for grading - 2 days late".
        status = self.person.row.cells.get("Status", "") if self.person else ""
        return bool(self.counting and re.search(r"\d.* late\b", status))


class Credit:
    def __init__(
        self, records: dict[str, Record], roster: Roster | None, choices: dict[str, Choice]
    ) -> None:
        self.records, self.choices = records, choices
        self.files = sorted(
            (record for record in records.values() if record.files),
            key=lambda record: (record.run, record.files[0], record.key),
        )
        self.directory = Directory(roster, (r.student_id for r in self.files)) if roster else None
        self.people, self.guessed = self._match_senders()
        self.found: dict[object, Student] = {}
        self.ignored: list[Record] = []  # from staff or the Test Student

    def students(self) -> list[Student]:
        """Everyone who is on the roster or sent a file, and each file that is nobody's."""
        roster = self.directory.roster if self.directory else None
        for record in self.files:
            student = self._owner(record)
            if roster and student.person in roster.others:
                self.ignored.append(record)
            else:
                student.records.append(record)
        for student in self.found.values():
            self._choose_file(student)
        named = [student for student in self.found.values() if student.id and student.counting]
        if roster and named and not any(student.person for student in named):
            raise ValueError(
                f"{roster.path.name} matches none of the students who handed in, such as "
                f"{named[0].label}. Is it the roster of this course? From Moodle, it must be the "
                "grading worksheet of this very assignment."
            )
        self._note_typed_ids(named)
        enrolled = [self._enrolled(person) for person in roster.students] if roster else []
        rest = [s for s in self.found.values() if s.counting and not s.person]
        return sorted(enrolled + rest, key=lambda s: (not s.id, comparable(s.id), s.label))

    def _match_senders(self) -> tuple[dict[tuple[str, str], Person], set[tuple[str, str]]]:
        """Each sender's place on the roster, and the senders for whom only a typed id gave it."""
        if not self.directory:
            return {}, set()
        people, claims = {}, defaultdict(set)
        sent = [(record.sender, record.student_id) for record in self.files if record.sender]
        for sender, _ in sent:
            if person := self.directory.sender(sender):
                people[sender.platform, sender.id] = person
        people = _without_namesakes(people)
        taken = set(people.values())
        for sender, typed in sent:
            person = self.directory.could_be(sender, typed)
            if person and person not in taken and (sender.platform, sender.id) not in people:
                claims[person].add((sender.platform, sender.id))
        guesses = {senders.pop(): person for person, senders in claims.items() if len(senders) == 1}
        return people | guesses, set(guesses)

    def _owner(self, record: Record) -> Student:
        for _ in self.files:  # follow corrections of the id, but never in a circle
            if self._choice(record).student_id or record.replaced_by not in self.records:
                break
            record = self.records[record.replaced_by]
        if chosen := self._choice(record).student_id:
            return self._with_id(chosen)
        if record.sender:
            return self._sent_by(record.sender)
        if record.student_id:
            return self._with_id(record.student_id)
        return self.found.setdefault(record.key, Student(""))

    def _with_id(self, student_id: str) -> Student:
        if self.directory and (person := self.directory.with_id(student_id)):
            return self._enrolled(person)
        return self.found.setdefault(comparable(student_id), Student(student_id))

    def _sent_by(self, sender: Sender) -> Student:
        if person := self.people.get((sender.platform, sender.id)):
            student = self._enrolled(person)
        else:
            shown = f"Participant {sender.id}" if sender.platform == MOODLE else sender.id
            student = self.found.setdefault(comparable(shown), Student(shown))
        student.name = student.name or sender.name
        return student

    def _enrolled(self, person: Person) -> Student:
        assert self.directory
        return self.found.setdefault(
            person, Student(self.directory.id_of(person), person.name, person)
        )

    def _choice(self, record: Record) -> Choice:
        return self.choices.get(record.key, Choice())

    def _choose_file(self, student: Student) -> None:
        chosen = [record for record in student.records if self._choice(record).counts]
        allowed = [record for record in student.records if self._choice(record).counts is None]
        if len(chosen) > 1:
            raise ValueError(f"choices.csv says that several files of {student.label} count.")
        if not chosen + allowed:
            return
        current = [record for record in allowed if not record.replaced_by] or allowed
        counting = student.counting = chosen[0] if chosen else _latest(current)
        if chosen or self._choice(counting).student_id:
            student.notes.append("as chosen in choices.csv")
        if self.directory and student.id and not student.person:
            student.notes.append("not on the roster")
        for other in allowed:
            if other is counting or _is_attachment(other):
                continue
            file = f"{other.files[0]} ({other.key})"
            if other.run == counting.run and not (other.sender or chosen or other.replaced_by):
                student.notes.append(f"duplicate id: {file} has it too, and does not count")
            elif other.run < counting.run:
                student.notes.append(f"replaces an earlier file, {file}")
            else:
                student.notes.append(f"{file} does not count")

    def _note_typed_ids(self, students: list[Student]) -> None:
        typed_by = defaultdict(list)
        for student in students:
            typed_by[comparable(student.numbers_of)].append(student)
        for student in students:
            record = student.counting
            assert record
            if record.problem:
                continue
            typed, sender = record.student_id, record.sender
            others = [other for other in typed_by[comparable(typed)][:2] if other is not student]
            if not typed:
                student.notes.append(f"typed no id, so was graded on the numbers of {student.id}")
            elif note := self._about_typed_id(student, typed, others):
                student.notes.append(note)
            if sender and (sender.platform, sender.id) in self.guessed:
                student.notes.append("found on the roster by the typed id alone")

    def _about_typed_id(self, student: Student, typed: str, others: list[Student]) -> str:
        own = spellings(student.person) if student.person else set()
        aliases = student.sender.aliases if student.sender else []
        if comparable(typed) in own | set(map(comparable, [student.id, *aliases])):
            return ""
        if self.directory and (owner := self.directory.with_id(typed)):
            whose = owner.name or self.directory.id_of(owner)
            return f"typed the id {typed}, which belongs to {whose}"
        if others:
            return f"typed the id {typed}, as did {others[0].label}"
        can_tell = aliases or (self.directory and self.directory.has_typed_ids)
        return f"typed the id {typed}, which is not theirs" if can_tell else ""


def _without_namesakes(people: dict[tuple[str, str], Person]) -> dict[tuple[str, str], Person]:
    """Two senders who fit one row of the roster are not one student."""
    senders = defaultdict(list)
    for (platform, _), person in people.items():
        senders[platform, person].append(person)
    return {key: person for key, person in people.items() if len(senders[key[0], person]) == 1}


def _is_attachment(record: Record) -> bool:
    """A file such as a PDF, which was never meant as the notebook."""
    return record.problem == NOT_A_NOTEBOOK and ".ipynb" not in record.files[0].lower()


def _latest(records: list[Record]) -> Record:
    """The platform's latest, or else the one that was first seen last."""
    records = [record for record in records if not _is_attachment(record)] or records
    # Beside the homework, a student may also hand in a lesson or a broken copy.
    usable_runs = {record.run for record in records if not record.problem}
    records = [r for r in records if not r.problem or r.run not in usable_runs]
    attempts = [record.sender.attempt for record in records if record.sender]
    records = [r for r in records if not r.sender or r.sender.attempt == max(attempts)]
    return max(reversed(records), key=lambda record: (record.run, bool(record.sender)))
