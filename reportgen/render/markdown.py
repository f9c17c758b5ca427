"""People's commentary. It can emphasise, list and tabulate, and can neither link nor embed."""

import re

from markupsafe import Markup


def to_markup(text: str) -> Markup:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.disable(["link", "image", "autolink", "reference", "entity"])
    tokens = markdown.parse(re.sub(r"(?<=\w)\*(?=\w)", r"\\*", text))  # PD*LGD*EAD is a product
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = "h3"  # under the section's own heading, whatever level was typed
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))


def to_plain(text: str) -> str:
    lines = re.sub(r"</t[dh]>\n", "; ", to_markup(text)).replace("<li>", "• ").splitlines()
    return "\n".join(filter(None, (Markup(line).striptags().removesuffix(";") for line in lines)))
