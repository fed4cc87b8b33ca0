import json
from http.client import HTTPConnection

import pytest

from reader.reading.reader import Reader
from reader.service.server import Service


@pytest.fixture
def service(shared_glosser):
    with Reader() as reader:
        running = Service(reader, shared_glosser, 0)
        yield running
        running.stop()


@pytest.fixture
def ask(service):
    """The status, the answer and the headers. A header given as None is left out."""

    def ask(path, body=None, method=None, **headers):
        given = {"Authorization": f"Bearer {service.token}"} | headers
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection = HTTPConnection(service.url.removeprefix("http://"), timeout=60)
        sent = {name: value for name, value in given.items() if value is not None}
        connection.request(method or ("GET" if body is None else "POST"), path, data, sent)
        response = connection.getresponse()
        content = response.read()
        connection.close()
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.loads(content) if is_json else content, response.headers

    return ask
