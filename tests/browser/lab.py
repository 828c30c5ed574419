"""A real JupyterLab and a real Chromium, both kept to this computer."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
# anywidget says this after two seconds, and still draws the widget.
SLOW_LOAD = "[anywidget] Failed to initialize model."
# The only setting that differs from a user's, since the tests stay off the network.
TEST_SETTINGS = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}
TEST_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
expect.set_options(timeout=60_000)  # so that no test depends on the machine's speed


@contextmanager
def chromium():
    flags = [
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


def new_page(browser, width=1400, height=1000, **options):
    """A page that lists its script errors in .errors and its outside requests in .outside."""
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    page = context.new_page()
    page.errors, page.outside = [], []

    def note(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname not in ("127.0.0.1", "localhost"):
            page.outside.append(request.url)

    context.on("request", note)
    page.on("pageerror", lambda error: SLOW_LOAD in str(error) or page.errors.append(str(error)))
    page.set_default_timeout(60_000)
    return page


class Lab:
    def __init__(self, folder, info):
        self.folder, self.info = Path(folder), info

    def url(self, path=""):
        return f"http://127.0.0.1:{self.info['port']}/{path}?token={self.info['token']}"

    def open(self, page, name):
        page.goto(self.url(f"lab/workspaces/{secrets.token_hex(4)}/tree/{quote(name)}"))
        wait_for_the_kernel(page)
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")

    def write(self, name, *cells):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=list(cells), metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)

    def run(self, page, *sources):
        """Open a new notebook of these code cells, and run it."""
        name = f"{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        self.write(name, *cells)
        self.open(page, name)
        run_all(page)
        return name


def free_ports(count):
    with ExitStack() as held:  # all at once, so that they differ
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


@contextmanager
def serve(folder, command=None, cwd=None):
    """Run `classroom start folder`, or another command that starts Jupyter, with fresh settings."""
    command = command or [sys.executable, "-m", "classroom_cli", "start", str(folder)]
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for plugin, values in TEST_SETTINGS.items():
            file = (
                home
                / "config/lab/user-settings"
                / f"{plugin.replace(':', '/')}.jupyterlab-settings"
            )
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        environment = os.environ | {
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "IPYTHONDIR": str(home / "ipython"),
        }
        # Given port 0, an older jupyter-server does not say which port it got.
        command = [*command, *TEST_OPTIONS, f"--port={free_ports(1)[0]}"]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(command, env=environment, cwd=cwd, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 120
            while "Use Control-C" not in (said := (home / "log").read_text()):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{said}")
                time.sleep(0.2)
            (info,) = (home / "runtime").glob("jpserver-*.json")
            yield Lab(folder, json.loads(info.read_text()))
        finally:
            server.terminate()
            server.wait(60)


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def wait_for_the_kernel(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
    )


def open_tab(page, name):
    """Close the open notebook, and read this one from its file. It is quicker than a reload."""
    page.evaluate(f"{NOTEBOOK}.context.dispose()")
    command(page, "docmanager:open", path=name)
    page.evaluate(f"{NOTEBOOK}.context.ready")
    wait_for_the_kernel(page)


def open_panel(page):
    """A tab behind this one still counts as visible."""
    panel = page.evaluate(f"{NOTEBOOK}.id")
    return page.locator(f"[id='{panel}']")


def cell_with_id(page, id):
    """Scrolled to, since JupyterLab may not draw a cell that is out of sight."""
    index = page.evaluate(
        f"""async id => {{
          const index = {NOTEBOOK}.content.widgets.findIndex(cell => cell.model.id == id);
          await {NOTEBOOK}.content.scrollToItem(index, "center");
          return index;
        }}""",
        id,
    )
    return open_panel(page).locator(f".jp-Cell[data-windowed-list-index='{index}']")


def run_cells(page, ids):
    page.evaluate(
        f"""async ids => {{
          const notebook = {NOTEBOOK}.content, runs = [];
          for (const id of ids) {{
            notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id == id);
            runs.push(jupyterapp.commands.execute("notebook:run-cell"));
          }}
          await Promise.all(runs);
        }}""",
        ids,
    )


def choose(page, menu, item):
    page.get_by_role("menubar").get_by_text(menu, exact=True).click()
    page.get_by_role("menu").get_by_text(item, exact=True).click()


def wait_until_run(page, id, number):
    """The number is the one that JupyterLab shows beside the cell."""
    page.wait_for_function(
        f"""([id, number]) =>
          [...{NOTEBOOK}.model.cells].find(cell => cell.id == id).executionCount == number""",
        arg=[id, number],
    )
    wait_for_the_kernel(page)


def saving(page):
    """A block that ends when the notebook has been saved."""
    return page.expect_response(
        lambda response: response.request.method == "PUT" and "/api/contents/" in response.url
    )


def save_with_the_keyboard(page):
    with saving(page):
        page.keyboard.press("Control+s")


def run_all(page):
    command(page, "notebook:run-all-cells")
    cells = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    errors = [o for cell in cells for o in cell.get("outputs", []) if o["output_type"] == "error"]
    assert not errors, errors


def first_roc_explorer(page):
    """JupyterLab scrolls too while outputs arrive, so scroll until the explorer stays in place."""
    page.wait_for_function(
        f"""last => {{
          const cell = {NOTEBOOK}.content.widgets.find(
            ({{model}}) => model.type == "code" && /roc_explorer/.test(model.sharedModel.source)
          ).node;
          const box = cell.querySelector(".cr")?.getBoundingClientRect();
          const inView = box?.height && box.top > 0 && box.bottom < innerHeight;
          if (inView && box.top == last.top) return true;
          last.top = box?.top;
          if (!inView) cell.scrollIntoView({{block: "center"}});
        }}""",
        arg={},
        polling=700,
    )
    return open_panel(page).locator(".cr-roc-explorer").first


def python(page, expression, before=""):
    """Run `before` in the open notebook's kernel, then give the expression's value as JSON."""
    reply = page.evaluate(
        f"""async code => {{
          const future = {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}});
          let text = "";
          future.onIOPub = message => {{ text += message.content.text ?? "" }};
          return {{...(await future.done).content, text}};
        }}""",
        f"{before}\nprint(__import__('json').dumps({expression}))",
    )
    assert reply["status"] == "ok", reply
    return json.loads(reply["text"].splitlines()[-1])


def close(page):
    """End the page's kernel, if it has one, and the page."""
    page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
    page.context.close()
