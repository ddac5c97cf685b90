"""Follows the manual's pages as a reader would. README.md, beside this file, has the rules."""

import difflib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from pages import Block, blocks, broken_links, links
from shell import Failure, Shell, commands

CHECKOUT = Path.cwd()
HERE = CHECKOUT / "tests/docs"
FLAGS = '-std=c11 -I. -I"$CHECKOUT/src"'
COMPILE = f"cc {FLAGS}"
INCLUDES = "$(pkg-config --cflags flickbook sdl2)"
LIBRARIES = "$(pkg-config --cflags --libs flickbook sdl2)"
SDL = "$(sdl2-config --cflags)"
LINKED = ["build", "cmake", "examples", "include", "src", "tests", "tools", "web"]

# These need a browser or an engine. The steps `web` and `engines` follow them.
FOLLOWED_ELSEWHERE = ["web/README.md", "docs/guides/web.md", "docs/guides/engines.md"]

# Added to a program that the page builds by itself, to learn whether the page also runs it.
WITNESS = """#include <stdio.h>
__attribute__((constructor)) static void witness(void) { fclose(fopen("%s", "w")); }
"""


def machine(folder: Path) -> dict[str, str]:
    """Gives the variables of a shell whose compiler is strict, and whose windows close."""
    folder.mkdir(parents=True)
    subprocess.run(f'gcc -shared -fPIC -D_GNU_SOURCE "{HERE}/quit.c" {SDL} -o quit.so',
                   shell=True, check=True, cwd=folder)
    (folder / "cc").write_text('#!/bin/sh\nexec gcc -Wall -Wextra -Werror "$@"\n')
    (folder / "cc").chmod(0o755)
    npm = {"npm_config_userconfig": str(Path.home() / ".npmrc"),  # Each page has its own HOME.
           "npm_config_cache": str(Path.home() / ".npm")}
    return dict(npm | os.environ, CHECKOUT=str(CHECKOUT), PATH=f"{folder}:{os.environ['PATH']}",
                LD_PRELOAD=f"{folder}/quit.so", SDL_VIDEODRIVER="x11", SDL_RENDER_DRIVER="software",
                SDL_FRAMEBUFFER_ACCELERATION="0")


def install(prefix: Path, variables: dict[str, str]) -> dict[str, str]:
    """Installs Flickbook, and gives the variables of a shell that finds it."""
    subprocess.run(["cmake", "--install", "build", "--prefix", prefix], check=True,
                   stdout=subprocess.DEVNULL)
    return dict(variables, PATH=f"{prefix}/bin:{variables['PATH']}", CMAKE_PREFIX_PATH=str(prefix),
                PKG_CONFIG_PATH=str(next(prefix.glob("**/pkgconfig"))))


def compare(shown: str, printed: str) -> None:
    difference = "\n".join(difflib.unified_diff(
        shown.expandtabs().splitlines(), printed.expandtabs().splitlines(), "the page", "the run",
        lineterm=""))
    if difference:
        raise Failure(f"the output differs\n{difference}")


class Reader:
    """Follows one page."""

    def __init__(self, page: Path, work: Path, variables: dict[str, str]) -> None:
        self.page = page
        self.name = str(page.with_suffix("")).removeprefix("docs/")
        self.work = work / self.name
        folder = self.work / "flickbook"
        shutil.copytree("art", folder / "art")
        if page.parent == Path("docs"):
            shutil.copytree("art", folder, dirs_exist_ok=True)
        for name in LINKED:
            (folder / name).symlink_to(CHECKOUT / name)
        self.shell = Shell(folder, variables | {"HOME": str(self.work)}, self.work / "state")
        self.functions = ""
        self.printed = ""
        self.witnesses: list[Path] = []
        self.passed = 0
        self.failures: list[str] = []

    def follow(self) -> "Reader":
        self.script(HERE / f"{self.name}.sh")
        for block in blocks(self.page):
            if block.file_name and block.language not in ("sh", "console"):
                self.save(block.file_name, block.text)
            if check := getattr(self, f"check_{block.language}", None):
                self.attempt(f"{self.page}:{block.line}", partial(check, block))
        if self.functions:
            self.attempt(str(self.page), self.drive)
        self.script(HERE / f"{self.name}.after.sh")
        self.failures += [f"{self.page}:{witness.stem}: no command runs this program"
                          for witness in self.witnesses if not witness.exists()]
        return self

    def attempt(self, place: str, check: Callable[[], object]) -> None:
        try:
            check()
            self.passed += 1
        except Failure as failure:
            self.failures.append(f"{place}: {failure}")

    def script(self, path: Path) -> None:
        if path.exists():
            self.attempt(str(self.page), partial(self.shell.must, f'. "{path}"'))

    def save(self, name: str, text: str) -> None:
        path = self.shell.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def check_sh(self, block: Block) -> None:
        script = list(commands(block.text))
        for start, kind in block.notes.items():
            if not any(command.startswith(start) for command in script):
                raise Failure(f'no command starts with "{start}"')
        for command in script:
            kind = next((k for start, k in block.notes.items() if command.startswith(start)), "")
            if kind == "stop":
                status, output = self.shell.run(command, seconds=1)
                if status is not None:
                    raise Failure(f"`{command}` ended by itself\n{output}")
            elif kind != "skip":
                self.shell.must(command)
            elif command.split()[0] in ("flickbook", "cc"):
                raise Failure(f"`{command}` may not be skipped")

    def check_console(self, block: Block) -> None:
        printed = ""
        for command in re.findall(r"(?m)^\$ (.*)", block.text):
            status, output = self.shell.run(command)
            printed += f"$ {command}\n{output}" + ("" if status == 0 else "(failed)\n")
        compare(block.text, printed)

    def check_flick(self, block: Block) -> None:
        name = block.file_name or "example.flick"
        self.save(name, block.text)
        compare("", self.shell.must(f"flickbook info {name} >/dev/null"))

    def check_c(self, block: Block) -> None:
        source = f'#line {block.line} "{CHECKOUT / self.page}"\n{block.text}'
        if not re.search(r"(?m)^int main\(", block.text):
            self.functions += source
        elif block.file_name:
            self.witnesses.append(self.work / f"{block.line}.ran")
            self.save(block.file_name, source + WITNESS % self.witnesses[-1])
        else:
            self.save("example.c", source)
            self.shell.must(f"{COMPILE} example.c {LIBRARIES} -o example")
            self.printed = self.shell.must("./example")

    def check_output(self, block: Block) -> None:
        compare(block.text, self.printed)

    def drive(self) -> None:
        driver = HERE / f"{self.name}.c"
        if not driver.exists():
            raise Failure(f"its functions need a driver, {driver.relative_to(CHECKOUT)}")
        self.save("page.inc", self.functions)
        self.shell.must(f'{COMPILE} --coverage -c "{driver}" {LIBRARIES} -o driver.o')
        self.shell.must(f"cc --coverage driver.o {LIBRARIES} -o driver")
        self.shell.must("./driver")
        self.shell.must(f'clang-tidy --quiet "{driver}" -- {FLAGS} {INCLUDES}')
        files = json.loads(self.shell.must("gcov --json-format --stdout driver.o"))["files"]
        functions = [function for file in files if file["file"].endswith(str(self.page))
                     for function in file["functions"]]
        idle = [function["name"] for function in functions if not function["execution_count"]]
        if idle or not functions:
            raise Failure(f"the driver never runs {', '.join(idle) or 'page.inc'}")


def unused_pictures(pages: list[Path]) -> list[str]:
    used = {path for page in pages for path, _ in links(page)}
    return [f"{picture}: no page shows it" for picture in Path("docs/images").iterdir()
            if picture.resolve() not in used]


def follow(pages: list[Path], work: Path) -> list[Reader]:
    bare = machine(work / "machine")
    ready = install(work / "installed", bare)
    readers = [Reader(page, work, bare if "guides" in page.parts else ready) for page in pages]
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(Reader.follow, readers))


def main() -> int:
    pages = [Path(name) for name in sys.argv[1:]]
    failures: list[str] = []
    if not pages:
        manual = [Path("README.md"), Path("web/README.md"), *sorted(Path("docs").rglob("*.md"))]
        pages = [page for page in manual if str(page) not in FOLLOWED_ELSEWHERE]
        failures += unused_pictures(manual)
    else:
        manual = pages
    failures += [f"{page}: {fault}" for page in manual for fault in broken_links(page)]
    with tempfile.TemporaryDirectory() as work:
        readers = follow(pages, Path(os.environ.get("KEEP", work)))
    failures += [failure for reader in readers for failure in reader.failures]
    for failure in failures:
        print(failure)
    print(f"{sum(reader.passed for reader in readers)} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
