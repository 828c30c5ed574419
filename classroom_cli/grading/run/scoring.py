"""Score one submission: each item's points, the mistake behind any loss, and what to show."""

import builtins
import re
from dataclasses import dataclass, field, replace

from nbformat import NotebookNode
from nbgrader.utils import is_solution, is_task

from classroom.marking import ADVICE
from classroom_cli.grading.intake.cell_matching import Layout, digest, problem_with
from classroom_cli.grading.intake.submissions import find_id, read_cells
from classroom_cli.grading.marks.markers_view import markers_view
from classroom_cli.grading.master.master_notebook import (
    MARKER,
    Master,
    is_id,
    is_scored,
    is_test,
    name_of,
)
from classroom_cli.grading.master.variables import Variables, find_variables
from classroom_cli.grading.records import GRADED, Part, Work

from .judging import Judging, StudentRun, Verdict, is_blank, score_of
from .limits import NotGraded
from .messages import Report
from .process import Process, ProcessSettings
from .steps import plan

STOPPED = "too_slow", "too_much_output"


@dataclass
class Scored:
    status: str
    notes: list[str] = field(default_factory=list)
    parts: dict[str, Part] = field(default_factory=dict)  # by nbgrader's id
    work: Work = field(default_factory=Work)
    view: list[NotebookNode] = field(default_factory=list)  # for formgrader
    failures: dict[str, str] = field(default_factory=dict)  # why each failed test did, in full
    student_id: str = ""  # whose numbers were used
    doubts: list[str] = field(default_factory=list)


def score_notebook(
    master: Master, content: bytes, settings: ProcessSettings, fallback_id: str = ""
) -> Scored:
    """Needs no grading folder. `fallback_id` draws the numbers if the notebook has no id."""
    cells = read_cells(content)
    if problem := problem_with(master, content, cells):
        return Scored(problem)
    if not (student_id := find_id(cells or []) or fallback_id):
        return Scored("no id")
    layout, names = Layout(master, cells or []), find_variables(master)
    steps = plan(layout, with_tests=not settings.tests_apart)
    try:
        with StudentRun(settings, student_id, steps, names) as student:
            student.run()
            verdicts = _judge(master, student)
    except NotGraded as cause:
        return Scored(str(cause), layout.notes, student_id=student_id)
    return replace(_Findings(layout, names, student, verdicts).scored(), student_id=student_id)


def _judge(master: Master, student: StudentRun) -> dict[int, Verdict]:
    if student.settings.tests_apart:
        settings = replace(student.settings, sandbox=None)
        with Process(settings, student.student_id, True, []) as judge:
            return Judging(master, judge, student).verdicts()
    verdicts = {}
    for step, report in zip(student.steps, student.reports, strict=True):
        if step.do == "test" and step.place is not None:
            points = float(master.cells[step.place].metadata.nbgrader.points)
            verdicts[step.place] = Verdict(report, score_of(report, points))
    return verdicts


class _Findings:
    """Puts together what the student's process and the judge reported."""

    def __init__(
        self, layout: Layout, names: Variables, student: StudentRun, verdicts: dict[int, Verdict]
    ) -> None:
        self.layout, self.names, self.steps, self.verdicts = layout, names, student.steps, verdicts
        self.cells = layout.master.cells
        ran = [(s, r) for s, r in zip(student.steps, student.reports, strict=True) if s.source]
        self.by_index = {step.index: report for step, report in ran if step.index is not None}
        self.given = {
            step.place: report
            for step, report in ran
            if step.place is not None and step.do != "test"
        }
        self.notes = list(layout.notes)

    def scored(self) -> Scored:
        asked: list[int] = []  # the answers that the next test is about
        parts, tested = {}, False
        for place, cell in enumerate(self.cells):
            if is_solution(cell) and not is_id(cell):
                asked, tested = [place] if tested else [*asked, place], False
                parts[name_of(cell)] = Part(self._digest([place]))
            if is_test(cell):
                parts[name_of(cell)], tested = self._test_part(place, asked), True
            elif is_scored(cell):
                parts[name_of(cell)] = self._manual_part(place)
        self._note_stopped_cells()
        tests = {place: verdict.report for place, verdict in self.verdicts.items()}
        view = markers_view(self.layout, self.by_index, self.given | tests)
        errors = [report.error for report in self.by_index.values() if report.error]
        failures = {
            name_of(self.cells[place]): self._cause(verdict, errors)
            for place, verdict in self.verdicts.items()
            if verdict.score < self.cells[place].metadata.nbgrader.points
        }
        return Scored(GRADED, [*dict.fromkeys(self.notes)], parts, self._work(), view, failures)

    def _digest(self, places: list[int]) -> str:
        return digest(*(self.layout.answers[place].text for place in places))

    def _manual_part(self, place: int) -> Part:
        if is_task(self.cells[place]):  # it may be answered anywhere in the notebook
            return Part(digest(*(cell.source for cell in self.layout.cells)))
        if self.layout.answers[place].state == "blank":
            self.notes.append(f"{name_of(self.cells[place])} is blank, so it has 0")
            return Part(self._digest([place]), 0.0, "unanswered", ADVICE["unanswered"])
        return Part(self._digest([place]))

    def _test_part(self, place: int, asked: list[int]) -> Part:
        verdict, name = self.verdicts[place], name_of(self.cells[place])
        for variable in verdict.two_values:
            self.notes.append(f"{variable} is set again lower down, and its right value counts")
        if not verdict.report.error:
            return Part(self._digest(asked), verdict.score)
        if verdict.report.mistake in STOPPED:
            self.notes.append(f"{name} was stopped ({verdict.report.mistake})")
        if opaque := self._opaque(verdict):
            self.notes.append(f"{name} could not check {opaque}, which is not plain data")
        code = [answer for answer in asked if self.cells[answer].cell_type == "code"]
        mistake, advice = self._explain(verdict, code)
        return Part(self._digest(asked), 0.0, mistake, advice or ADVICE.get(mistake, ""))

    def _explain(self, verdict: Verdict, asked: list[int]) -> tuple[str, str]:
        """The mistake and the advice. A test's own error message might quote a hidden case."""
        report, call = verdict.report, verdict.last_call
        if report.mistake == "raised" and call and call.error:
            where = f" in {line}" if (line := self._line(call)) else "."
            return "raised", f"Your function stopped with {_kind(call)}{where}"
        own = {name for place in asked for name in self.names.answered[place]}
        lacking = [name for name in own if is_blank(verdict.values.get(name, "unread"))]
        is_vague = report.mistake in ("", "raised", "unanswered")
        answers = [self.layout.answers[place] for place in asked]
        if is_vague and (lacking or not verdict.values):
            for answer in answers:
                for index in [*answer.indices, *self._working(answer.indices)]:
                    if (failed := self.by_index.get(index)) and failed.error:
                        return self._explain_error(failed)
        if is_vague and answers and all(answer.state != "answered" for answer in answers):
            return "unanswered", ""
        unset = re.fullmatch(r"NameError: name '(\w+)' is not defined.*", report.error)
        if unset and unset[1] in own:
            return "unanswered", f"Nothing is called {unset[1]}. Keep the name that was given."
        if report.mistake == "raised":  # in the test, so the answer was not what it expected
            return "", "The answer is not in the form that the question asks for."
        return report.mistake, report.advice

    def _explain_error(self, report: Report) -> tuple[str, str]:
        if report.mistake in (*STOPPED, "unanswered"):
            return report.mistake, ""
        return "raised", f"The code stopped with {_kind(report)} before it gave this answer."

    def _working(self, indices: list[int]) -> list[int]:
        return self.layout.following(indices[-1]) if indices else []

    def _line(self, report: Report) -> str:
        """The line is looked up here, since text from a call might carry a hidden case."""
        if not 0 <= report.step < len(self.steps) or self.steps[report.step].index is None:
            return ""
        lines = self.steps[report.step].source.split("\n")
        blank = next(n for n, line in enumerate(lines) if line.strip())  # IPython drops these
        if not 0 < report.line <= len(lines) - blank:
            return ""
        return f"line {report.line + blank}: {lines[report.line + blank - 1].strip()[:200]}"

    def _opaque(self, verdict: Verdict) -> str:
        names = [name for name, value in verdict.values.items() if value.startswith('["opaque"')]
        if verdict.last_call and verdict.last_call.value.startswith('["opaque"'):
            names.append("the function's result")
        return " and ".join(names)

    def _cause(self, verdict: Verdict, errors: list[str]) -> str:
        if opaque := self._opaque(verdict):
            return f"{opaque} is not plain data"
        return [*errors, verdict.report.error or f"it gives {verdict.score:g} points"][0]

    def _note_stopped_cells(self) -> None:
        answers = self.layout.answers.items()
        names = {i: name_of(self.cells[place]) for place, a in answers for i in a.indices}
        for index, report in self.by_index.items():
            if report.mistake in STOPPED:
                self.notes.append(f"{names.get(index, 'a cell')} was stopped ({report.mistake})")

    def _work(self) -> Work:
        work = Work()
        for place, cell in enumerate(self.cells):
            if answer := self.layout.answers.get(place):
                working = self._working(answer.indices) if cell.cell_type == "code" else []
                own = [self.layout.cells[i].source for i in working if i in self.by_index]
                # Code keeps its first line, so that an error's line can be counted.
                text = answer.text if cell.cell_type == "code" else MARKER.sub("", answer.text)
                work.answers[name_of(cell)] = "\n\n".join([text.strip("\n"), *own])
                for index in [*answer.indices, *working]:
                    report = self.by_index.get(index)
                    if report and report.error and report.mistake not in (*STOPPED, "unanswered"):
                        error = f"{report.error[:300]}\n{self._line(report)}".strip()
                        work.errors.setdefault(name_of(cell), error)
            elif not is_test(cell) and (shown := self.given.get(place)) and shown.text:
                work.numbers.append(shown.text)
        return work


def _kind(report: Report) -> str:
    return report.error_type if hasattr(builtins, report.error_type) else "an error"
