"""What the frozen program runs first."""

import os
import sys
from pathlib import Path

CHILDREN_START_AFRESH = "PYINSTALLER_RESET_ENVIRONMENT"
CERTIFICATE_FILES = (
    "/etc/ssl/certs/ca-certificates.crt",  # Debian, Ubuntu, Arch
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  # Fedora
    "/etc/ssl/ca-bundle.pem",  # openSUSE
    "/etc/ssl/cert.pem",  # macOS
)


def prepare_environment() -> None:
    if sys.platform == "linux":
        # A web browser started from a link would otherwise load our libraries in place of its own.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ[CHILDREN_START_AFRESH] = "1"
    # An OpenSSL that came with Python looks for certificates where the building machine kept them.
    if certificates := next((file for file in CERTIFICATE_FILES if Path(file).exists()), None):
        os.environ.setdefault("SSL_CERT_FILE", certificates)


def launch(arguments: list[str]) -> int:
    prepare_environment()
    match arguments:
        case ["--convert", media_type]:
            from reader.ui import conversion

            conversion.main(media_type)
            return 0
        case ["--smoke-test", screenshot]:
            from installers import smoke

            return smoke.main(screenshot)
    from reader.cli.main import main

    return main(arguments)


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
