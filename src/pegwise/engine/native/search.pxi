# The binding to the exact search. This file is part of _binding.pyx.

from ..interface import PIECES


cdef int run_write(void *context, const char *text, size_t length) noexcept with gil:
    try:
        (<Task>context).write(text[:length])
    except BaseException as error:
        (<Task>context).error = error
        return 1
    return 0


cdef c.pw_total checked_total(total) except -1:
    if not 0 <= total <= c.PW_NEVER:
        raise ValueError("not a total")
    return total


cdef class NativeSearch:
    """See `Search` for what each method does."""

    cdef NativeEngine engine
    cdef c.pw_search search

    def __cinit__(self, NativeEngine engine not None, settings):
        if settings.cap is not None and not 0 <= settings.cap <= c.PW_MAX_DEPTH:
            raise ValueError("not a cap")
        self.engine = engine
        self.search.game = engine.game
        self.search.goal = c.PW_ANY_TREE if settings.any_tree else c.PW_LEAST_TOTAL
        self.search.cap = c.PW_UNCAPPED if settings.cap is None else settings.cap
        self.search.width = min(settings.width or 0, engine.rules.guesses.size)
        self.search.table_bytes = settings.table_bytes
        if not 0 <= settings.penalty <= (1 << 56) // engine.whole_weight:
            raise ValueError("not a penalty")
        self.search.penalty = settings.penalty
        has_use = settings.cap is not None or not settings.width
        if has_use and not settings.penalty and engine.rules.mode == "normal":
            self.search.families = engine.all_families()
        self.search.cache = c.pw_cache_new(settings.cache_bytes)
        if not self.search.cache:
            raise MemoryError

    def __dealloc__(self):
        c.pw_cache_free(self.search.cache)

    def solve(self, state, limit, poll):
        cdef c.pw_total total, wanted = checked_total(limit)
        cdef Held held = self.engine.hold(state, True)
        cdef Task task = Task(poll)
        with nogil:
            status = c.pw_search_solve(&task.task, &self.search, held.position, wanted, &total)
        task.check(status)
        return total

    def tried(self):
        return c.pw_tries(self.search.cache)

    def has_tree(self, state, poll):
        cdef c.c_bool found
        cdef Held held = self.engine.hold(state, True)
        cdef Task task = Task(poll)
        with nogil:
            status = c.pw_search_has_tree(&task.task, &self.search, held.position, &found)
        task.check(status)
        return found

    def options(self, state, limit, poll):
        cdef c.pw_total wanted = checked_total(limit)
        cdef Held held = self.engine.hold(state, True)
        cdef Task task = Task(poll)
        cdef c.pw_options found
        with nogil:
            status = c.pw_search_options(&task.task, &self.search, held.position, wanted, &found)
        task.check(status)
        return {found.guesses[i]: found.bounds[i] for i in range(found.count)}, found.skipped

    def among(self, state, guesses, limit, poll, bint each=False):
        cdef c.pw_total wanted = checked_total(limit)
        cdef Buffer tried = self.engine.checked(guesses)
        totals = array("q", [0]) * len(guesses)
        cdef Buffer out = Buffer(totals, sizeof(c.pw_total) * len(guesses))
        cdef c.pw_total *first = <c.pw_total *>out.view.buf
        cdef Held held = self.engine.hold(state, True)
        cdef Task task = Task(poll)
        with nogil:
            status = c.pw_search_among(
                &task.task, &self.search, held.position, tried.codes(), wanted, each, first)
        yield from [pair for pair in zip(guesses, totals) if pair[1]]
        task.check(status)

    def distinct(self, state, poll):
        cdef Held held = self.engine.hold(state, True)
        cdef Task task = Task(poll)
        cdef c.pw_codes found
        with nogil:
            status = c.pw_search_distinct(&task.task, &self.search, held.position, &found)
        task.check(status)
        return [found.at[i] for i in range(found.count)]

    def best_guess(self, state, poll):
        cdef Held held = self.engine.hold(state, True)
        cdef Task task = Task(poll)
        cdef c.pw_code guess
        with nogil:
            status = c.pw_search_guess(&task.task, &self.search, held.position, &guess)
        task.check(status)
        return guess

    def best_tree(self, state, poll):
        cdef Held held = self.engine.hold(state, True)
        cdef Task task = Task(poll)
        cdef c.pw_tree tree
        with nogil:
            status = c.pw_search_tree(&task.task, &self.search, held.position, &tree)
        task.check(status)
        return copy_tree(&tree)

    def certify(self, state, piece, write, poll):
        cdef Held held = self.engine.hold(state, True)
        cdef Buffer all_guesses = self.engine.all_guesses()
        cdef Buffer guesses = self.engine.checked(array("Q", piece.guesses))
        cdef Buffer path = Buffer(array("I", piece.path))
        cdef Task task = Task(poll)
        cdef c.pw_request request
        request.piece = <c.pw_piece><int>PIECES.index(piece.kind)
        request.all_guesses = all_guesses.codes()
        request.position = held.position
        request.path = <const uint32_t *>path.view.buf
        request.path_length = path.view.len // sizeof(uint32_t)
        request.guesses = guesses.codes()
        request.least = checked_total(piece.least)
        request.first_line = piece.first_line
        request.scans = piece.scans
        request.sink = run_write
        request.context = <void *>task
        task.write = write
        is_plain = not (self.search.width or self.search.penalty or self.search.game.weights)
        if not is_plain or request.path_length > 2 * <size_t>held.position.played:
            raise ValueError("this search cannot write that certificate")
        with nogil:
            status = c.pw_certify(&task.task, &self.search, &request)
        task.check(status)
