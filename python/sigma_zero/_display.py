"""What a notebook shows."""

from dataclasses import dataclass
from html import escape
from urllib.parse import urlsplit


def words_html(words: str) -> str:
    # The classes keep MathJax from reading what lies between two dollar signs as a formula.
    style = "white-space: pre-wrap; margin: 0.8em 0"
    return f'<pre class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(words)}</pre>'


def picture_html(svg: str) -> str:
    """The library has escaped all the text in its pictures."""
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow: auto; max-height: 60em">{svg}</div>'


@dataclass(frozen=True, repr=False)
class EmbeddedPage:
    """The live page, which a notebook shows in a frame.

    Attributes:
        address: The link that it opens.
        height: Its height in pixels.
    """

    address: str
    height: int

    def __post_init__(self) -> None:
        if urlsplit(self.address).scheme not in ("http", "https") and not self.address.startswith("/"):
            raise ValueError("the page's address must start with http://, https:// or /")

    def __repr__(self) -> str:
        return self.address

    def _repr_html_(self) -> str:
        source = f'src="{escape(self.address)}" height="{int(self.height)}"'
        return f'<iframe title="Sigma Zero" {source} width="100%" style="border: 0" allow="clipboard-write"></iframe>'
