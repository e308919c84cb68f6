# cython: language_level=3, auto_pickle=False, freethreading_compatible=True
"""The binding to the C core. It checks its arguments, releases the GIL and copies results out."""

cimport cython
from cpython.buffer cimport (
    PyBUF_READ,
    PyBUF_SIMPLE,
    PyBUF_WRITABLE,
    PyBuffer_Release,
    PyObject_GetBuffer,
)
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from . cimport core as c

from array import array

from ...errors import LimitError
from ..budget import Budget
from ..interface import GREEDY_RULES, Nodes, Parts, keep_going


cdef extern from "Python.h":
    object PyMemoryView_FromMemory(char *, Py_ssize_t, int)


# Under the limited API, Cython imports `inspect` only to read the flags of code objects, and that
# takes longer than a classic game. So setup.py defines the flags, and this skips the import.
cdef extern from *:
    """
    #if defined(Py_LIMITED_API) && defined(CO_OPTIMIZED)
    #define __Pyx_init_co_variables() ((void)__Pyx_init_co_variables, 0)
    #endif
    """


def kernels():
    """Return the names of the kernels that this CPU can run, fastest first."""
    names = []
    while (kernel := c.pw_kernel_at(len(names))) != NULL:
        names.append(kernel.name.decode())
    return names


cdef class Task:
    """A call's scratch memory, and the exception, if any, with which its poll stopped it."""

    cdef c.pw_task task
    cdef object poll, write, error
    cdef uint64_t charged

    def __cinit__(self, poll=keep_going):
        self.poll = poll
        c.pw_task_init(&self.task, run_poll, <void *>self)
        if isinstance(poll, Budget):
            self.task.most_bytes = min(poll.memory, self.task.most_bytes)

    def __dealloc__(self):
        c.pw_task_free(&self.task)

    cdef charge(self):
        if isinstance(self.poll, Budget):
            self.poll.charge(self.task.work - self.charged)
        self.charged = self.task.work

    cdef check(self, c.pw_status status):
        self.charge()
        if status == c.PW_STOPPED:
            error, self.error = self.error, None
            raise error
        if status == c.PW_NO_MEMORY:
            raise MemoryError
        if status == c.PW_TOO_DEEP:
            raise LimitError(f"a game would take more than the limit of {c.PW_MAX_DEPTH} guesses")
        if status == c.PW_UNTRUE:
            raise ValueError("the search has no such tree or bound")


cdef int run_poll(void *context) noexcept with gil:
    try:
        (<Task>context).charge()
        (<Task>context).poll()
    except BaseException as error:
        (<Task>context).error = error
        return 1
    return 0


cdef class Buffer:
    """Holds an object's memory in place while the C uses it."""

    cdef Py_buffer view

    def __cinit__(self, source, size=None):
        PyObject_GetBuffer(source, &self.view, PyBUF_SIMPLE if size is None else PyBUF_WRITABLE)
        if size is not None and self.view.len != size:
            raise ValueError("the output buffer has the wrong size")

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef c.pw_codes codes(self) noexcept nogil:
        return c.pw_codes(<const c.pw_code *>self.view.buf, self.view.len // sizeof(c.pw_code))


cdef copy_out(typecode, const void *items, size_t count):
    copy = array(typecode)
    if count:
        copy.frombytes(PyMemoryView_FromMemory(<char *>items, count * copy.itemsize, PyBUF_READ))
    return copy


cdef copy_tree(const c.pw_tree *tree):
    return Nodes(
        copy_out("Q", tree.guesses, tree.count),
        copy_out("H", tree.feedbacks, tree.count),
        copy_out("B", tree.depths, tree.count),
        copy_out("B", tree.wins, tree.count),
    )


include "games.pxi"


cdef class NativeEngine:
    """See `Engine` for what each method does."""

    cdef readonly object rules, weights, whole_weight, pair_work
    cdef const c.pw_game *game
    cdef NativeGame owner
    cdef const c.pw_families *families
    cdef Task families_owner
    cdef Buffer every_guess
    cdef object listed  # The guesses and the secrets, unless the C computes them.

    def __cinit__(self, rules, weights, kernel):
        self.rules, self.weights = rules, weights
        self.owner = NativeGame(rules, kernel)
        self.game = self.owner.game
        counting = 1 + self.game.feedbacks // 12 if self.game.few_feedbacks else 3 * c.PW_NS // 2
        self.pair_work = self.game.pair_work + counting
        if not self.game.rules.list_codes:
            self.listed = array("Q", rules.guesses), array("Q", rules.secrets)
        self.whole_weight = sum(weights.values) if weights else min(rules.secrets.size, 1 << 34)
        if weights:
            self.owner.weigh(self.list_codes(secrets=True), weights.values)
            self.pair_work = self.game.pair_work + 3 * c.PW_NS

    def list_codes(self, *, bint secrets):
        if self.listed:
            return self.listed[secrets][:]
        codes = array("Q", [0]) * len(self.rules.secrets if secrets else self.rules.guesses)
        cdef Buffer out = Buffer(codes, 8 * len(codes))
        with nogil:
            self.game.rules.list_codes(self.game, secrets, <c.pw_code *>out.view.buf)
        return codes

    def split(self, guess, secrets):
        cdef c.pw_code code = self.checked_code(guess)
        cdef Buffer given = self.checked(secrets)
        cdef Task task = Task()
        cdef c.pw_parts parts
        with nogil:
            status = c.pw_split_secrets(&task.task, self.game, code, given.codes(), &parts)
        task.check(status)
        split = {}
        for part in parts.at[:parts.count]:
            split[part.feedback] = copy_out("Q", part.secrets.at, part.secrets.count)
        return split

    def still_legal(self, guesses, guess, int feedback):
        cdef c.pw_code code = self.checked_code(guess)
        cdef Buffer given = self.checked(guesses)
        cdef Task task = Task()
        cdef c.pw_codes legal
        self.checked_feedback(feedback)
        with nogil:
            status = c.pw_legal_guesses(
                &task.task, self.game, given.codes(), code, feedback, &legal)
        task.check(status)
        return copy_out("Q", legal.at, legal.count)

    def score_matrix(self, guesses, secrets, out):
        cdef Buffer rows = self.checked(guesses), columns = self.checked(secrets)
        width = 2 if self.game.feedbacks > 256 else 1
        cdef Buffer matrix = Buffer(out, width * len(guesses) * len(secrets))
        cdef Task task = Task()
        with nogil:
            status = c.pw_score_matrix(
                &task.task, self.game, rows.codes(), columns.codes(), matrix.view.buf)
        task.check(status)

    def partition_counts(self, guesses, secrets, out):
        cdef Buffer rows = self.checked(guesses), counted = self.checked(secrets)
        cdef Buffer counts = Buffer(out, 4 * len(guesses) * self.game.feedbacks)
        cdef Task task = Task()
        with nogil:
            status = c.pw_partition_counts(
                &task.task, self.game, rows.codes(), counted.codes(), <uint32_t *>counts.view.buf)
        task.check(status)

    def measure_parts(self, guesses, secrets):
        cdef Buffer rows = self.checked(guesses), counted = self.checked_secrets(secrets)
        cdef Task task = Task()
        cdef c.pw_part_table table
        cdef size_t first = 0, end
        with nogil:
            status = c.pw_measure_parts(
                &task.task, self.game, rows.codes(), counted.codes(), &table)
        task.check(status)
        found = []
        for end in table.ends[:rows.codes().count]:
            found.append(Parts(
                copy_out("H", table.feedbacks + first, end - first),
                copy_out("Q", table.sizes + first, end - first),
                copy_out("Q", table.weights + first, end - first),
            ))
            first = end
        return found

    def greedy_costs(self, rule, guesses, secrets):
        cdef c.pw_greedy_kind kind = GREEDY_RULES.index(rule)
        cdef Buffer counted = self.checked(secrets), rows = self.checked(guesses)
        cdef c.pw_position position = c.pw_position(counted.codes(), rows.codes(), 0)
        costs = array("q", [0]) * len(guesses)
        cdef Buffer out = Buffer(costs, 8 * len(costs))
        cdef Task task = Task()
        with nogil:
            status = c.pw_greedy_costs(
                &task.task, self.game, kind, position, <int64_t *>out.view.buf)
        task.check(status)
        return costs

    def greedy_guess(self, rule, state, poll):
        cdef c.pw_greedy_kind kind = GREEDY_RULES.index(rule)
        cdef Held held = self.hold(state, not self.has_families())
        cdef const c.pw_families *families = self.families_for(rule, state)
        cdef Task task = Task(poll)
        cdef c.pw_code guess
        with nogil:
            status = c.pw_greedy_guess(
                &task.task, self.game, families, kind, held.position, &guess)
        task.check(status)
        return guess

    def greedy_tree(self, rule, state, poll):
        cdef c.pw_greedy_kind kind = GREEDY_RULES.index(rule)
        cdef Held held = self.hold(state, not self.has_families())
        cdef const c.pw_families *families = self.families_for(rule, state)
        cdef Task task = Task(poll)
        cdef c.pw_tree tree
        with nogil:
            status = c.pw_greedy_tree(
                &task.task, self.game, families, kind, held.position, &tree)
        task.check(status)
        return copy_tree(&tree)

    def sample(self, rows, size_t population, uint64_t seed, poll):
        if not 1 <= population <= 1 << 24:
            raise ValueError("not a population")
        cdef HeldRows held = HeldRows(self, rows)
        cdef Task task = Task(poll)
        cdef c.pw_sample sample
        with nogil:
            status = c.pw_sample_secrets(
                &task.task, self.game, held.rows, population, seed, &sample)
        task.check(status)
        return copy_out("Q", sample.found.at, sample.found.count), sample.scale

    def enumerate(self, rows, quota, poll):
        cdef c.pw_quota wanted = c.pw_quota(quota[0], quota[1], quota[2])
        if not 1 <= wanted.most <= 1 << 24:
            raise ValueError("not a quota")
        cdef HeldRows held = HeldRows(self, rows)
        cdef Task task = Task(poll)
        cdef c.pw_sample sample
        with nogil:
            status = c.pw_enumerate_secrets(&task.task, self.game, held.rows, wanted, &sample)
        task.check(status)
        return copy_out("Q", sample.found.at, sample.found.count), sample.scale

    def new_search(self, settings):
        return NativeSearch(self, settings)

    cdef Held hold(self, state, bint list_guesses):
        cdef Buffer guesses = None
        if state.guesses is not None:
            guesses = self.checked(state.guesses, ascending=True)
        elif list_guesses:
            guesses = self.all_guesses()
        return Held(self.checked_secrets(state.secrets, ascending=True), guesses, state.played)

    cdef Buffer all_guesses(self):
        list_codes = self.list_codes
        with cython.critical_section(self):
            if self.every_guess is None:
                self.every_guess = Buffer(list_codes(secrets=False))
            return self.every_guess

    cdef bint has_families(self):
        return self.game.rules.list_families and not self.game.weights

    cdef const c.pw_families *families_for(self, rule, state) except? NULL:
        return self.all_families() if state.guesses is None and rule != "first" else NULL

    cdef const c.pw_families *all_families(self) except? NULL:
        cdef const c.pw_families *families
        cdef Task task
        if not self.has_families():
            return NULL
        with cython.critical_section(self):
            if self.families_owner is None:
                task = Task()
                task.check(c.pw_list_families(&task.task, self.game, &families))
                if self.families_owner is None:  # Polling lets another thread get there first.
                    self.families, self.families_owner = families, task
            return self.families

    cdef c.pw_code checked_code(self, c.pw_code code) except? 0:
        if not self.game.rules.is_code(self.game, code):
            raise ValueError("not a code of this game")
        return code

    cdef int checked_feedback(self, int feedback) except -1:
        if not 0 <= feedback < self.game.feedbacks:
            raise ValueError("not a feedback of this game")
        return feedback

    cdef Buffer checked_secrets(self, codes, bint ascending=False):
        if self.owner.guesses_only and not self.owner.guesses_only.isdisjoint(codes):
            raise ValueError("not a secret of this game")
        return self.checked(codes, ascending)

    cdef Buffer checked(self, codes, bint ascending=False):
        if not isinstance(codes, array) or codes.typecode != "Q":
            raise TypeError("codes must be an array of type Q")
        cdef Buffer buffer = Buffer(codes)
        cdef c.pw_codes given = buffer.codes()
        cdef size_t index
        for index in range(given.count):
            self.checked_code(given.at[index])
            if ascending and index and given.at[index] <= given.at[index - 1]:
                raise ValueError("the codes are out of order")
        return buffer


cdef class HeldRows:
    """The rows of a game that can be sampled, checked and held in place for the C."""

    cdef c.pw_rows rows
    cdef Buffer guesses, feedbacks

    def __cinit__(self, NativeEngine engine not None, rows):
        if not engine.game.rules.sample:
            raise ValueError("this game cannot be sampled")
        pairs = [(guess, engine.checked_feedback(feedback)) for guess, feedback in rows]
        self.guesses = engine.checked(array("Q", [guess for guess, _ in pairs]))
        self.feedbacks = Buffer(array("H", [feedback for _, feedback in pairs]))
        self.rows = c.pw_rows(
            self.guesses.codes().at, <const uint16_t *>self.feedbacks.view.buf, len(pairs))


cdef class Held:
    """A position, checked and held in place for the C."""

    cdef c.pw_position position
    cdef Buffer secrets, guesses

    def __cinit__(self, Buffer secrets not None, Buffer guesses, int played):
        cdef c.pw_code code
        if not secrets.view.len or not 0 <= played <= c.PW_MAX_DEPTH:
            raise ValueError("the game is over")
        self.secrets, self.guesses = secrets, guesses
        self.position.secrets, self.position.played = secrets.codes(), played
        if guesses is None:
            return
        self.position.guesses = guesses.codes()
        for code in self.position.secrets.at[:self.position.secrets.count]:
            if not c.pw_contains(self.position.guesses, code):
                raise ValueError("a secret is not a legal guess")


include "search.pxi"
