import http.client
import json
import os
import signal
import socket
import sys

import pytest

from normalizer.datafiles import RULES
from tests.service.servers import REFERENCE, serving, wait_for


def test_it_listens_on_loopback(server):
    assert server.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_lets_the_request_under_way_finish(tmp_path, number):
    body = b'{"texts": ["5"]}'
    with serving(tmp_path) as running:
        connection = http.client.HTTPConnection("127.0.0.1", running.client.base_url.port, timeout=30)
        connection.request("POST", "/v1/normalize", headers={"Content-Length": str(len(body))})
        running.client.get("/healthz")
        # To the workers too, as a terminal and systemd send it.
        os.killpg(running.process.pid, number)
        wait_for(lambda: _refuses(connection.port))
        connection.send(body)
        assert json.load(connection.getresponse()) == {"texts": ["năm"]}
        assert running.process.wait(30) == 0
        with pytest.raises(ProcessLookupError):
            os.killpg(running.process.pid, 0)
    assert [line.split()[3] for line in running.log.read_text().splitlines()] == ["serving", "POST", "stopped"]


def _refuses(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_the_log_holds_nothing_that_was_sent(server):
    secret = "riengtu"
    table = (f"{secret}.tsv", f"{secret}.wav\t{secret}\t{secret} 5\n")
    server.client.post(f"/v1/normalize?text={secret}", json={"texts": [secret]})
    server.client.post(f"/{secret}")
    server.upload("/v1/pack", file=table)
    server.upload("/v1/score/report", reference=table, submission=table)
    wait_for(lambda: "POST /v1/score/report 422" in server.log.read_text())
    assert secret not in server.log.read_text()


def test_an_organizers_profile_and_settings(tmp_path):
    profile = (RULES / "tasks" / "vlsp2023.toml").read_text().replace('"vlsp2023"', '"mine"')
    (tmp_path / "mine.toml").write_text(profile.replace('"negative"', '"angry"'))
    (tmp_path / "chuan.toml").write_text('dialect = "south"\nignore = ["case"]\n')
    with serving(tmp_path, "--task", "mine.toml") as running:
        assert [task["name"] for task in running.client.get("/v1/tasks").json()] == ["mine"]
        assert running.client.post("/v1/normalize", json={"texts": ["1000"]}).json() == {"texts": ["một ngàn"]}
        findings = running.upload("/v1/lint", file=("a.tsv", REFERENCE.replace("chào", "Chào"))).json()
        assert [finding["name"] for finding in findings] == ["unknown-label"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--task", "other"], "unknown task"),
        (["--ids", "absent.txt"], "absent.txt"),
        (["--workers", "0"], "--workers"),
        (["--host", ""], "`--host` is empty"),
    ],
)
def test_wrong_usage_stops_the_start(chuan, arguments, cause):
    result = chuan("serve", "--port", "0", *arguments)
    assert result.status == 2
    assert cause in result.stderr


def test_a_port_in_use(chuan):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = chuan("serve", "--port", taken.getsockname()[1])
    assert result.status == 2
    assert "cannot listen on 127.0.0.1" in result.stderr


def test_without_the_extra_it_says_what_to_install(chuan, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    result = chuan("serve")
    assert result.status == 2
    assert "pip install 'chuan[serve]'" in result.stderr
