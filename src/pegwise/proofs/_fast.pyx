# cython: language_level=3, auto_pickle=False, freethreading_compatible=True
"""The binding to the checker in C. It supplies the file, Unicode's tables, and Ctrl-C."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

import gzip
import json
import zlib
from functools import cache
from unicodedata import category

from .checker import CLAIMED, InvalidError, MalformedError


cdef extern from "checker.h" nogil:
    enum:
        CK_OTHER, CK_LETTER, CK_DIGIT, CK_MARK, CK_GUESS_BITS

    ctypedef enum ck_outcome:
        CK_VALID, CK_INVALID, CK_MALFORMED, CK_OVER_MEMORY, CK_STOPPED

    ctypedef struct ck_share:
        uint64_t offset, stride, first

    ctypedef struct ck_host:
        void *context
        int (*read)(void *, char *, int) noexcept nogil
        int (*categorize)(void *, uint32_t) noexcept nogil
        int (*announce)(void *, const char *, size_t) noexcept nogil
        int (*poll)(void *, uint64_t, uint64_t) noexcept nogil
        size_t memory
        ck_share share

    ctypedef struct ck_verdict:
        ck_outcome outcome
        uint64_t line
        char reason[600]
        int64_t total, worst

    ck_verdict ck_check(const ck_host *)


GUESS_BITS = CK_GUESS_BITS
DAMAGED = (EOFError, zlib.error, gzip.BadGzipFile)


@cache
def category_of(character):
    """Return a character's `ck_category`."""
    if character.isalnum():
        return CK_LETTER if character.isalpha() else CK_DIGIT
    return CK_MARK if category(character).startswith("M") else CK_OTHER


cdef class Host:
    """The proof's file and first line, and the exception, if any, that stopped the checker."""

    cdef object read, poll, head, error
    cdef bint head_is_unreadable

    cdef int stop(self, error) noexcept:
        self.error = error
        return -1


cdef int read(void *host, char *buffer, int size) noexcept with gil:
    cdef bytes data
    try:
        data = (<Host>host).read()
        if len(data) > size:
            raise ValueError("the checker has no room for such a chunk")
    except BaseException as error:
        return (<Host>host).stop(error)
    memcpy(buffer, <const char *>data, len(data))
    return <int>len(data)


cdef int categorize(void *host, uint32_t character) noexcept with gil:
    try:
        return category_of(chr(character))
    except BaseException as error:
        return (<Host>host).stop(error)


cdef int announce(void *host, const char *line, size_t length) noexcept with gil:
    try:
        (<Host>host).head = json.loads(line[:length].decode("utf-8-sig"))
    except (ValueError, RecursionError):  # A table's "source" can hold what Python will not read.
        (<Host>host).head_is_unreadable = True
        return -1
    except BaseException as error:
        return (<Host>host).stop(error)
    return 0


cdef int poll(void *host, uint64_t step, uint64_t guesses) noexcept with gil:
    try:
        (<Host>host).poll(step, guesses)
        return PyErr_CheckSignals()
    except BaseException as error:
        return (<Host>host).stop(error)


def check(read_bytes, on_poll, size_t memory, uint64_t offset, uint64_t stride, uint64_t first):
    """Do a share of what `checker.check` does. Past `memory` bytes it raises MemoryError."""
    if offset >= stride:
        raise ValueError("not a share")
    cdef Host host = Host()
    host.read, host.poll = read_bytes, on_poll
    cdef ck_host functions = ck_host(
        <void *>host, read, categorize, announce, poll, memory, ck_share(offset, stride, first))
    cdef ck_verdict verdict
    with nogil:
        verdict = ck_check(&functions)
    if isinstance(host.error, DAMAGED):
        raise MalformedError(f"line {verdict.line + 1}: the file is cut off or damaged")
    if host.head_is_unreadable:
        raise MalformedError(f"line {verdict.line}: it is cut off, or not in a proof's form")
    if verdict.outcome == CK_STOPPED:
        raise host.error
    if verdict.outcome == CK_OVER_MEMORY:
        raise MemoryError(f"line {verdict.line}")
    if verdict.outcome != CK_VALID:
        error = InvalidError if verdict.outcome == CK_INVALID else MalformedError
        raise error(f"line {verdict.line}: {verdict.reason.decode('utf-8', 'replace')}")
    stated = {name: host.head[name] for name in CLAIMED}
    return {**stated, "total": verdict.total or None, "worst": verdict.worst or None}
