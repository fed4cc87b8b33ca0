"""Finds the licences of the Rust crates in a wheel, which names them in its bill of materials."""

import json
import re
from importlib.metadata import Distribution
from pathlib import Path
from typing import Any

type Crate = dict[str, Any]
"""A component in CycloneDX's format."""

INTRODUCTION = """\
The Rust crates compiled into Python packages, each with its licence and the file here that has the text.
MIT.txt stands for a crate whose own notice was not to be had: the authors named are its copyright holders.
standard-library.txt covers Rust's own library. Each crate's source is at https://crates.io/crates/NAME.
"""


def crates_in(package: Distribution) -> list[Crate]:
    bills = (file for file in package.files or () if file.name.endswith(".cyclonedx.json"))
    parts = (part for bill in bills for part in json.loads(bill.read_binary()).get("components", ()))
    # An excluded crate only helped to build the wheel.
    return [p for p in parts if p.get("purl", "").startswith("pkg:cargo/") and p.get("scope") != "excluded"]


def _licence(crate: Crate) -> str:
    return " AND ".join(each.get("expression", "") for each in crate.get("licenses", ()))


def texts_for(crate: Crate, folder: Path) -> list[str]:
    """The crate's own notice, or else a standard text for each licence that must be met."""
    texts = {file.stem for file in folder.glob("*.txt")}
    if (family := crate["name"].removesuffix("_core").removesuffix("_macro")) in texts:
        return [f"{family}.txt"]
    chosen = []
    for term in _licence(crate).split(" AND "):
        # Sorting prefers Apache's, which needs no copyright line of the crate's own.
        if not (choices := sorted(texts.intersection(re.split(r" OR |/", term.strip("()"))))):
            raise SystemExit(f"The crate {crate['name']} has no licence in licences/rust, so it cannot ship.")
        chosen.append(f"{choices[0]}.txt")
    return chosen


def write_listing(packages: list[Distribution], folder: Path) -> None:
    lines = [INTRODUCTION]
    for package in packages:
        if crates := crates_in(package):
            lines.append(f"\nIn {package.name} {package.version}:\n\n")
        for crate in crates:
            authors = f", by {crate['author']}" if crate.get("author") else ""
            lines.append(f"{crate['name']} {crate['version']}{authors}\n")
            lines.append(f"    {_licence(crate)}: {', '.join(texts_for(crate, folder))}\n")
    (folder / "README.txt").write_text("".join(lines), encoding="utf-8")
