"""Where the recipe's files are, and the public models that it starts from."""

from pathlib import Path

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
# These two are too large to ship. One embeds the definitions, and the other labels text for the small ones.
DEFINITION_MODEL = "sentence-transformers/all-mpnet-base-v2"
TEACHER_MODEL = "FacebookAI/roberta-large"

RECIPE = Path(__file__).parent
MODELS = RECIPE.parents[1] / "models"
WORK = RECIPE.parents[2] / "build" / "training"
WORK.mkdir(parents=True, exist_ok=True)
PREPARED = WORK / "prepared.pickle.xz"
