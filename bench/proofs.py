"""Prove and check on one core, which needs Linux. Usage: proofs.py GAME total|worst"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import pegwise

if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        path, started = Path(folder, "proof.jsonl.gz"), time.perf_counter()
        pegwise.prove(pegwise.game(sys.argv[1]), path, objective=sys.argv[2])
        claim = pegwise.check_proof(path, fast=True)
        print(json.dumps({"total": claim.value, "seconds": time.perf_counter() - started}))
