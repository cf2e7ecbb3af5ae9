import pytest

import rightmetric as rm
from rightmetric.command.main import main

pytest_plugins = ["tools.nbval_prose"]


@pytest.fixture(autouse=True)
def _rm_in_doctests(doctest_namespace):
    doctest_namespace["rm"] = rm


@pytest.fixture
def run(tmp_path, capsys):
    """Save a file, run `rightmetric compare` on it, and return its answer or its error."""

    def run(content, *options, name="table.csv"):
        path = tmp_path / name
        if callable(content):
            content(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["compare", str(path), *map(str, options)])
        said = capsys.readouterr()
        assert bool(status) == bool(said.err) != bool(said.out)
        return said.err or said.out

    return run
