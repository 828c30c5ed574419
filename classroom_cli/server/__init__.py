"""An extension of the Jupyter server, which etc/jupyter turns on however Jupyter is started.

It brings an extension of JupyterLab with it: data/ announces that, and static/ is its code.
"""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.utils import url_path_join
from tornado.ioloop import IOLoop

from .installed_widgets import InstalledWidgets
from .saving import keep_widgets_showing

HERE = Path(__file__).parent


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(_: object) -> None:
    """Runs before JupyterLab looks for its extensions and settings."""
    _add_to_path("JUPYTER_PATH", HERE / "data")
    if find_spec("jupyterlab_deck"):  # without it, a Present button would do nothing
        _add_to_path("JUPYTER_CONFIG_PATH", HERE / "config")


def _add_to_path(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [os.environ.get(variable), str(folder)]))


def _load_jupyter_server_extension(server: Any) -> None:
    base = url_path_join(server.base_url, "classroom")
    static = {"path": [str(HERE / "static")], "no_cache_paths": ["/"]}
    server.web_app.add_handlers(
        ".*$",
        [(f"{base}/static/(.*)", FileFindHandler, static), (f"{base}/widgets", InstalledWidgets)],
    )
    # Once all the extensions have loaded, since Jupytext's replaces the contents manager.
    IOLoop.current().add_callback(
        lambda: server.contents_manager.register_pre_save_hook(keep_widgets_showing)
    )
