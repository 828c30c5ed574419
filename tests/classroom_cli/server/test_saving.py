import copy

import pytest
from ipywidgets import IntSlider

import classroom as cr
from classroom.widgets.standalone import STATE, VIEW, traits_in
from classroom_cli.server.saving import ON_SCREEN, keep_widgets_showing


def notebook_of(*cells, source="import classroom as cr"):
    """Each cell is a list of the widgets that it shows."""

    def output(widget):
        if isinstance(widget, IntSlider):  # in ipywidgets 7 it has no _repr_mimebundle_
            return {"data": {VIEW: {"model_id": widget.model_id}, "text/plain": repr(widget)}}
        return {"data": widget._repr_mimebundle_()[0]}

    cells = [{"cell_type": "code", "source": source, "outputs": [*map(output, c)]} for c in cells]
    return {"cells": cells, "metadata": {}}


def saved(notebook, *running):
    """The notebook as it is written, when JupyterLab sends the state of the `running` widgets."""
    notebook = copy.deepcopy(notebook)
    widgets = {widget.model_id: {"state": widget.get_state()} for widget in running}
    notebook["metadata"]["widgets"] = {STATE: {"state": widgets}}
    keep_widgets_showing(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    return notebook


def outputs(notebook):
    return [output["data"] for cell in notebook["cells"] for output in cell["outputs"]]


def test_a_widget_of_an_earlier_kernel_is_saved_as_its_other_forms():
    notebook = notebook_of([cr.prevalence_explorer()], [IntSlider()])
    for sent, written in zip(outputs(notebook), outputs(saved(notebook)), strict=True):
        assert VIEW in sent
        assert written == {kind: form for kind, form in sent.items() if kind != VIEW}


def test_a_live_explorer_is_saved_as_html_with_its_traits_and_needs_no_state():
    explorer = cr.prevalence_explorer(prevalence=0.5)
    notebook = notebook_of([explorer])
    explorer.prevalence = 0.25
    written = saved(notebook, explorer)
    (before,), (after,) = outputs(notebook), outputs(written)
    assert after["text/html"] == before["text/html"].replace(
        '"prevalence":0.5', '"prevalence":0.25'
    )
    assert after["text/html"] != before["text/html"]
    assert VIEW not in after and written["metadata"] == {}


def test_another_live_widget_stays_live_unless_it_is_beside_an_explorer():
    beside, explorer, alone = IntSlider(), cr.prevalence_explorer(), IntSlider()
    written = saved(notebook_of([beside, explorer], [alone]), beside, explorer, alone)
    assert [VIEW in forms for forms in outputs(written)] == [False, False, True]
    assert alone.model_id in written["metadata"]["widgets"][STATE]["state"]


def test_the_notebooks_of_other_projects_are_left_alone():
    notebook = notebook_of([IntSlider()], source="import ipywidgets")
    assert saved(notebook)["cells"] == notebook["cells"]


@pytest.mark.parametrize("model", [{"type": "file", "content": "text"}, {"type": "notebook"}])
def test_what_is_no_notebook_is_left_alone(model):
    before = dict(model)
    keep_widgets_showing(model=model)
    assert model == before


def test_what_the_browser_changed_is_written_into_the_html_of_its_own_output():
    notebook = notebook_of([cr.prevalence_explorer()], [cr.separation_explorer()])
    notebook["metadata"][ON_SCREEN] = [
        {"cell": cell, "output": 0, "traits": {"prevalence": 0.25}} for cell in (0, 1, 9)
    ]
    written = saved(notebook)
    people, bells = (traits_in(forms["text/html"]) for forms in outputs(written))
    assert people["prevalence"] == 0.25 and "prevalence" not in bells
    assert written["metadata"] == {}
