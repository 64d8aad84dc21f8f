"""Starts the command as a fork of a process that has imported it, since importing takes longest.

The server is still a process of its own, with its own environment, signals and exit code. Where a
test is about starting, or gives Python other code or settings, the command is run from scratch.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([__name__, "tests.support.warm_up"])


def start(command, log_path, env, fresh=False, **popen):
    """As `subprocess.Popen`, with all output appended to a file. `fresh` forbids a fork."""
    is_usual_python = command[0] == sys.executable and _for_python(env) == _for_python(os.environ)
    if is_usual_python and not (fresh or popen):
        match command[1:]:
            case ["-m", "yourturn", *words]:
                return Fork("import yourturn.__main__", words, log_path, env)
            case ["-c", program, *words]:
                return Fork(program, words, log_path, env)
    with log_path.open("ab") as log:
        return subprocess.Popen(command, stdout=log, stderr=log, env=env, **popen)


def run(command, timeout=60):
    """Gives its exit code, and the lines that it wrote to either stream."""
    with tempfile.TemporaryDirectory() as folder:
        log_path = Path(folder, "output")
        process = start(command, log_path, os.environ)
        try:
            return process.wait(timeout), log_path.read_text(encoding="utf-8").splitlines()
        finally:
            process.kill()


def _for_python(variables):
    """A fork's output is always UTF-8, so that one setting makes no difference."""
    names = {name for name in variables if name.startswith("PYTHON")} - {"PYTHONUTF8"}
    return {name: variables[name] for name in names}


class Fork:
    """What the tests use of `subprocess.Popen`."""

    def __init__(self, program, words, log_path, env):
        log_path.touch()
        arguments = (program, words, log_path, dict(env))
        self._process = _forks.Process(target=_run, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("yourturn", timeout)
        return self.poll()

    def send_signal(self, signal):
        if self.poll() is None:
            os.kill(self.pid, signal)


def _run(program, words, log_path, env):
    with log_path.open("ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors=stream.errors)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["yourturn", *words]
    exec(program, {"__name__": "__main__"})
