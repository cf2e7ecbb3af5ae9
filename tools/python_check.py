"""Stop an installation on an old Python, before pip blames whichever dependency it meets first."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"The Right Metric needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PythonCheck(BuildHookInterface):  # type: ignore[misc]
    """Hatchling imports this file to find a hook, and the import is all that we need."""
