"""Which encoding a text file is in."""

# Those that Excel, SAS and Notepad write in the West. Any other needs the config's `encoding`.
USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def encoding_of(content: bytes) -> str | None:
    from chardet import detect

    return detect(
        content,
        max_bytes=len(content),
        include_encodings=USUAL,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
