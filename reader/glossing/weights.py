"""The few weights that turn the encoder's scores into probabilities. Calibration writes them."""

import json
from pathlib import Path
from typing import Any


def read_weights(models: Path) -> dict[str, Any]:
    return json.loads((models / "weights.json").read_text(encoding="utf-8"))
