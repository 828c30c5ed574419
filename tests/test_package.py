import subprocess
import sys

import classroom as cr


def test_the_maths_loads_numpy_alone_and_changes_no_setting():
    script = """
import sys, warnings, numpy
settings = lambda: (list(warnings.filters), numpy.geterr(), numpy.get_printoptions())
before = settings()
import classroom as cr
cr.auc(cr.roc_curve([1, 0], [3, 2])), cr.accuracy(cr.confusion_matrix([1, 0], [1, 1]))
assert settings() == before
assert not {"matplotlib", "pandas", "nbgrader", "ipywidgets"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_every_public_name_loads_and_has_a_docstring():
    assert [name for name in cr.__all__ if not getattr(cr, name).__doc__] == []
