import re
import sys
import sysconfig
from importlib.metadata import PathDistribution, distribution
from pathlib import Path

import pytest

import reader
from installers import contents, crates, notices
from reader.cli.main import COMMAND_MODULES


def test_modules_that_are_imported_by_name_are_collected():
    modules = contents.modules_of(Path(reader.__file__).parent)
    assert {f"reader.cli.{name}" for name in COMMAND_MODULES} < set(modules)
    assert {"reader", "reader.glossing.choosers", "reader.glossing.choosers.lesk"} < set(modules)
    assert "reader.__main__" not in modules


@pytest.mark.parametrize(
    ("place", "is_unused"),
    [
        ("PySide6/Qt/qml/QtQuick/qmldir", True),
        ("PySide6/translations/qtwebengine_locales/de.pak", True),
        ("PySide6/translations/qtwebengine_locales/en-US.pak", False),
        ("PySide6/Qt/lib/QtWebEngineCore.framework/Resources/qtwebengine_locales/en-US.pak", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", False),
        ("PySide6/plugins/platforms/qwindows.dll", False),
        ("PySide6/plugins/texttospeech/qtexttospeech_sapi.dll", False),
        ("PySide6/resources/v8_context_snapshot.debug.bin", True),
        ("PySide6/resources/v8_context_snapshot.bin", False),
        ("lxml/isoschematron/resources/xsl/XSD2Schtrn.xsl", True),
        ("reader/resources/models/encoder.onnx", False),
    ],
)
def test_what_is_left_out_on_each_system(place, is_unused):
    assert contents.is_unused(place) == is_unused


def test_a_qt_library_stays_only_while_something_is_linked_to_it():
    links = {
        "PySide6/QtGui.abi3.so": ["libQt6Gui.so.6"],
        "PySide6/Qt/lib/libQt6Gui.so.6": ["libQt6Core.so.6"],
        "PySide6/Qt/lib/libQt6Core.so.6": [],
        "PySide6/Qt/plugins/imageformats/libqpdf.so": ["libQt6Pdf.so.6"],
        "PySide6/Qt/lib/libQt6Pdf.so.6": ["libQt6Gui.so.6"],
    }
    kept = contents.trimmed([(place, place, "BINARY") for place in links], links.__getitem__)
    assert [place for place, _, _ in kept] == list(links)[:3]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares its libraries")
def test_linux_keeps_its_own_libraries_but_for_those_often_missing():
    system = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}"
    left = [f"{system}/libnss3.so", f"{system}/libssl.so.3", "/a/python/lib/libstdc++.so.6"]
    carried = [f"{system}/libxcb-cursor.so.0", "/a/python/lib/libmpdec.so.4", "/a/libpython3.14.so.1.0"]
    kept = contents.trimmed([(Path(file).name, file, "BINARY") for file in left + carried], lambda _: [])
    assert [source for _, source, _ in kept] == carried


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares its libraries")
def test_python_keeps_the_library_that_it_was_built_with(tmp_path, monkeypatch):
    (own := tmp_path / "lib/libssl.so.3").parent.mkdir()
    own.touch()
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    module = ("python3.14/lib-dynload/_ssl.so", "_ssl.so", "EXTENSION")
    older = (own.name, f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/{own.name}", "BINARY")
    assert contents.trimmed([module, older], lambda _: [own.name]) == [module, (own.name, str(own), "BINARY")]


def test_a_library_that_comes_with_python_needs_its_licence(tmp_path):
    libraries = Path(sys.base_prefix, "lib")
    notices.copy_python_notices([libraries / "libcrypto.so.3", libraries / "libz.so.1"], tmp_path / "known")
    assert "Python Software Foundation" in (tmp_path / "known/Python.txt").read_text(encoding="utf-8")
    with pytest.raises(SystemExit, match=r"libnameless\.so\.1 has no licence"):
        notices.copy_python_notices([libraries / "libnameless.so.1"], tmp_path / "unknown")


def test_a_shipped_file_brings_the_licence_of_its_package(tmp_path):
    import ebooklib

    (package,) = notices.packages_holding([Path(ebooklib.__file__)])
    notices.copy_notices(package, tmp_path)
    assert "AFFERO" in (tmp_path / "LICENSE.txt").read_text()
    notices.copy_notices(distribution("onnxruntime"), tmp_path / "onnxruntime")
    assert (tmp_path / "onnxruntime" / "ThirdPartyNotices.txt").exists()


def test_a_package_without_a_licence_stops_the_build(tmp_path):
    record = tmp_path / "nameless-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: nameless\nVersion: 1\n")
    (record / "RECORD").write_text("nameless-1.dist-info/METADATA,,\n")
    with pytest.raises(SystemExit, match="nameless has no licence"):
        notices.copy_notices(PathDistribution(record), tmp_path / "licences")


def test_a_wheel_gets_the_notices_that_it_omits(tmp_path):
    notices.copy_notices(distribution("opencc"), tmp_path)
    assert "Susumu Yata" in (tmp_path / "marisa-trie.txt").read_text(encoding="utf-8")


def test_every_rust_crate_in_a_wheel_has_a_licence_text(tmp_path):
    notices.copy_qt_and_rust_notices(
        [distribution("pillow-jxl-plugin"), distribution("tokenizers")], tmp_path
    )
    listing = (tmp_path / "rust/README.txt").read_text(encoding="utf-8")
    assert "\njpegxl-rs " in listing and "\npyo3 " in listing
    assert all((tmp_path / "rust" / name).exists() for name in re.findall(r"[\w.-]+\.txt", listing))
    assert "V8 JavaScript Engine" in (tmp_path / "qt/chromium.txt").read_text(encoding="utf-8")


def test_a_crate_gets_a_text_for_each_licence_that_binds_it_or_stops_the_build(tmp_path):
    def texts(name, licence):
        return crates.texts_for({"name": name, "licenses": [{"expression": licence}]}, tmp_path)

    for name in ("Apache-2.0", "MIT", "Unicode-3.0", "nom"):
        (tmp_path / f"{name}.txt").touch()
    assert texts("nom", "MIT") == ["nom.txt"]
    assert texts("other", "(MIT OR Apache-2.0) AND Unicode-3.0") == ["Apache-2.0.txt", "Unicode-3.0.txt"]
    with pytest.raises(SystemExit, match="other has no licence"):
        texts("other", "MIT AND ISC")
