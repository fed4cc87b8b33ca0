"""Compiles the lexicon when a wheel is built, and puts the resources inside the package."""

import platform
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NOT_SHIPPED = ("recipes", "hints", "__pycache__")
ALSO_SHIPPED = {
    "resources/hints/core-words.txt": "hints/core-words.txt",
    "installers/browser": "browser",
    "installers/licences/models": "licences/models",
}


class LexiconHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            return
        # pip checks the version only after the minutes that the lexicon takes.
        core, python = self.metadata.core, platform.python_version()
        if not core.python_constraint.contains(python, prereleases=True):
            needed = core.requires_python.strip("=.*")
            raise SystemExit(f"Glossline needs Python {needed}, and this is {python}. Use python{needed}.")
        subprocess.run([sys.executable, "-m", "resources.recipes.lexicon.build"], cwd=self.root, check=True)
        if version != "editable":
            resources = Path(self.root, "resources").iterdir()
            shipped = {str(path): path.name for path in resources if path.name not in NOT_SHIPPED}
            for source, name in (shipped | ALSO_SHIPPED).items():
                build_data["force_include"][source] = f"reader/resources/{name}"
