"""People's commentary. It can emphasise, list and tabulate, and can neither link nor embed."""

from markupsafe import Markup


def to_markup(text: str) -> Markup:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.disable(["link", "image", "autolink", "reference", "entity"])
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = "h3"  # under the section's own heading, whatever level was typed
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))
