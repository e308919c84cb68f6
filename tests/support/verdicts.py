"""Checking a proof with both checkers, which must agree."""

import re
from pathlib import Path

import pegwise

ACCEPTED = {}
"""Every kernel mostly writes the same bytes, which the slow checker need read only once."""
TRUST_THE_FAST_ONE = False
"""Set under the sanitizers, which make the slow checker slower and have nothing to find in it."""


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
    if isinstance(slow, pegwise.Claim):
        assert fast == slow
        ACCEPTED[content] = slow
        return slow
    assert type(fast) is type(slow), (fast, slow)
    if "cut off or damaged" not in str(slow):  # Where that shows depends on the size of a buffer.
        assert re.findall(r"line \d+", str(fast)) == re.findall(r"line \d+", str(slow))
    raise slow
