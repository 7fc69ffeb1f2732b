"""Serves the application with uvicorn."""

import socket

import uvicorn

from app.classroom import Classroom
from app.settings import Settings
from app.web.application import create_app
from app.web.guard import Guard
from engine.text import N_, BadInput


def listen(settings: Settings) -> socket.socket:
    """Take the port first, so that a busy one is reported before anything is started."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        raise BadInput(
            "cannot_listen",
            N_("Cannot listen on %(host)s, port %(port)s: %(problem)s"),
            host=settings.host,
            port=settings.port,
            problem=error.strerror,
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.app = create_app(classroom)
        settings = classroom.settings
        super().__init__(
            uvicorn.Config(
                Guard(self.app),
                root_path=settings.root_path.rstrip("/"),
                forwarded_allow_ips=settings.trusted_proxies,
                log_config=None,
                access_log=False,
                server_header=False,
                lifespan="off",
                ws="none",
                timeout_keep_alive=75,
                timeout_graceful_shutdown=5,
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.classroom.judging.news.close()
        await super().shutdown(sockets)
