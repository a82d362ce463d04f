from unittest import mock

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from traitlets.config import JSONFileConfigLoader

from fuzzylab.course.launch import SETTINGS


def test_the_server_sends_kernel_messages_without_delay():
    config = JSONFileConfigLoader("jupyter_server_config.json", str(SETTINGS)).load_config()
    socket = mock.Mock(KernelWebsocketHandler)
    connection = ServerApp(config=config).kernel_websocket_connection_class(
        websocket_handler=socket
    )
    with mock.patch.object(ZMQChannelsWebsocketConnection, "connect") as usual:
        assert connection.connect() is usual.return_value
    socket.set_nodelay.assert_called_once_with(True)
