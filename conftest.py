"""Tell nbval which part of an explorer's output to pass over."""

from nbval.plugin import IPyNbCell

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
compare_outputs = IPyNbCell.compare_outputs


def compare_without_explorer_html(cell, fresh, saved, **options):
    """A lesson stores an explorer's text but not its HTML. Any other HTML is still compared."""
    for output in fresh:
        if LIVE_WIDGET in output.get("data", {}):
            output["data"].pop("text/html", None)
    return compare_outputs(cell, fresh, saved, **options)


IPyNbCell.compare_outputs = compare_without_explorer_html
