"""Time an exact search on a Dask cluster that is already up. Usage: cluster.py GAME WORKERS"""

import json
import sys
import time

import pegwise
from pegwise.jobs.cluster import started_locally

if __name__ == "__main__":
    with started_locally(int(sys.argv[2])) as address:
        pegwise.build(pegwise.Pegs(), "optimal", opener="1123", scheduler=address)  # Imports.
        started = time.perf_counter()
        tree = pegwise.build(pegwise.game(sys.argv[1]), "optimal", scheduler=address)
        print(json.dumps({"total": tree.total, "seconds": time.perf_counter() - started}))
