"""Which encoding a text file is in."""

# Those that Excel, SAS and Notepad write in the West. Any other needs the config's `encoding`.
USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def encoding_of(content: bytes) -> str | None:
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=USUAL, threshold=1).best()
    return best.encoding if best else None
