"""Time an exact search on a Dask cluster that is already up. Usage: cluster.py GAME WORKERS"""

import json
import sys
import time

import dask
from distributed import Security

import pegwise
from pegwise.jobs.cluster import started_locally

if __name__ == "__main__":
    security = Security.temporary()
    credentials = {
        "distributed.comm.tls.ca-file": security.tls_ca_file,
        "distributed.comm.tls.client.key": security.tls_client_key,
        "distributed.comm.tls.client.cert": security.tls_client_cert,
    }
    with dask.config.set(credentials), started_locally(int(sys.argv[2]), security) as address:
        pegwise.build(pegwise.Pegs(), "optimal", opener="1123", scheduler=address)  # Imports.
        started = time.perf_counter()
        tree = pegwise.build(pegwise.game(sys.argv[1]), "optimal", scheduler=address)
        print(json.dumps({"total": tree.total, "seconds": time.perf_counter() - started}))
