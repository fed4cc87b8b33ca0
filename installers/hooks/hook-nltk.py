"""Stands in for PyInstaller's own hook, which would ship every NLTK data folder of the building machine."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("nltk", includes=["VERSION"])
