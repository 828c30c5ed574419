"""Write each notebook as a page and as a deck, every one a single file that works offline."""

import base64
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import nbformat
import typer
from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from classroom_cli.lessons import lesson_paths
from classroom_cli.ownership import write_ours

from . import outline, site_folder
from .preparation import prepare, slides_of, title_of

TEMPLATES = Path(__file__).parent / "templates"
# Found without importing the package, which would load Sphinx.
REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))
PAGE, DECK = SUFFIXES = ".html", ".slides.html"


@dataclass(frozen=True)
class Site:
    """All that the folder will hold, from this export and earlier ones. Names have no suffix."""

    titles: dict[str, str]  # of the lessons, in order
    decks: list[str]
    shipped: dict[str, int]  # the numbers of those that are the kit's own
    index: str
    practice: str | None


def export(notebooks: list[Path], out: Path, notes: bool) -> None:
    """A notebook that fails keeps the files that it had, and the others are still written."""
    paths = list(dict.fromkeys(notebooks)) or lesson_paths()
    _check_paths(paths, out)
    site_folder.check_notes_agree(out, [path.stem for path in paths], notes)
    out.mkdir(parents=True, exist_ok=True)
    ready, failures = {}, {}
    for path in paths:
        typer.echo(f"Running {path.name}")
        try:
            ready[path.stem] = prepare(path, notes)
        except ValueError as error:
            failures[path.stem] = str(error)
    if ready:
        try:  # again, because a notebook that failed keeps its old deck
            site_folder.check_notes_agree(out, ready, notes)
        except ValueError as error:
            raise ValueError("\n".join([*failures.values(), str(error)])) from None
        site = _plan(ready, out)
        _write(site, ready, out)
        for name in site.titles.keys() - ready.keys() - failures.keys():
            for suffix in SUFFIXES:
                site_folder.replace_onward_links(
                    out / f"{name}{suffix}", _onward(site, name, suffix)
                )
        if site.index != "index":
            typer.echo(f"{out / 'index.html'} is your own, so it was left as it is.")
        typer.echo(f"Exported {len(ready)} of {len(paths)}. Open {out / site.index}.html")
    if failures:
        raise ValueError("\n".join(["Not exported:", *failures.values()]))


def _check_paths(paths: list[Path], out: Path) -> None:
    if out.is_file():
        raise ValueError(f"{out} is a file. Name a folder after --out.")
    for path in paths:
        if not path.is_file():
            raise ValueError(f"There is no file {path}. Name each notebook, not its folder.")
    names = [f"{path.stem}{end}" for path in paths for end in SUFFIXES]
    name, uses = Counter(["index.html", *map(str.lower, names)]).most_common(1)[0]
    if uses > 1:
        raise ValueError(f"Two pages would both be called {name}. Rename a notebook.")
    for name in names:
        if site_folder.is_someone_elses(out / name):
            raise ValueError(
                f"{out / name} is not from an earlier export, or has been edited, so it stays. "
                "Move it, or name another folder after --out."
            )


def _plan(notebooks: dict[str, NotebookNode], out: Path) -> Site:
    earlier = site_folder.earlier_titles(out)
    titles = earlier | {name: title_of(notebook) or name for name, notebook in notebooks.items()}
    names = sorted(titles)
    decks = [name for name, notebook in notebooks.items() if slides_of(notebook)]
    decks += [n for n in earlier if n not in notebooks and (out / f"{n}.slides.html").exists()]
    shipped = {path.stem: int(path.name[:2]) for path in lesson_paths() if path.stem in names}
    return Site(
        titles={name: titles[name] for name in names},
        decks=sorted(decks),
        shipped=shipped,
        index=site_folder.free_name(out, ["index", "lessons"], names),
        # The drill is on the kit's topics, so it comes only with the kit's lessons.
        practice=site_folder.free_name(out, ["practice", "drill"], names) if shipped else None,
    )


def _write(site: Site, notebooks: dict[str, NotebookNode], out: Path) -> None:
    for name, notebook in notebooks.items():
        page = _render("page", site, name, notebook, onward=_onward(site, name, PAGE))
        write_ours(out / f"{name}{PAGE}", page)
        if slides := slides_of(notebook):
            facts = {"slides": slides, "onward": _onward(site, name, DECK)}
            write_ours(out / f"{name}{DECK}", _render("deck", site, name, notebook, **facts))
        else:
            (out / f"{name}{DECK}").unlink(missing_ok=True)
    empty = nbformat.v4.new_notebook()
    if site.practice:
        practice = _render("practice", site, site.practice, empty, drill=_drill_html())
        write_ours(out / f"{site.practice}.html", practice)
    lines = {"summaries": outline.SUMMARIES, "kinds": outline.KINDS}
    contents = _render("contents", site, site.index, empty, **lines, paths=_paths(site))
    write_ours(out / f"{site.index}.html", contents)


def _paths(site: Site) -> dict[str, list[str]]:
    """The ways through the course whose lessons are all in this site."""
    names = {number: name for name, number in site.shipped.items()}
    return {
        title: [names[number] for number in path]
        for title, path in outline.PATHS.items()
        if set(path) <= names.keys()
    }


def _drill_html() -> str:
    from classroom.widgets.drill import drill

    return drill()._repr_mimebundle_()[0]["text/html"]


def _onward(site: Site, name: str, suffix: str) -> str:
    """Links to the pages, or the decks, before and after this one."""
    names = list(site.titles) if suffix == PAGE else site.decks
    template = Environment(loader=FileSystemLoader(TEMPLATES)).get_template("onward.html.j2")
    earlier, later = [n for n in names if n < name], [n for n in names if n > name]
    return template.render(site=site, suffix=suffix, previous=earlier[-1:], next=later[:1])


def _render(template: str, site: Site, name: str, notebook: NotebookNode, **facts: Any) -> str:
    exporter = _exporter(template)
    exporter.register_filter("relink", partial(_relink, lesson=name, titles=site.titles))
    return exporter.from_notebook_node(notebook, {"site": site, "lesson": name, **facts})[0]


@cache
def _exporter(template: str) -> HTMLExporter:
    return HTMLExporter(
        template_file=f"{template}.html.j2",
        extra_loaders=[FileSystemLoader(TEMPLATES)],
        filters={
            "own_file": lambda name: (TEMPLATES / name).read_text(encoding="utf-8"),
            "reveal_file": lambda name: (REVEAL / name).read_text(encoding="utf-8"),
            "reveal_font": lambda name: base64.b64encode((REVEAL / name).read_bytes()).decode(),
        },
    )


def _relink(html: str, lesson: str, titles: dict[str, str]) -> str:
    """Point links to notebooks at their pages. A link to a file that stays behind becomes text."""
    soup = BeautifulSoup(html, "html.parser")
    for link in soup.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme or url.netloc:
            continue
        target = Path(unquote(url.path) or f"{lesson}.ipynb")
        if target.suffix == ".ipynb" and target.stem in titles:
            link["href"] = f"{quote(target.stem)}.html#{url.fragment}".removesuffix("#")
        else:
            link.name, link.attrs = "span", {"title": f"In the notebook's folder: {target}"}
    return str(soup)
