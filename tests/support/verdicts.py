"""Checking a proof with all checkers, which must agree."""

import gzip
import json
import re
import subprocess
from functools import cache
from pathlib import Path

import pegwise

ACCEPTED = {}
"""Every kernel mostly writes the same bytes, which the slow checker need read only once."""
TRUST_THE_FAST_ONE = False
"""Set under the sanitizers, which make the slow checker slower and have nothing to find in it."""
VERIFIED = None
"""The program that `make verified` builds, if --verified names it and the test is so marked."""


@cache
def verify(data, *arguments):
    return subprocess.run([VERIFIED, *arguments], input=data, capture_output=True, check=False)


def hold_the_verified_one_to(data, *, is_valid):
    """It gets only what the others could read, and may refuse by name what it does not cover."""
    if not VERIFIED:
        return
    data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    done = verify(data)
    if done.returncode == 2 and (not is_valid or b"this checker" in done.stderr):
        return
    assert done.returncode == (0 if is_valid else 1), done
    if is_valid:
        printed = done.stdout.splitlines()[0].removeprefix(b"VALID")
        given = data.splitlines()[0].replace(rb"\ud800", rb"\ufffd")
        assert json.loads(printed) == json.loads(given)


def outcome(path, *, fast):
    try:
        return pegwise.check_proof(path, fast=fast)
    except pegwise.PegwiseError as error:
        return error


def check_proof(path):
    """Returns the claim or raises the error. Both checkers must name the same line."""
    if TRUST_THE_FAST_ONE:
        return pegwise.check_proof(path, fast=True)
    content = Path(path).read_bytes()
    slow = ACCEPTED.get(content) or outcome(path, fast=False)
    fast = outcome(path, fast=True)
    if isinstance(slow, pegwise.Claim | pegwise.CheckFailedError):
        hold_the_verified_one_to(content, is_valid=isinstance(slow, pegwise.Claim))
    if isinstance(slow, pegwise.Claim):
        assert fast == slow
        ACCEPTED[content] = slow
        return slow
    assert type(fast) is type(slow), (fast, slow)
    if "cut off or damaged" not in str(slow):  # Where that shows depends on the size of a buffer.
        assert re.findall(r"line \d+", str(fast)) == re.findall(r"line \d+", str(slow))
    raise slow
