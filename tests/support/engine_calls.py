"""Calls for the server's engine processes, each of which imports this. So it imports little."""

import os
import time
from pathlib import Path


def wait_for_file(_, path):
    while not Path(path).exists():
        time.sleep(0.01)
    return os.getpid()


def clock(_):
    time.sleep(0.02)
    return time.time()


def die(_):
    os._exit(1)
