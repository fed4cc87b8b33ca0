"""The loopback service behind the paste page and the browser extension."""

from reader.folders import RESOURCES

DEFAULT_PORT = 47815
# A wheel carries the extension among its resources; a checkout has it with the installers.
_SHIPPED = RESOURCES / "browser"
EXTENSION = _SHIPPED if _SHIPPED.is_dir() else RESOURCES.parent / "installers" / "browser"
