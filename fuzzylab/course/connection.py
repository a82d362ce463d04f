"""The link between a kernel and the browser, as `fuzzylab start` sets it up."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Jupyter's usual connection, but each message leaves at once.

    TCP otherwise holds a small message until the one before is acknowledged (Nagle's algorithm),
    and the browser's end waits 40 ms to acknowledge. A dragged slider would pay that every frame.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
