"""What runs on a cluster's workers."""

import pickle
import zlib
from collections import deque
from threading import Lock

from ..errors import ClusterError
from .job import Worker, perform

# What is shared by the jobs of each search that has not said goodbye, the latest last.
_shared: dict[str, object] = {}
_shared_lock = Lock()
_MOST_SEARCHES = 2
_ended: deque[str] = deque(maxlen=100)


def run(recipe: bytes, parcel: bytes) -> bytes:
    """Run one job. `recipe` is the packed function that makes what its search's jobs share."""
    search_id, job, seconds = pickle.loads(parcel)
    with _shared_lock:
        shared = _shared.pop(search_id, None) or pickle.loads(zlib.decompress(recipe))()
        _shared[search_id] = shared
        if len(_shared) > _MOST_SEARCHES:  # Those that were killed never say goodbye.
            del _shared[next(iter(_shared))]

    def poll() -> None:
        if search_id in _ended:
            raise ClusterError("the search has ended")

    return pickle.dumps(perform(job, Worker(poll, shared), lambda: seconds))


def forget(search_id: str) -> None:
    """Stop the jobs of a search that has ended, and free what they shared."""
    _ended.append(search_id)
    drop(search_id)


def drop(search_id: str) -> None:
    """Free what a search's jobs share, once those that run have ended. The next makes it anew."""
    with _shared_lock:
        _shared.pop(search_id, None)
