"""Reads a Markdown page's code blocks, headings and links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

FENCED = re.compile(r"^((?: *<!--.*-->\n+)*)( *)```(\w*)\n((?s:.*?))^ *```$", re.M)
NOTE = re.compile(r'<!-- (skip|stop) "(.+)": \S.* -->')
FILE_NAME = re.compile(r"(?:#|//|--|/\*|<!--) ([\w/-]+\.\w+|Makefile)(?: \*/| -->)?\n")


@dataclass
class Block:
    line: int
    language: str
    text: str
    notes: dict[str, str]  # "skip" or "stop", by the start of a command

    @property
    def file_name(self) -> str | None:
        match = FILE_NAME.match(self.text)
        return match[1] if match else None


def blocks(page: Path) -> Iterator[Block]:
    text = page.read_text()
    for match in FENCED.finditer(text):
        comments, indent, language, body = match.groups()
        notes = {start: kind for kind, start in NOTE.findall(comments)}
        line = text.count("\n", 0, match.start(4)) + 1
        yield Block(line, language, re.sub(f"(?m)^{indent}", "", body), notes)


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text())


def anchors(page: Path) -> Iterator[str]:
    """The anchors that GitHub gives to the headings."""
    seen: list[str] = []
    for heading in re.findall(r"(?m)^#+ (.*)", prose(page)):
        words = re.sub(r"\]\(.*?\)", "", heading).lower()
        anchor = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        yield f"{anchor}-{seen.count(anchor)}" if anchor in seen else anchor
        seen.append(anchor)


def links(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and the anchor of each link or picture that stays inside the project."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|<img src=")([^):"]+)[)"]', text):
        path, _, anchor = unquote(link).partition("#")
        yield (page.parent / path if path else page).resolve(), anchor


def broken_links(page: Path) -> Iterator[str]:
    for path, anchor in links(page):
        if not path.exists():
            yield f"{path} is not there"
        elif anchor and path.suffix == ".md" and anchor not in anchors(path):
            yield f"{path.name} has no heading for #{anchor}"
