"""An EPUB's table of contents, from its navigation document or its NCX."""

from collections.abc import Iterator
from dataclasses import dataclass

from reader.books import limits
from reader.books.archive import Archive, UnreadableError, is_external, resolve
from reader.books.markup import OPS, Element, collapsed, decode, local_name, named, parse_page, parse_xml
from reader.books.package import NCX_TYPE, Package


@dataclass(frozen=True, slots=True)
class Link:
    title: str
    path: str
    fragment: str
    depth: int


def read_contents(archive: Archive, package: Package) -> list[Link]:
    """The entries that lead into the spine; none if the contents are missing or broken."""
    pages = {item.path for item in package.spine}
    files = [item for item in package.items.values() if "nav" in item.properties][:1]
    files += [item for item in package.items.values() if item.media_type == NCX_TYPE][:1]
    for file in files:
        try:
            data = archive.read(file.path, limits.TEXT_FILE_BYTES)
            is_ncx = file.media_type == NCX_TYPE
            entries = list(_ncx(parse_xml(data)) if is_ncx else _nav(parse_page(decode(data))))
        except UnreadableError:
            continue
        links = []
        for title, url, depth in entries[: limits.ENTRIES]:
            path, fragment = resolve(file.path, url)
            if url and not is_external(url) and archive.find(path) in pages:
                links.append(Link(title, archive.find(path), fragment, depth))
        if links:
            return links
    return []


def _depth(element: Element) -> int:
    return sum(1 for _ in element.iterancestors(element.tag))


def _ncx(root: Element) -> Iterator[tuple[str, str, int]]:
    for point in named(root, "navPoint"):
        label, content = point.find("{*}navLabel"), point.find("{*}content")
        if content is not None:
            title = "" if label is None else collapsed("".join(label.itertext()))
            yield title, content.get("src", ""), _depth(point)


def _nav(root: Element) -> Iterator[tuple[str, str, int]]:
    navs = sorted(named(root, "nav"), key=lambda nav: "toc" not in nav.get(f"{{{OPS}}}type", "").split())
    for item in named(navs[0] if navs else root, "li"):
        # A group's heading has no link of its own, and leads where its first entry does.
        link = item.find(".//{*}a[@href]")
        if link is not None:
            yield collapsed(_label(item)) or link.get("title", ""), link.get("href"), _depth(item)


def _label(element: Element) -> str:
    name = local_name(element)
    if name in ("ol", "ul", "rt", "rp", ""):
        return ""
    if name in ("img", "br"):
        return f" {element.get('title') or element.get('alt', '')} "
    return (element.text or "") + "".join(_label(child) + (child.tail or "") for child in element)
