import http.client
import json
import tempfile

import anyio
import httpx
import pytest

from normalizer.api.loaded_tasks import load_tasks
from normalizer.service.app import create_app
from normalizer.service.config import MIB, Limits

FORM = {"content-type": "multipart/form-data; boundary=b"}
PART = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\n'


def in_process(limits):
    return httpx.AsyncClient(transport=httpx.ASGITransport(create_app(load_tasks(), limits)), base_url="http://chuan")


@pytest.mark.parametrize("path", ["/v1/normalize", "/v1/lint"])
@pytest.mark.parametrize(
    ("header", "start"),
    [
        (("Content-Length", str(2 * MIB)), b""),
        (("Transfer-Encoding", "chunked"), b"%x\r\n%s" % (4 * MIB, PART + b"a" * (MIB + 1))),
    ],
    ids=["declared", "chunked"],
)
def test_413_comes_before_the_body_ends(organizer, path, header, start):
    connection = http.client.HTTPConnection("127.0.0.1", organizer.client.base_url.port, timeout=30)
    connection.request("POST", path, headers=FORM | dict([header]))
    connection.send(start)
    response = connection.getresponse()
    assert (response.status, json.load(response)) == (413, {"detail": "the body is past this server's limit of 1 MiB"})
    connection.close()


def test_the_limit_is_exact(organizer):
    body = b'{"texts": []}'.ljust(MIB)
    assert organizer.client.post("/v1/normalize", content=body).status_code == 200
    assert organizer.client.post("/v1/normalize", content=body + b" ").status_code == 413


def test_a_stalled_body_gets_408():
    async def stalled():
        yield b"{"
        await anyio.sleep_forever()

    response = anyio.run(lambda: in_process(Limits(upload_seconds=0.05)).post("/v1/normalize", content=stalled()))
    assert (response.status_code, response.json()) == (408, {"detail": "the body took over 0.05 seconds"})


def test_waiting_bodies_are_bounded_and_their_room_comes_back():
    client = in_process(Limits(held_bytes=MIB))
    body = b'{"texts": []}'.ljust(MIB // 2)

    async def scenario():
        arrived, go_on = anyio.Event(), anyio.Event()

        async def slow():
            yield body
            arrived.set()
            await go_on.wait()

        async with anyio.create_task_group() as group:
            group.start_soon(lambda: client.post("/v1/normalize", content=slow()))
            await arrived.wait()
            refused, health = await client.post("/v1/normalize", content=body), await client.get("/healthz")
            go_on.set()
        return refused, health, await client.post("/v1/normalize", content=body)

    refused, health, later = anyio.run(scenario)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "5")
    assert health.status_code == later.status_code == 200


def test_a_large_upload_touches_no_temporary_file(monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("the upload was written to disk"))
    response = anyio.run(lambda: in_process(Limits()).post("/v1/lint", files={"file": ("a.zip", b"a" * 5 * MIB)}))
    assert [finding["name"] for finding in response.json()] == ["wrong-format"]
