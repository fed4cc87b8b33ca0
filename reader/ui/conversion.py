"""Converts the pictures and sounds that EPUB allows and Qt's Chromium can't decode.

It runs as a process of its own, from standard input to standard output, so that a hostile
file can neither crash the window nor take all the memory.
"""

import io
import sys
import wave
from collections.abc import Callable
from typing import NamedTuple

MEMORY_BYTES = 2 << 30
SAMPLES_A_SECOND = 24_000
FROZEN_OPTION = "--convert"
"""An installer's build has no Python to start, so its launcher takes this option."""


def _picture(data: bytes) -> bytes:
    from PIL import Image
    from pillow_jxl import Decoder

    # Opening it through Pillow fails with pillow-jxl-plugin 1.3.8 and Pillow 13.
    is_jpeg, info, pixels, *_ = Decoder()(data)
    if is_jpeg:
        picture = Image.open(io.BytesIO(pixels)).convert("RGB")
    else:
        picture = Image.frombytes(info.mode, (info.width, info.height), bytes(pixels))
    png = io.BytesIO()
    picture.convert("RGBA").save(png, "PNG", compress_level=1)
    return png.getvalue()


def _sound(data: bytes) -> bytes:
    from PySide6.QtCore import QBuffer, QCoreApplication, Qt
    from PySide6.QtMultimedia import QAudioDecoder, QAudioFormat

    application = QCoreApplication()
    wanted, source, decoder, wav = QAudioFormat(), QBuffer(), QAudioDecoder(), io.BytesIO()
    wanted.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    wanted.setSampleRate(SAMPLES_A_SECOND)
    wanted.setChannelCount(1)
    source.setData(data)
    source.open(QBuffer.OpenModeFlag.ReadOnly)
    decoder.setAudioFormat(wanted)
    decoder.setSourceDevice(source)
    with wave.open(wav, "wb") as writer:
        writer.setparams((1, 2, SAMPLES_A_SECOND, 0, "NONE", ""))
        decoder.bufferReady.connect(lambda: writer.writeframes(decoder.read().constData()))
        decoder.finished.connect(application.quit, Qt.ConnectionType.QueuedConnection)
        decoder.start()
        if decoder.isDecoding():
            application.exec()
    return wav.getvalue()


class Conversion(NamedTuple):
    convert: Callable[[bytes], bytes]
    media_type: str


CONVERSIONS = {"image/jxl": Conversion(_picture, "image/png"), "audio/mp4": Conversion(_sound, "audio/wav")}


def command(media_type: str) -> list[str]:
    options = [FROZEN_OPTION] if getattr(sys, "frozen", False) else ["-P", __file__]
    return [sys.executable, *options, media_type]


def main(media_type: str) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    sys.stdout.buffer.write(CONVERSIONS[media_type].convert(sys.stdin.buffer.read()))


if __name__ == "__main__":
    main(sys.argv[1])
