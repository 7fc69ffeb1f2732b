"""The process that runs the labs' simulations. It ends when the server hangs up."""

import os
import pickle
import signal
import sys
from contextlib import suppress

if __name__ == "__main__":
    os.nice(19)
    # Ctrl-C and a server that has gone both end it without a traceback.
    for number in (signal.SIGINT, signal.SIGPIPE):
        signal.signal(number, signal.SIG_DFL)
    with suppress(EOFError):
        while True:
            function, *arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()
