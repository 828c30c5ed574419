"""An extension of the Jupyter server, which etc/jupyter turns on however Jupyter is started."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tornado.ioloop import IOLoop

from .saving import keep_widgets_showing

DECK_CONFIG = Path(__file__).parent / "config"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(_: object) -> None:
    """Runs before JupyterLab reads its settings. Without a deck, a Present button would be dead."""
    if find_spec("jupyterlab_deck"):
        folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(DECK_CONFIG)]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))


def _load_jupyter_server_extension(server: Any) -> None:
    # Once all the extensions have loaded, since Jupytext's replaces the contents manager.
    IOLoop.current().add_callback(
        lambda: server.contents_manager.register_pre_save_hook(keep_widgets_showing)
    )
