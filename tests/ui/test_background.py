import threading

import pytest

from reader.errors import GlosslineError
from reader.ui.background import Background, Urgency
from tests.ui.driver import pause, until


@pytest.fixture
def background(qapp):
    thread = Background("test")
    yield thread
    thread.stop()


def test_urgent_work_goes_between_the_steps_of_other_work(background):
    started, release, heard = threading.Event(), threading.Event(), []

    def slow():
        started.set()
        release.wait()
        yield "first step"
        yield "second step"

    background.run("slow", slow(), heard.append, Urgency.AHEAD)
    started.wait()
    background.call("click", lambda: "click", heard.append)
    release.set()
    until(lambda: len(heard) == 3)
    assert heard == ["first step", "click", "second step"]


def test_the_result_of_replaced_work_never_arrives(background):
    heard = []
    background.call("page", lambda: "old", heard.append)
    while not background.idle:
        pass
    background.call("page", lambda: "new", heard.append)
    until(lambda: heard)
    pause()
    assert heard == ["new"]


def test_a_failure_is_told_and_work_goes_on(background):
    def fail():
        raise GlosslineError("It broke.")

    heard = []
    background.failed.connect(heard.append)
    background.call("one", fail)
    background.call("two", lambda: "fine", heard.append)
    until(lambda: heard == ["It broke.", "fine"])


def test_an_express_lane_takes_a_click_during_another_step(qapp):
    background, started, release, heard = Background("test", True), threading.Event(), threading.Event(), []
    background.call("slow", lambda: started.set() or release.wait(), heard.append, Urgency.AHEAD)
    started.wait()
    background.call("click", lambda: "click", heard.append)
    until(lambda: heard == ["click"])
    release.set()
    until(lambda: heard == ["click", True])
    background.stop()


def test_while_giving_way_only_awaited_work_goes_on(background, monkeypatch):
    monkeypatch.setattr("reader.ui.background.SECONDS_TO_DRAW", 60)
    heard = []
    background.give_way()
    background.call("ahead", lambda: "ahead", heard.append, Urgency.NEXT_PAGE)
    pause(30)
    background.call("page", lambda: "page", heard.append, Urgency.PAGE)
    background.collect_awaited(patience_seconds=30)
    assert heard == ["page"]
