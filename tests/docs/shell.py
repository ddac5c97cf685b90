"""A reader's shell, which keeps its folder and its variables from one command to the next."""

import os
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path

PATIENCE = 120  # seconds


class Failure(Exception):
    pass


def commands(script: str) -> Iterator[str]:
    """A command takes as many lines as bash needs to find it complete."""
    command = ""
    for line in script.splitlines(keepends=True):
        command += line
        syntax = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True)
        if not line.endswith("\\\n") and not syntax.stderr:
            yield command.strip()
            command = ""
    if command:
        raise Failure(f"this command is not complete: {command}")


class Shell:
    def __init__(self, folder: Path, variables: dict[str, str], state: Path) -> None:
        self.variables = variables | {"PWD": str(folder)}
        self.state = state

    @property
    def folder(self) -> Path:
        return Path(self.variables["PWD"])

    def run(self, command: str, seconds: float = PATIENCE) -> tuple[int | None, str]:
        """Gives the exit status, or None if the command had to be stopped, and the output."""
        script = f"trap 'env -0 >\"{self.state}\"' EXIT\n{command}"
        self.state.write_text("")
        with subprocess.Popen(["bash", "-o", "pipefail", "-ec", script], cwd=self.folder,
                              env=self.variables, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True, errors="replace",
                              start_new_session=True) as process:
            try:
                output = process.communicate(timeout=seconds)[0]
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                return None, process.communicate()[0]
        pairs = (entry.partition("=") for entry in self.state.read_text().split("\0") if entry)
        self.variables |= {name: value for name, _, value in pairs}
        return process.returncode, output

    def must(self, command: str) -> str:
        status, output = self.run(command)
        if status != 0:
            raise Failure(f"`{command}` {'never ended' if status is None else 'failed'}\n{output}")
        return output
