"""The logo, carried inside the results so that no document needs its file."""

from base64 import b64encode
from pathlib import Path
from xml.etree import ElementTree

from reportgen.errors import InputError

MOST_BYTES = 250_000
KEY = ("report", "logo")


def read_logo(path: Path) -> str:
    """As a data URI."""
    from PIL import Image

    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path} is over {MOST_BYTES:,} bytes. Save a smaller copy.", KEY)
        if path.suffix.lower() == ".svg":
            ElementTree.parse(path)
            kind = "svg+xml"
        else:
            with Image.open(path, formats=["PNG", "JPEG"]) as image:
                image.load()
                kind = "png" if image.format == "PNG" else "jpeg"
        return f"data:image/{kind};base64,{b64encode(path.read_bytes()).decode()}"
    except (OSError, ElementTree.ParseError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is no PNG, JPEG or SVG image"
        raise InputError(f"cannot read {path}: {cause}. Check the path and format.", KEY) from None
