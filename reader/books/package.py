"""An EPUB's package file: what the book is, which files it has, and their order."""

import hashlib
import re
from dataclasses import dataclass
from urllib.parse import quote

from ebooklib import epub
from lxml import etree

from reader.books import limits
from reader.books.archive import Archive, UnreadableError, is_external, resolve
from reader.books.markup import XHTML_TYPE, Element, collapsed, local_name, named, parse_xml
from reader.errors import GlosslineError

OPF = epub.NAMESPACES["OPF"]
DC = epub.NAMESPACES["DC"]
SVG_TYPE = "image/svg+xml"
NCX_TYPE = "application/x-dtbncx+xml"
IMAGE_TYPES = {f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp", "avif", "bmp", "svg+xml")}
_PAGE_TYPES = {XHTML_TYPE, "text/html", "text/x-oeb1-document"} | IMAGE_TYPES
_IDPF_OBFUSCATION = "http://www.idpf.org/2008/embedding"
_ADOBE_OBFUSCATION = "http://ns.adobe.com/pdf/enc#RC"
_RIGHT_TO_LEFT = {"ar", "he", "fa", "ur", "yi", "ps", "dv", "ckb"}
_FALLBACK_STEPS = 16


@dataclass(frozen=True, slots=True)
class Item:
    path: str
    media_type: str
    properties: tuple[str, ...] = ()
    fallback: str = ""


@dataclass(frozen=True, slots=True)
class SpineItem:
    path: str
    media_type: str
    linear: bool
    fixed_layout: bool
    centered: bool

    @property
    def is_image(self) -> bool:
        return self.media_type.startswith("image/")


class _LazyReader(epub.EpubReader):
    """ebooklib's reader, kept from loading every file: that is slow, and fails if one is missing."""

    def __init__(self, package: Element) -> None:
        super().__init__("")
        self.container = package.getroottree()
        self._load_metadata()
        self._load_manifest()
        self._load_guide()

    def read_file(self, name: str) -> bytes:
        return b""


def _tidied(package: Element) -> Element:
    """A copy in the exact shape that ebooklib expects."""
    tidy = etree.Element(f"{{{OPF}}}package", nsmap={None: OPF, "dc": DC})
    metadata, manifest, guide = (
        etree.SubElement(tidy, f"{{{OPF}}}{n}") for n in ("metadata", "manifest", "guide")
    )
    collections = {element for group in named(package, "collection") for element in group.iter()}
    for element in package.iter("*"):
        name = local_name(element).lower()
        attributes = {key: value for key, value in element.items() if re.fullmatch("[a-z-]+", key)}
        if name in ("title", "creator", "language", "identifier") and element not in collections:
            etree.SubElement(metadata, f"{{{DC}}}{name}", attributes).text = "".join(element.itertext())
        elif name == "item" and element.get("href") and element.get("id"):
            # With its properties, ebooklib would give some items an id and a path of its own.
            attributes = {"media-type": "unknown", **attributes, "properties": ""}
            etree.SubElement(manifest, f"{{{OPF}}}item", attributes)
        elif name == "reference" and element.get("href"):
            etree.SubElement(guide, f"{{{OPF}}}reference", attributes)
    return tidy


class Package:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.path = self._find_package_file()
        try:
            self.root = parse_xml(archive.read(self.path, limits.TEXT_FILE_BYTES))
        except UnreadableError as cause:
            raise GlosslineError(f"{archive.name} can't be opened: its list of files {cause}.") from None
        self._book = _LazyReader(_tidied(self.root)).book
        self.title, self.title_direction = self._first("title")
        self.author, self.author_direction = self._first("creator")
        self.language = self._first("language")[0]
        self._by_id = self._read_manifest()
        self.items = {item.path: item for item in self._by_id.values()}
        self.guide = {self._path_of(entry["href"]): entry for entry in self._book.guide}
        self._obfuscated = self._read_encryption()
        self.spine = self._read_spine()
        direction = next(
            (spine.get("page-progression-direction") for spine in named(self.root, "spine")), None
        )
        by_language = self.language.lower().partition("-")[0] in _RIGHT_TO_LEFT
        self.right_to_left = direction == "rtl" or (direction != "ltr" and by_language)

    def _find_package_file(self) -> str:
        try:
            container = parse_xml(self._archive.read("META-INF/container.xml", limits.MEGABYTE))
            listed = [resolve("", root.get("full-path", ""))[0] for root in named(container, "rootfile")]
        except UnreadableError:
            listed = []
        for path in listed + [path for path in self._archive.paths if path.lower().endswith(".opf")]:
            if path in self._archive and not path.lower().endswith(".pdf"):
                return self._archive.find(path)
        raise GlosslineError(f"{self._archive.name} is a zip file, but there is no EPUB book in it.")

    def _path_of(self, url: str) -> str:
        return self._archive.find(resolve(self.path, url)[0])

    def _first(self, name: str) -> tuple[str, str]:
        """A piece of metadata and its direction."""
        for value, attributes in self._book.get_metadata("DC", name):
            if collapsed(value):
                direction = attributes.get("dir") or self.root.get("dir")
                return collapsed(value), direction if direction in ("ltr", "rtl") else "auto"
        return "", "auto"

    def meta(self, name: str) -> str:
        for meta in named(self.root, "meta"):
            if name in (meta.get("property"), meta.get("name")) and not meta.get("refines"):
                return collapsed(meta.get("content") or meta.text)
        return ""

    def _read_manifest(self) -> dict[str, Item]:
        elements = {element.get("id"): element for element in named(self.root, "item")}
        items = {}
        for item in self._book.get_items():
            element = elements.get(item.id)
            if item.id and element is not None and not is_external(element.get("href", "")):
                items[item.id] = Item(
                    self._path_of(quote(item.file_name)),
                    item.media_type.lower(),
                    tuple(element.get("properties", "").split()),
                    element.get("fallback", ""),
                )
        return items

    def usable(self, item: Item, media_types: set[str]) -> Item:
        """The item, or the first of its fallbacks that is of a wanted type and needs no script."""
        candidate: Item | None = item
        for _ in range(_FALLBACK_STEPS):
            if candidate is None:
                break
            if candidate.media_type in media_types and "scripted" not in candidate.properties:
                return candidate
            candidate = self._by_id.get(candidate.fallback)
        return item

    def _read_spine(self) -> list[SpineItem]:
        all_fixed = self.meta("rendition:layout") == "pre-paginated" or self.meta("fixed-layout") == "true"
        spine = []
        for reference in named(self.root, "itemref"):
            name = reference.get("idref", "")
            item = self.usable(self._by_id.get(name) or Item(name, XHTML_TYPE), _PAGE_TYPES)
            properties = reference.get("properties", "").split()
            fixed = all_fixed and "rendition:layout-reflowable" not in properties
            spine.append(
                SpineItem(
                    item.path,
                    item.media_type,
                    linear=reference.get("linear") != "no",
                    fixed_layout=fixed or "rendition:layout-pre-paginated" in properties,
                    centered="rendition:align-x-center" in properties,
                )
            )
        if not spine:
            raise GlosslineError(f"{self._archive.name} is damaged: it lists no chapters.")
        if len(spine) > limits.ENTRIES:
            raise GlosslineError(f"{self._archive.name} lists more than {limits.ENTRIES:,} chapters.")
        sizes = [self._archive.size(item.path) for item in spine if self.is_markup(item)]
        self._archive.check_size(max(sizes, default=0), limits.TEXT_FILE_BYTES, "one of its chapters")
        self._archive.check_size(sum(sizes), limits.TEXT_BYTES, "its text")
        return spine

    @staticmethod
    def is_markup(item: SpineItem) -> bool:
        return item.media_type == SVG_TYPE or not item.is_image

    def _read_encryption(self) -> dict[str, str]:
        try:
            encryption = parse_xml(self._archive.read("META-INF/encryption.xml", limits.TEXT_FILE_BYTES))
        except UnreadableError:
            encryption = etree.Element("encryption")
        methods = {}
        for data in named(encryption, "EncryptedData"):
            method = next((m.get("Algorithm", "") for m in named(data, "EncryptionMethod")), "")
            for reference in named(data, "CipherReference"):
                methods[self._archive.find(resolve("", reference.get("URI", ""))[0])] = method
        pages = {path for path, item in self.items.items() if item.media_type in _PAGE_TYPES}
        locked = {
            path for path, method in methods.items() if method not in (_IDPF_OBFUSCATION, _ADOBE_OBFUSCATION)
        }
        if locked & pages or "META-INF/sinf.xml" in self._archive:
            raise self.copy_protected()
        return methods

    def copy_protected(self) -> GlosslineError:
        return GlosslineError(f"{self._archive.name} is copy-protected (DRM), so Glossline can't open it.")

    def read(self, path: str) -> bytes:
        """A file's bytes, with font obfuscation undone."""
        data = self._archive.read(path)
        method = self._obfuscated.get(path)
        if method is None:
            return data
        identifiers = self._book.get_metadata("DC", "identifier")
        identifiers = sorted(identifiers, key=lambda i: i[1].get("id") != self.root.get("unique-identifier"))
        values = [re.sub(r"[ \t\r\n]", "", value or "") for value, _ in identifiers]
        uuid = re.search(r"[0-9a-f]{32}", " ".join(values).lower().replace("-", ""))
        if method == _IDPF_OBFUSCATION and values:
            mask = hashlib.sha1(values[0].encode()).digest() * 52
        elif method == _ADOBE_OBFUSCATION and uuid:
            mask = bytes.fromhex(uuid[0]) * 64
        else:
            raise UnreadableError("is encrypted")
        return bytes(a ^ b for a, b in zip(data, mask, strict=False)) + data[len(mask) :]

    def cover_path(self) -> str | None:
        """An image, or failing that the page which the guide calls the cover."""
        images = [item for item in self.items.values() if item.media_type in IMAGE_TYPES]
        declared = self._by_id.get(self.meta("cover"))
        candidates = [
            *(item.path for item in images if "cover-image" in item.properties),
            *([declared.path] if declared else []),
            *(path for path, entry in self.guide.items() if entry["type"] == "cover"),
            *(item.path for item in images if "cover" in item.path.lower()),
        ]
        return next((path for path in candidates if path in self._archive), None)
