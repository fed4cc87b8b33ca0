"""The one door to work that must not hold up the window."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from reader.errors import GlosslineError
from reader.ui.memory import release_freed_memory

SECONDS_TO_DRAW = 0.08


class Urgency(IntEnum):
    """The reader waits for the first two."""

    CLICK = 0
    PAGE = 1
    NEXT_PAGE = 2
    CHAPTER = 3
    SIDEBAR = 4
    AHEAD = 5

    @property
    def is_awaited(self) -> bool:
        return self < Urgency.NEXT_PAGE


@dataclass
class _Job:
    steps: Iterator[Any]
    receive: Callable[[Any], object] | None
    urgency: Urgency
    stale: bool = False
    finished: bool = False


class Background(QObject):
    """A thread that always takes the next step of its most urgent job.

    Jobs have names. A new job drops the older one of its name, whose results then never arrive.
    Results arrive on the window's thread. With `express`, a second thread takes the jobs that the reader
    is waiting for, so that they needn't wait for the end of another's step.
    """

    failed = Signal(str)
    _produced = Signal(object, object)

    def __init__(self, name: str, express: bool = False) -> None:
        super().__init__()
        self._jobs: dict[str, _Job] = {}
        self._changed = threading.Condition()
        self._stopping = False
        self._rests_until = 0.0
        self._produced.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        urgencies = list(Urgency)
        lanes = (urgencies[: Urgency.NEXT_PAGE], urgencies[Urgency.NEXT_PAGE :]) if express else (urgencies,)
        self._threads = [
            threading.Thread(target=self._work, args=(lane,), name=name, daemon=True) for lane in lanes
        ]
        for thread in self._threads:
            thread.start()

    def call[T](
        self,
        name: str,
        work: Callable[[], T],
        receive: Callable[[T], object] | None = None,
        urgency: Urgency = Urgency.CLICK,
    ) -> None:
        def steps() -> Iterator[tuple[T]]:
            yield (work(),)

        self.run(name, steps(), receive and (lambda boxed: receive(*boxed)), urgency)

    def run[T](
        self,
        name: str,
        steps: Iterator[T | None],
        receive: Callable[[T], object] | None = None,
        urgency: Urgency = Urgency.CLICK,
    ) -> None:
        """Each step should be short. Whatever one yields, other than None, goes to `receive`."""
        with self._changed:
            self.drop(name)
            self._jobs[name] = _Job(steps, receive, urgency)
            self._changed.notify_all()

    def drop(self, name: str) -> None:
        with self._changed:
            if job := self._jobs.pop(name, None):
                job.stale = True
                self._changed.notify_all()

    def give_way(self) -> None:
        """Leaves the processor to the window for a moment. Work that the reader waits for goes on."""
        self._rests_until = time.monotonic() + SECONDS_TO_DRAW

    def collect_awaited(self, patience_seconds: float) -> None:
        """Has what the reader waits for arrive now, before the window's thread turns to something slow."""
        with self._changed:
            awaited = [job for job in self._jobs.values() if job.urgency.is_awaited]
            self._changed.wait_for(lambda: all(job.finished for job in awaited), patience_seconds)
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    @property
    def idle(self) -> bool:
        with self._changed:
            return all(job.finished for job in self._jobs.values())

    def drop_all(self) -> None:
        for name in list(self._jobs):
            self.drop(name)

    def stop(self) -> None:
        with self._changed:
            self.drop_all()
            self._stopping = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _next_job(self, lane: list[Urgency]) -> _Job | None:
        with self._changed:
            self._changed.notify_all()  # The other lane may have been waiting for the last step to end.
            while not self._stopping:
                waiting = (job for job in self._jobs.values() if not job.finished)
                job = min(waiting, key=lambda job: job.urgency, default=None)
                if not job or job.urgency not in lane:
                    self._changed.wait()
                elif not job.urgency.is_awaited and (rest := self._rests_until - time.monotonic()) > 0:
                    self._changed.wait(rest)
                else:
                    return job
        return None

    def _work(self, lane: list[Urgency]) -> None:
        while job := self._next_job(lane):
            try:
                result = next(job.steps)
            except StopIteration:
                job.finished = True
                if self.idle and job.urgency >= Urgency.CHAPTER:
                    release_freed_memory()
            except Exception as error:
                job.finished = True
                self._produced.emit(job, error)
            else:
                if result is not None:
                    self._produced.emit(job, result)

    def _deliver(self, job: _Job, outcome: object) -> None:
        if job.stale:
            return
        if isinstance(outcome, GlosslineError):
            self.failed.emit(str(outcome))
        elif isinstance(outcome, Exception):
            raise outcome
        elif job.receive:
            job.receive(outcome)
