"""The templates of the report and the feedback."""

import jinja2

from classroom.display import theme

PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader("classroom_cli.grading.reports"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
    finalize=lambda value: f"{value:g}" if isinstance(value, float) else value,
)
PAGES.globals["theme"] = theme
