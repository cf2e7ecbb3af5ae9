"""`rightmetric notebooks`: copy the chapters out of the package."""

import shutil
from argparse import Namespace

from ..datasets.loaders import shipped


def run(args: Namespace) -> str:
    """Copy each chapter that the folder does not have, and return the text to print."""
    args.folder.mkdir(parents=True, exist_ok=True)
    chapters, kept = sorted(shipped("notebooks").glob("*.ipynb")), 0
    for chapter in chapters:
        try:
            with chapter.open("rb") as source, (args.folder / chapter.name).open("xb") as target:
                shutil.copyfileobj(source, target)
        except FileExistsError:
            kept += 1
    return (
        f"Copied {len(chapters) - kept} chapters to {args.folder}, and left alone {kept} that "
        "were already there. To open them, run jupyter lab in that folder."
    )
