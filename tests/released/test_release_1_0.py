"""A script or notebook that was written for release 1.0 still works."""

import inspect
import shutil
from functools import reduce
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
import typer
from matplotlib import pyplot

import classroom as cr
from classroom_cli.app import app
from tests.examples import DOGS, FAWCETT

from . import NOTEBOOKS_1_0

SIGNATURES = Path(__file__).with_name("signatures-1.0.txt").read_text().splitlines()
FLAGS = {
    "start": {"--notes", "--no-launch"},
    "export": {"--out", "--notes"},
    "assign": {"--out"},
    "grade": {"--out", "--roster", "--feedback"},
}
Parameter = inspect.Parameter
NAMELESS = Parameter.POSITIONAL_ONLY, Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD


@pytest.mark.parametrize("line", SIGNATURES, ids=lambda line: line.partition("(")[0])
def test_a_name_is_in_its_module_and_takes_its_arguments(line):
    module, _, call = line.partition(" ")
    name, _, arguments = call.partition("(")
    found = reduce(getattr, name.split("."), import_module(module))
    if name == "UndefinedMetricWarning":
        return

    released = inspect.signature(eval(f"lambda {arguments[:-1]}: None")).parameters
    today = inspect.signature(found).parameters
    for position, old in enumerate(released.values()):
        if old.kind in NAMELESS and old.kind != Parameter.POSITIONAL_ONLY:
            assert old.kind in [new.kind for new in today.values()]
            continue
        new = today[old.name] if old.kind == Parameter.KEYWORD_ONLY else [*today.values()][position]
        assert new.kind in (old.kind, Parameter.POSITIONAL_OR_KEYWORD)
        assert old.kind in NAMELESS or new.name == old.name
        assert old.default is Parameter.empty or new.default == old.default
    added = [new for new in today.values() if new.name not in released and new.kind not in NAMELESS]
    assert all(new.default is not Parameter.empty for new in added)


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_has_its_flags(name):
    command = typer.main.get_command(app).commands[name]
    assert FLAGS[name] <= {flag for parameter in command.params for flag in parameter.opts}


def test_the_explorers_traits_can_be_set():
    for explorer, traits in [
        (cr.matrix_explorer(DOGS), {"counts": [[1, 2], [3, 4]], "positive": "Lab"}),
        (cr.prevalence_explorer(), {"sensitivity": 1, "specificity": 0.5, "prevalence": 0}),
        (cr.roc_explorer(FAWCETT), {"curve": FAWCETT, "cutoff": 1, "fn_cost": 2, "fp_cost": None}),
        (cr.comparison_explorer({"one": FAWCETT}), {"max_fpr": 1}),
    ]:
        for name, value in traits.items():
            assert explorer.has_trait(name)
            setattr(explorer, name, value)
            assert getattr(explorer, name) == value


@pytest.mark.parametrize("number", range(8))
def test_a_lesson_runs_and_prints_what_it_printed(number, tmp_path, monkeypatch, capsys):
    shutil.unpack_archive(NOTEBOOKS_1_0, tmp_path)
    monkeypatch.chdir(tmp_path)
    (path,) = tmp_path.glob(f"0{number}_*.ipynb")
    names = {"display": lambda *shown: None}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
            pyplot.close("all")
            printed = "".join(output.get("text", "") for output in cell.outputs)
            assert capsys.readouterr().out == printed
