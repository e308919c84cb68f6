"""The process behind `--scheduler local`. It prints its address, and runs until its input ends."""

import os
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

if __name__ == "__main__":
    dask.config.set(SETTINGS)
    cluster = LocalCluster(
        n_workers=int(sys.argv[1]),
        threads_per_worker=1,
        memory_limit=None,  # The search keeps to its own limit.
        local_directory=sys.argv[2],
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",  # The scheduler serves HTTP even without a dashboard.
        scheduler_kwargs={"dashboard": False},
    )
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
    os._exit(0)  # Workers end with their parent, where a tidy close would wait for their jobs.
