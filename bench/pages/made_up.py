"""Made-up pages of the kinds that the marked ones lack: very short ones, manuals with many
sections and lists, and pages whose names mislead. Their words come from marked articles."""

import random
import re
from collections.abc import Sequence
from html import escape


class Maker:
    def __init__(self, articles: Sequence[str], seed: int) -> None:
        self._random = random.Random(seed)
        self._sentences = [
            sentence
            for article in articles
            for sentence in re.split(r"(?<=\.)\s+|\n", article)
            if 15 < len(sentence) < 250 and sentence.endswith(".")
        ]
        self._wanted: set[str] = set()

    def page(self) -> tuple[str, set[str]]:
        """A page, and the texts of its article's blocks."""
        self._wanted = set()
        size = self._random.choice((1, 1, 2, 3, 5, 8))
        title = f"<h1>{self._phrase()}</h1>" if self._maybe(0.7) else ""
        if self._maybe(0.4):
            body = self._prose(size // 3) + "".join(self._section(2) for _ in range(size))
        else:
            body = self._prose(size)
        if title and self._maybe(0.2):
            name = self._random.choice(("sidebar-layout", "share-wrap", "ad-frame", "nav-open"))
            body = f'<div class="{name}">{body}</div>'
        opening = self._random.choice(
            ("article", "article", "main", "div", 'div id="content"', 'div class="post"', "body")
        )
        article = f"<{opening}>{title}{body}</{opening.split()[0]}>"
        after = [self._furniture() for _ in range(self._random.choice((0, 1, 1, 2)))]
        if opening == "article" and self._maybe(0.4):
            after.insert(0, self._unnamed())
        before = self._random.choice(("", self._menu(), f"<header>{self._menu()}</header>"))
        if self._maybe(0.2):
            before += f'<div class="cookie-notice"><p>{self._text()}</p></div>'
        if title and self._maybe(0.3):
            before += f"<div><p>{self._phrase()}.</p></div>"
        return before + article + "".join(after), self._wanted

    def _maybe(self, chance: float) -> bool:
        return self._random.random() < chance

    def _phrase(self) -> str:
        words = self._random.choice(self._sentences).split()
        return escape(" ".join(words[: self._random.randint(2, 6)]).rstrip("."))

    def _text(self, *, wanted: bool = False) -> str:
        text = " ".join(self._random.sample(self._sentences, self._random.choice((1, 1, 1, 2, 4))))
        if self._maybe(0.25):
            text = " ".join(text.split()[: self._random.randint(3, 9)]).rstrip(".") + "."
        if wanted:
            self._wanted.add(" ".join(text.split()))
        return escape(text)

    def _prose(self, blocks: int) -> str:
        parts = []
        for _ in range(blocks):
            parts.append(f"<p>{self._text(wanted=True)}</p>")
            if self._maybe(0.2):
                item = self._random.choice(("<li>{}</li>", "<li><p>{}</p></li>"))
                items = (self._text(wanted=True) for _ in range(self._random.randint(2, 8)))
                parts.append(f"<ul>{''.join(map(item.format, items))}</ul>")
            if self._maybe(0.15):
                parts.append(f"<pre>{self._phrase()}</pre>")
        return "".join(parts)

    def _section(self, level: int) -> str:
        body = self._prose(self._random.choice((1, 1, 2, 4)))
        if level < 4 and self._maybe(0.3):
            body += "".join(self._section(level + 1) for _ in range(self._random.randint(1, 4)))
        if self._maybe(0.25):
            body += "".join(
                f"<dl><dt>{self._phrase()}</dt><dd>{self._prose(1)}</dd></dl>"
                for _ in range(self._random.randint(1, 5))
            )
        return f"<section><h{level}>{self._phrase()}</h{level}>{body}</section>"

    def _menu(self) -> str:
        links = (f'<li><a href="/">{self._phrase()}</a>' for _ in range(self._random.randint(1, 9)))
        return f"<nav><ul>{''.join(links)}</ul></nav>"

    def _furniture(self) -> str:
        opening = self._random.choice(
            (
                "footer",
                "aside",
                "nav",
                'div id="comments"',
                'div class="related"',
                'div id="footer"',
            )
        )
        count = self._random.choice((1, 1, 2, 12 if "comments" in opening else 3))
        body = "".join(f"<p>{self._text()}</p>" for _ in range(count))
        return f"<{opening}>{body}</{opening.split()[0]}>"

    def _unnamed(self) -> str:
        """Comments or teasers that no name gives away."""
        item = self._random.choice(
            (
                "<li><time>{}</time><div><p>{}</p></div></li>",
                "<div><b>{}</b><p>{}</p></div>",
                '<div><h3><a href="/">{}</a></h3><p>{}</p></div>',
                '<article><h2><a href="/">{}</a></h2><p>{}</p></article>',
            )
        )
        items = (
            item.format(self._phrase(), self._text()) for _ in range(self._random.randint(1, 12))
        )
        return f"<div{self._random.choice(('', ' role=main'))}>{''.join(items)}</div>"
