"""StarDict entries in XDXF are read with a style sheet."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("pyglossary", includes=["xdxf/xdxf.xsl"])
