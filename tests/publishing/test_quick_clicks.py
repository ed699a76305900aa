"""The answer to a click goes to the browser at once. The benchmark `latency` shows the gain."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from gtbook.publishing import quick_clicks

# A server takes over its process's signals and event loop, so it gets a process of its own.
PROGRAM = """
from jupyter_server.serverapp import ServerApp

server = ServerApp()
server.initialize(argv=[], new_httpserver=False)
print(server.web_app.settings["kernel_websocket_connection_class"].__name__)
"""


def test_an_installed_server_uses_the_quick_connection(tmp_path):
    command = [sys.executable, "-c", PROGRAM]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "QuickConnection\n"), done.stderr


def passed_on(request, is_slow, is_closed=False):
    """What reaches the browser when the kernel is busy with a request, answers, and is idle."""
    session, sent = Session(), []
    parent, connection = session.msg(request), quick_clicks.QuickConnection(session=session)

    def receive(kind, **content):
        message = session.serialize(session.msg(kind, content, parent=parent))
        connection.handle_outgoing_message("iopub", message)

    def send(_, stream, message):
        sent.append(session.unpack(message[-1]).get("execution_state", "answer"))

    async def converse():
        connection.connect()
        receive("status", execution_state="busy")
        if is_slow:
            await asyncio.sleep(2 * quick_clicks._SLOW)
        if not is_closed:
            receive("comm_msg")
            receive("status", execution_state="idle")
        await asyncio.sleep(2 * quick_clicks._SLOW)

    handler = mock.Mock(ws_connection=None if is_closed else "open")
    with (
        mock.patch.object(quick_clicks.QuickConnection, "websocket_handler", handler),
        mock.patch.multiple(
            ZMQChannelsWebsocketConnection, connect=mock.DEFAULT, handle_outgoing_message=send
        ),
        ThreadPoolExecutor() as pool,  # A browser test may have left a loop running in this thread.
    ):
        pool.submit(asyncio.run, converse()).result()
    handler.set_nodelay.assert_called_once_with(True)
    return sent


@pytest.mark.parametrize(
    ("request_type", "is_slow", "expected"),
    [
        ("comm_msg", False, ["answer", "idle"]),
        ("comm_msg", True, ["busy", "answer", "idle"]),
        ("execute_request", False, ["busy", "answer", "idle"]),
    ],
)
def test_only_a_quick_answer_to_a_widget_comes_without_busy(request_type, is_slow, expected):
    assert passed_on(request_type, is_slow) == expected


def test_nothing_is_sent_to_a_tab_that_has_been_closed():
    assert passed_on("comm_msg", is_slow=True, is_closed=True) == []
