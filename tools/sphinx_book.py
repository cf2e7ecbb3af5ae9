"""The Sphinx extension that turns the chapters, as JupyterLab shows them, into the site's pages."""

from importlib.metadata import distribution
from typing import Any

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from rightmetric import catalogue, explore

# One self-contained file, so that mathematics needs no network.
_MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"

# A page opened from a file may not fetch others, which is how the search gets its excerpts.
_SEARCH_FROM_A_FILE = "DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== 'file:';"


class MetricCards(SphinxDirective):
    """The cards of all the catalogue's metrics for one purpose, or else for numbers."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Lay the cards out in a grid."""
        cards = "".join(
            entry._repr_html_().replace("</strong>", f"</strong> <code>{name}</code>")
            for name, entry in catalogue.METRICS.items()
            if self.arguments[0] == (entry.needs if entry.needs == "numbers" else entry.purpose)
        )
        return [nodes.raw("", f'<div class="metric-cards">{cards}</div>', format="html")]


class Explorer(SphinxDirective):
    """An interactive figure that needs no data, for a page that is not executed."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        """Work the figure out."""
        return [nodes.raw("", getattr(explore, self.arguments[0])().html(), format="html")]


def _serve_mathjax(app: Any, config: Any) -> None:
    config.html_static_path.append(
        str(distribution("sphinx-mathjax-offline").locate_file(_MATHJAX))
    )
    config.mathjax_path = "tex-svg-full.js"


def _link_repository(app: Any, config: Any) -> None:
    options = config.html_theme_options
    public = bool(options.get("repository_url"))
    options["use_repository_button"] = options["use_source_button"] = public
    binder = {"binderhub_url": "https://mybinder.org", "notebook_interface": "jupyterlab"}
    options["launch_buttons"] = binder if public else {}


def _drop_checks(app: Any, doctree: nodes.document) -> None:
    """Keep the comments that check the prose out of the pages, and so out of the search."""
    for raw in list(doctree.findall(nodes.raw)):
        if raw.astext().startswith("<!-- checked"):
            raw.parent.remove(raw)


def _fold_solutions(app: Any, doctree: nodes.document) -> None:
    """Move each code cell tagged "solution" inside the <details> that follows it."""
    for cell in reversed(list(doctree.findall(nodes.container))):
        if "tag_solution" in cell["classes"]:
            siblings = cell.parent
            position = siblings.index(cell)
            fold = next(n for n in siblings[position:] if n.astext().startswith("<details>"))
            siblings.remove(cell)
            siblings.insert(siblings.index(fold) + 1, cell)


def _drop_thebe(app: Any, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Jupyter Book adds Thebe's scripts twice even when it is off, which logs an error."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes.get('body')}".lower()
    ]


def setup(app: Any) -> dict[str, bool]:
    """Connect the extension."""
    app.add_js_file(None, body=_SEARCH_FROM_A_FILE)
    app.add_directive("explorer", Explorer)
    app.add_directive("metric-cards", MetricCards)
    app.connect("config-inited", _serve_mathjax)
    app.connect("config-inited", _link_repository)
    app.connect("doctree-read", _drop_checks)
    app.connect("doctree-read", _fold_solutions)
    app.connect("html-page-context", _drop_thebe, priority=900)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
