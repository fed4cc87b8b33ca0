"""Where the recipe's files are, and the public model that it starts from."""

from pathlib import Path

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

RECIPE = Path(__file__).parent
MODELS = RECIPE.parents[1] / "models"
WORK = RECIPE.parents[2] / "build" / "training"
WORK.mkdir(parents=True, exist_ok=True)
