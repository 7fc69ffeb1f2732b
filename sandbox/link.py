"""Messages between the server and its referee, which trust each other. No strategy is near."""

import pickle
import select
import socket
from typing import Any

ALIVE = "alive"
WARM_UP = "warm up"


class Link:
    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self.incoming = connection.makefile("rb")

    def send(self, message: object) -> None:
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        self.connection.sendall(len(data).to_bytes(4) + data)

    def receive(self) -> Any:
        """Raises EOFError once the other side has gone."""
        return pickle.loads(self._exactly(int.from_bytes(self._exactly(4))))

    def has_message(self, within: float) -> bool:
        return bool(select.select([self.connection], [], [], within)[0])

    def _exactly(self, size: int) -> bytes:
        data = self.incoming.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def close(self) -> None:
        self.incoming.close()
        self.connection.close()
