"""The process behind `--scheduler local`.

It reads its credentials, prints its address, and runs until its input ends.
"""

import os
import pickle
import sys

import dask
from distributed import LocalCluster

# Here Dask shares its cores with the search, so it should not sample or tick when it need not. Its
# setting for malloc would have each job fault its tables in again.
SETTINGS = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
}
# The scheduler and each worker always listen for HTTP, which the credentials do not cover.
NO_PAGES: dict[str, list[str]] = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}

if __name__ == "__main__":
    dask.config.set(SETTINGS | NO_PAGES)
    cluster = LocalCluster(
        n_workers=int(sys.argv[1]),
        threads_per_worker=1,
        memory_limit=None,  # The search keeps to its own limit.
        local_directory=sys.argv[2],
        host="127.0.0.1",
        security=pickle.load(sys.stdin.buffer),
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
    os._exit(0)  # Workers end with their parent, where a tidy close would wait for their jobs.
