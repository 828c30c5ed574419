"""The installed widgets' scripts and styles, with which the browser draws untrusted notebooks."""

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler

from classroom.widgets.assets import COLOURS, STATIC, script, styles
from classroom.widgets.standalone import LAST_LINE


class InstalledWidgets(JupyterHandler):
    @allow_unauthenticated  # like Jupyter's own static files, these hold nothing of the user's
    def get(self) -> None:
        scripts = {path.name: script(path).removesuffix(LAST_LINE) for path in STATIC.glob("*.js")}
        others = sorted(set(STATIC.glob("*.css")) - {STATIC / "shared.css"})
        self.finish({"scripts": scripts, "css": COLOURS + styles("shared.css", *others)})
