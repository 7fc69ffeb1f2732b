"""A Redis on loopback and workers, each a real process, for tests and benchmarks."""

import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import psutil

from tests.machine import eventually, free_port, is_listening, program
from tests.process import NODEFARM, environment

PASSWORD = "a-broker-password"


@contextmanager
def paused(*processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGCONT)


class Redis:
    def __init__(self, folder, certificate=None):
        self.port = free_port()
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"
        listening = ["--port", str(self.port)]
        if certificate:
            self.url = self.url.replace("redis:", "rediss:")
            listening = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            listening += ["--tls-cert-file", certificate[0], "--tls-key-file", certificate[1]]
        self._command = [program("redis-server"), *listening, "--bind", "127.0.0.1"]
        self._command += ["--requirepass", PASSWORD, "--save", "", "--dir", folder]

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port))
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


class Worker:
    def __init__(self, url, prefix=(), options=()):
        command = [*prefix, NODEFARM, "worker", "--judges", "1", *options]
        self.process = subprocess.Popen(
            command, env=environment(broker_url=url), stdout=subprocess.DEVNULL
        )
        self.name = f"{self.process.pid}@{socket.gethostname()}"

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
