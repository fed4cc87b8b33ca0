"""The one kind of failure that is shown to people."""


class GlosslineError(Exception):
    """Its message is one plain sentence that names the file and the cause."""
