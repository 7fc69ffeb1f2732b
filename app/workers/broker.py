"""The Celery application, the same on the server and on workers."""

import ipaddress
import os
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlencode, urlsplit

from engine import RULES_VERSION
from engine.platform import this_platform
from engine.text import N_, BadInput

if TYPE_CHECKING:
    from celery import Celery
    from kombu import Queue

PLAY = "nodefarm.play"
STOP = "nodefarm.stop"
REPORTS = "nodefarm.reports"
"""A fanout exchange. It stores nothing, so reports cannot pile up while the server is down."""
QUEUE_SECONDS = 600


def versions() -> dict[str, str]:
    """What a worker must share with the server, to play the same moves."""
    libraries = {name: this_platform()[name] for name in ("judge", "python", "numpy", "scipy")}
    return {"rules": str(RULES_VERSION), **libraries}


def differences_from_ours(theirs: dict[str, str]) -> dict[str, str]:
    ours = versions()
    return {name: theirs.get(name, "?") for name in ours if theirs.get(name) != ours[name]}


def queue_of(worker: str) -> "Queue":
    """Each has its own, so the server knows who holds a batch. Redis drops a lost worker's."""
    from kombu import Queue

    return Queue(f"nodefarm.orders.{worker}", expires=QUEUE_SECONDS)


def checked_url(url: str) -> str:
    """Hidden seeds cross the broker. No message here quotes the URL, which holds the password."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise BadInput(
            "bad_broker",
            N_("NODEFARM_BROKER_URL must look like redis://:PASSWORD@HOST:6379/0, or rediss://…"),
        )
    if not parts.password and not _is_loopback(str(parts.hostname)):
        raise BadInput(
            "open_broker",
            N_("Hidden seeds cross the broker, so one on another machine must have a password."),
        )
    if parts.scheme == "redis":
        return url
    # Left to itself, Celery would accept any certificate.
    verified = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    return parts._replace(query=urlencode(dict(parse_qsl(parts.query)) | verified)).geturl()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def make_celery(url: str) -> "Celery":
    url = checked_url(url)
    try:
        from celery import Celery
    except ImportError:
        raise BadInput(
            "no_celery",
            N_("A broker needs the extra called workers. Run: uv run --extra workers nodefarm …"),
        ) from None
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]  # Celery lets these override the URL that was just checked.
    celery = Celery("nodefarm", broker=url, set_as_current=False)
    celery.conf.update(
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_enable_prefetch_count_reduction=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={
            "socket_timeout": 10,
            "socket_connect_timeout": 10,
            # An acknowledgement that Redis misses keeps its prefetch slot for ever, and a worker
            # with no slot left never reads again. The server's leases make them needless.
            "ack_emulation": False,
        },
    )
    return celery
