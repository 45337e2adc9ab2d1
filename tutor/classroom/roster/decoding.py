"""From bytes to text, refusing the files that are not text."""

import codecs
import re

from tutor.classroom.roster.model import RosterError

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    "utf-32-le": "Unicode (UTF-32)",
    "utf-32-be": "Unicode (UTF-32, big-endian)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}

SAVE_OR_PASTE = "Save the list as .xlsx or CSV, or copy the names and paste them in."

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_FILES = {
    rb"\s*%PDF-": "a PDF",
    rb"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or one with a password",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0": "a picture",
    rb"\0\0\0.ftyp": "a picture or a video",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
}
_OTHER_TEXT = {
    r"\{\\rtf": "a rich text document",
    r"<(\?xml|!doctype|html|head|meta|table|svg)\b": "a web page or an XML file",
    r'\[?\s*\{\s*"': "a JSON file",
}
# NUL is not here, because fixed-width exports pad with it.
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")


def decode(data: bytes, chosen: str | None) -> tuple[str, str, tuple[str, ...]]:
    """The text, the encoding used and any notice."""
    for start, kind in _OTHER_FILES.items():
        if re.match(start, data, re.DOTALL):
            raise RosterError(f"This is {kind}. {SAVE_OR_PASTE}")
    if chosen is not None and chosen not in ENCODINGS:
        raise RosterError(f"Choose one of these encodings: {', '.join(ENCODINGS)}.")
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    data = data.removeprefix(mark)
    if known := chosen or _MARKS.get(mark):
        return data.decode(known, "replace"), known, ()
    encoding = _unmarked_utf16(data)
    if encoding is None:
        try:
            return data.decode("utf-8"), "utf-8", ()
        except UnicodeDecodeError:
            encoding = "cp1252"
    notice = (
        f"The file does not say its encoding, so it was read as {ENCODINGS[encoding]}, "
        f"{encoding}. If accented letters look wrong, choose another encoding."
    )
    return data.decode(encoding, "replace"), encoding, (notice,)


def refuse_other_text(text: str) -> None:
    top = text[:4096].lstrip()
    for start, kind in _OTHER_TEXT.items():
        if re.match(start, top, re.IGNORECASE):
            raise RosterError(f"This is {kind}. {SAVE_OR_PASTE}")
    if len(_BINARY.findall(top)) > max(2, len(top) // 50):
        raise RosterError(f"This is neither text nor a spreadsheet. {SAVE_OR_PASTE}")


def _unmarked_utf16(data: bytes) -> str | None:
    """Latin letters, spaces and line ends in UTF-16 have a zero, always on the same side."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) < max(2, len(data) // 20) or min(even, odd) * 4 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
