"""Check a page's accessibility with axe-core, which `npm install` fetches."""

import os
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def serious_violations(page, selector=None) -> list:
    """A line for each serious or critical fault in the page, or under `selector`."""
    if not AXE.exists():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The accessibility tests need axe-core: run `npm install`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    violations = page.evaluate(
        """async selector => {
          const options = {resultTypes: ["violations"], preload: false};
          return (await axe.run(selector ?? document, options)).violations;
        }""",
        selector,
    )
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
