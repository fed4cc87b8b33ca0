"""Compiles the lexicon when a wheel is built, and puts the resources inside the package."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NOT_SHIPPED = ("recipes", "hints")


class LexiconHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            return
        subprocess.run([sys.executable, "-m", "resources.recipes.lexicon.build"], cwd=self.root, check=True)
        if version != "editable":
            shipped = [
                path for path in Path(self.root, "resources").iterdir() if path.name not in NOT_SHIPPED
            ]
            build_data["force_include"].update(
                {str(path): f"reader/resources/{path.name}" for path in shipped}
            )
            build_data["force_include"]["resources/hints/core-words.txt"] = (
                "reader/resources/hints/core-words.txt"
            )
