"""The parts of an EPUB 3 that an export must supply. EPUB 2 has no ruby, so such a book is upgraded."""

import copy
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from html import escape

from lxml import etree

from reader.books.archive import relative_url, resolve
from reader.books.book import Book
from reader.books.markup import NOT_XML, XHTML, XHTML_TYPE, Element, local_name, named, serialize, shell
from reader.books.package import DC, OPF, Package
from reader.books.styles import is_remote

NAVIGATION = "glossline-contents.xhtml"
_OLD_ELEMENTS = {
    "big": ("span", "font-size:larger"),
    "tt": ("span", "font-family:monospace"),
    "strike": ("s", ""),
    "acronym": ("abbr", ""),
    "center": ("div", "text-align:center"),
    "font": ("span", ""),
}
_OLD_STYLING = {
    "align": "text-align",
    "valign": "vertical-align",
    "bgcolor": "background-color",
    "cellspacing": "border-spacing",
    "width": "width",
    "height": "height",
}
_OLD_ATTRIBUTES = (
    *("summary", "cellpadding", "frame", "rules", "char", "charoff", "axis", "abbr", "longdesc", "profile"),
    *("version", "scheme", "charset", "rev", "{http://www.w3.org/XML/1998/namespace}space"),
)
_SIZED = ("img", "object", "video", "canvas", "iframe")


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _text(text: str) -> str:
    return escape(NOT_XML.sub("", text))


def navigation_page(title: str, entries: Iterable[tuple[str, str]]) -> str:
    """From (title, URL) pairs."""
    items = "".join(f'<li><a href="{escape(url)}">{_text(label)}</a></li>' for label, url in entries)
    return shell(f"<title>{_text(title)}</title>", f'<nav epub:type="toc"><ol>{items}</ol></nav>')


def new_package(book: Book) -> str:
    """For a book whose chapters are the files that its contents name."""
    items = "".join(
        f'<item id="c{e.chapter}" href="{e.href}" media-type="{XHTML_TYPE}"/>' for e in book.contents
    )
    spine = "".join(f'<itemref idref="c{entry.chapter}"/>' for entry in book.contents)
    author = f"<dc:creator>{_text(book.author)}</dc:creator>" if book.author else ""
    return (
        f'<package xmlns="{OPF}" version="3.0" unique-identifier="id"><metadata xmlns:dc="{DC}">'
        f'<dc:identifier id="id">glossline-{book.fingerprint}</dc:identifier>'
        f"<dc:title>{_text(book.title)}</dc:title>{author}<dc:language>{book.language or 'en'}</dc:language>"
        f'<meta property="dcterms:modified">{_now()}</meta></metadata><manifest>{items}'
        f'<item id="nav" href="{NAVIGATION}" media-type="{XHTML_TYPE}" properties="nav"/></manifest>'
        f"<spine>{spine}</spine></package>"
    )


def container(package_path: str) -> str:
    return (
        '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
        f'<rootfile full-path="{package_path}" media-type="application/oebps-package+xml"/>'
        "</rootfiles></container>"
    )


def page_properties(root: Element) -> list[str]:
    features = (("svg", "svg"), ("math", "mathml"), ("script", "scripted"), ("switch", "switch"))
    found = [feature for name, feature in features if named(root, name)]
    return found + (["remote-resources"] if any(map(is_remote, root.xpath("//@src"))) else [])


def upgraded_package(package: Package, navigation: str, properties: Mapping[str, list[str]]) -> str:
    root = copy.deepcopy(package.root)
    root.set("version", "3.0")
    etree.strip_elements(root, "{*}tours", with_tail=False)
    etree.strip_tags(root, "{*}dc-metadata", "{*}x-metadata")
    etree.strip_attributes(root, f"{{{OPF}}}*", "{http://www.w3.org/2001/XMLSchema-instance}*", "page-map")
    for metadata in named(root, "metadata")[:1]:
        empty = [
            element for element in metadata.iterchildren(f"{{{DC}}}*") if not (element.text or "").strip()
        ]
        for element in {*empty, *metadata.findall(f"{{{DC}}}date")[1:]}:
            metadata.remove(element)
        etree.SubElement(metadata, f"{{{OPF}}}meta", property="dcterms:modified").text = _now()
    for item in named(root, "item"):
        if own := properties.get(resolve(package.path, item.get("href", ""))[0]):
            item.set("properties", " ".join(own))
    for manifest in named(root, "manifest")[:1]:
        attributes = {"id": "glossline-contents", "media-type": XHTML_TYPE, "properties": "nav"}
        etree.SubElement(manifest, f"{{{OPF}}}item", attributes, href=relative_url(package.path, navigation))
    return serialize(root)


def drop_what_is_invalid(root: Element) -> None:
    """A checker stops at a page's first broken tag, so mending it would bring these errors to light."""
    for element in root.iter(*(f"{{{XHTML}}}{name}" for name in ("script", "link", "img", "iframe"))):
        url = element.get("src") or ("stylesheet" in element.get("rel", "") and element.get("href")) or ""
        # A picture of one letter counts as text, by which the hints are placed.
        if is_remote(url) and len(element.get("alt", "")) != 1:
            element.tag = "{dropped}remote"
    etree.strip_elements(root, "{dropped}remote", with_tail=False)
    for element in root.xpath("//*[@id]"):
        if len(element.get("id").split()) != 1:
            del element.attrib["id"]


def upgrade_page(root: Element) -> None:
    """Restates in CSS what XHTML 1.1 allowed and HTML no longer does."""
    for element in root.iter(f"{{{XHTML}}}*"):
        name, style = _OLD_ELEMENTS.get(local_name(element), (local_name(element), ""))
        element.tag = f"{{{XHTML}}}{name}"
        rules = [style]
        for attribute, css in _OLD_STYLING.items():
            value = element.get(attribute)
            if value is None or (name in _SIZED and value.isdigit()):
                continue
            del element.attrib[attribute]
            if attribute == "align" and name in ("img", "table"):
                rules.append(
                    f"float:{value}" if value in ("left", "right") else "margin-left:auto;margin-right:auto"
                )
            elif re.fullmatch(r"[\w#.%]+", value):
                rules.append(f"{css}:{value}{'px' if value.isdigit() else ''}")
        if (border := element.attrib.pop("border", "0")) != "0" and name == "table":
            element.set("border", "1" if border else "")
        for attribute in _OLD_ATTRIBUTES:
            element.attrib.pop(attribute, None)
        if name == "img" and (old_id := element.attrib.pop("name", None)):
            element.set("id", element.get("id", old_id))
        if style := ";".join(filter(None, [*rules, element.get("style")])):
            element.set("style", style)
    for title in root.iterfind("{*}head/{*}title"):
        title.text = (title.text or "").strip() or "Untitled"
    for table in named(root, "table"):
        if columns := table.findall("{*}col"):
            group = etree.Element(f"{{{XHTML}}}colgroup")
            columns[0].addprevious(group)
            group.extend(columns)
