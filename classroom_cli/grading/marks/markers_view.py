"""The notebook that formgrader shows: the master's cells, with the student's work among them."""

from copy import deepcopy

from nbformat import NotebookNode, from_dict
from nbgrader.utils import is_solution

from classroom_cli.grading.intake.cell_matching import Layout
from classroom_cli.grading.master.master_notebook import name_of
from classroom_cli.grading.notebooks import markdown_cell, verbatim
from classroom_cli.grading.run.messages import Report


def markers_view(
    layout: Layout, by_index: dict[int, Report], by_place: dict[int, Report]
) -> list[NotebookNode]:
    rubrics = {question.name: question.rubric for question in layout.master.questions}
    in_answers = {index for answer in layout.answers.values() for index in answer.indices}

    def own_cells(indices: list[int]) -> list[NotebookNode]:
        cells = ((i, layout.cells[i]) for i in indices if i not in in_answers)
        return [_cell(f"own-{i}", cell.kind, cell.source, by_index.get(i)) for i, cell in cells]

    view, seen = own_cells(layout.following(-1)), set()
    for place, cell in enumerate(layout.master.cells):
        if is_solution(cell):
            answer = layout.answers[place]
            report = by_index.get(answer.indices[0]) if answer.indices else None
            view.append(_cell(cell.id, cell.cell_type, answer.text, report))
            view[-1].metadata = cell.metadata
            if cell.cell_type == "markdown":
                quoted = "> " + rubrics[name_of(cell)].replace("\n", "\n> ")
                view.append(markdown_cell(f"rubric-{place}", quoted))
        else:
            view.append(deepcopy(cell))
            if cell.cell_type == "code":
                view[-1].outputs = _outputs(by_place.get(place))
        for index in layout.copies.get(place, []):
            if index not in seen:  # a merged cell is a copy of several
                view += own_cells(layout.following(index))
                seen.add(index)
    return view


def _cell(name: str, kind: str, source: str, report: Report | None) -> NotebookNode:
    if kind == "code":
        about = {"cell_type": "code", "id": name, "source": source, "execution_count": None}
        return from_dict({**about, "metadata": {}, "outputs": _outputs(report)})
    return markdown_cell(name, verbatim(source))  # formgrader would run a student's script


def _outputs(report: Report | None) -> list[NotebookNode]:
    """Text and pictures only: formgrader would run any HTML."""
    if report is None:
        return []
    outputs: list[dict[str, object]] = []
    if report.text:
        outputs.append({"output_type": "stream", "name": "stdout", "text": report.text})
    for picture in report.pictures:
        data = {"image/png": picture}
        outputs.append({"output_type": "display_data", "data": data, "metadata": {}})
    if report.error:
        error = {"ename": "Error", "evalue": report.error, "traceback": [report.error]}
        outputs.append({"output_type": "error", **error})
    return from_dict(outputs)
