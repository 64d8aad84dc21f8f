"""The worker processes in which bots think. Each is started when it is first needed."""

import asyncio
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import get_ident

from yourturn.bot_worker import Job
from yourturn_engine.game import Action

# More than the cores of a small machine, so that one slow bot does not hold up the rest.
WORKERS = min(8, max(4, os.cpu_count() or 1))
# Not `multiprocessing`, which would run the host's own program again in each worker.
COMMAND = (sys.executable, "-P", "-c", "from yourturn.bot_worker import serve; serve()")


class BotFailed(Exception):
    pass


class BotPool:
    def __init__(self) -> None:
        # Each thread waits on a process of its own.
        self._threads = ThreadPoolExecutor(WORKERS, "bot")
        self._workers: dict[int, Popen[bytes]] = {}

    async def run(self, job: Job) -> Action | None:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._ask, job)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for thread in list(self._workers):
            self._stop(thread)

    def _ask(self, job: Job) -> Action | None:
        request, worker = pickle.dumps(job), self._own_worker()
        assert worker.stdin
        assert worker.stdout
        try:
            worker.stdin.write(request)
            worker.stdin.flush()
            answer: Action | str | None = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop(get_ident())
            raise BotFailed("It took too long, or its process died") from None
        if isinstance(answer, str):
            raise BotFailed(answer)
        return answer

    def _own_worker(self) -> Popen[bytes]:
        thread = get_ident()
        if thread not in self._workers or self._workers[thread].poll() is not None:
            self._stop(thread)
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._workers[thread] = Popen(COMMAND, stdin=PIPE, stdout=PIPE, env=environment)
        return self._workers[thread]

    def _stop(self, thread: int) -> None:
        if worker := self._workers.pop(thread, None):
            with suppress(OSError), worker:
                worker.kill()
