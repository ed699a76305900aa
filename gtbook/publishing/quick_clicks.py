"""A Jupyter server extension that gets the kernel's answer to a click onto the screen sooner.

The kernel answers a click with several small messages. By default, TCP holds each back until the
one before is acknowledged, and a browser may take 40 ms to do that. So they are sent at once.

The first of them says that the kernel is busy. JupyterLab redraws its indicators for that, and the
answer then misses a frame. So that message is kept back, and is sent only if the answer is slow.

The wheel switches this on, through jupyter_server_config.d.
"""

import asyncio
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

_SETTING = "kernel_websocket_connection_class"
_SLOW = 0.1  # seconds


class QuickConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        self._kept: dict[str, asyncio.TimerHandle] = {}  # by the widget's message
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        send = super().handle_outgoing_message

        def late() -> None:
            if self.websocket_handler.ws_connection:  # The tab may have been closed by now.
                send(stream, outgoing_msg)

        _, (_, header, parent, _, content, *_) = self.session.feed_identities(outgoing_msg)
        header, parent = map(self.session.unpack, (header, parent))
        if (header["msg_type"], parent.get("msg_type")) == ("status", "comm_msg"):
            if self.session.unpack(content)["execution_state"] == "busy":
                self._kept[parent["msg_id"]] = asyncio.get_running_loop().call_later(_SLOW, late)
                return
            if kept := self._kept.pop(parent["msg_id"], None):
                kept.cancel()
        send(stream, outgoing_msg)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """A server that has a connection of its own, as to a gateway, keeps it."""
    if server.web_app.settings[_SETTING] is ZMQChannelsWebsocketConnection:
        server.web_app.settings[_SETTING] = QuickConnection
