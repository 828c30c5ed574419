"""How a widget's script is joined, and the HTML that runs it with no kernel."""

import os
import shutil
import subprocess
import sys
from unittest.mock import Mock

import pytest
from bs4 import BeautifulSoup
from ipykernel.kernelbase import Kernel
from IPython.core.formatters import DisplayFormatter

import classroom as cr
from classroom.widgets.assets import STATIC, script
from classroom.widgets.standalone import LAST_LINE, VIEW, standalone_html, with_state


def node(code, *options):
    if not shutil.which("node"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Checking the scripts needs `node` on PATH.")
    return subprocess.run(["node", *options], input=code, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("name", sorted(path.name for path in STATIC.glob("*.js")))
def test_each_joined_script_is_valid_in_both_forms(name):
    joined = script(name)
    assert joined.endswith(LAST_LINE)
    assert node(joined, "--check", "--input-type=module").stderr == ""
    html = standalone_html({"_esm": joined, "_css": ""})
    inline = BeautifulSoup(html, "html.parser").script.string
    assert node(inline, "--check", "--input-type=commonjs").stderr == ""


def test_a_file_that_is_imported_twice_is_joined_once_and_first(tmp_path):
    (tmp_path / "one.js").write_text("/** A number. */\nexport const one = 1;\n")
    (tmp_path / "two.js").write_text(
        'import { one } from "./one.js";\nexport const two = 2 * one;\n'
    )
    (tmp_path / "own.js").write_text(
        'import {\n  two,\n} from "./two.js";\nimport { one } from "./one.js";\n'
        f"console.log(one + two, `/** kept */`);\nlet render;\n{LAST_LINE}"
    )
    assert node(script(tmp_path / "own.js"), "--input-type=module").stdout == "3 /** kept */\n"


def test_saved_html_can_take_newer_traits():
    explorer = cr.prevalence_explorer(prevalence=0.1)
    before = standalone_html(explorer.get_state(), "a picture")
    explorer.prevalence = 0.4
    after = standalone_html(explorer.get_state(), "a picture")
    assert with_state(before, explorer.get_state()) == after != before


def test_a_change_from_the_browser_is_not_sent_back_to_it(monkeypatch):
    """By then the drag has gone on, and the handle would jump back."""
    explorer, sent = cr.prevalence_explorer(), []
    monkeypatch.setattr(explorer, "_send", lambda message, buffers=None: sent.append(message))
    # With no kernel, ipywidgets 7 would send nothing at all.
    monkeypatch.setattr(explorer.comm, "kernel", Mock(Kernel), raising=False)
    explorer.set_state({"prevalence": 0.3})
    assert explorer.prevalence == 0.3
    assert sent == []
    explorer.prevalence = 0.4
    assert [message["state"] for message in sent] == [{"prevalence": 0.4}]


@pytest.mark.parametrize("make", [cr.prevalence_explorer, lambda: cr.ask(58)])
def test_on_colab_a_widget_is_shown_in_every_form_and_names_its_manager(make, monkeypatch):
    colab = Mock()
    colab._widgets._installed_url = "manager.js"
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    forms, metadata = DisplayFormatter().format(make())
    assert {VIEW, "text/html", "text/plain"} <= set(forms)
    assert metadata[VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
