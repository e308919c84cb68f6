# The binding to csrc/rules/. This file is part of _binding.pyx.

MODES = ("normal", "strict", "hard")  # In the order of pw_mode.


cdef class NativeGame:
    """A game's `engine_form`, checked and held in place for the C."""

    cdef c.pw_game *game
    cdef const c.pw_kernel *kernel
    cdef c.pw_mode mode
    cdef c.pw_pegs pegs
    cdef c.pw_words words
    cdef c.pw_tabulated table
    cdef object buffers
    cdef frozenset guesses_only  # The codes that a table has no column for.
    cdef Buffer weights, weighed

    def __cinit__(self, rules, kernel):
        self.kernel = c.pw_kernel_at(kernels().index(kernel))
        self.mode = MODES.index(rules.mode)
        form = rules.engine_form()
        getattr(self, f"hold_{type(form).__name__}")(rules, *form)
        if self.mode == c.PW_HARD and not self.game.rules.keep_hard:
            raise ValueError("this game has no hard mode")

    cdef weigh(self, secrets, weights):
        if len(weights) != len(secrets) or min(weights) < 1 or sum(weights) > 1 << 34:
            raise ValueError("no such weights")
        self.weights, self.weighed = Buffer(array("q", weights)), Buffer(secrets)
        self.game.weights = <const int64_t *>self.weights.view.buf
        self.game.weighed = self.weighed.codes()

    def hold_PegBoard(self, rules, int pegs, int colors, bint secrets_repeat, bint guesses_repeat):
        if not (1 <= pegs <= c.PW_MAX_LENGTH and 2 <= colors <= c.PW_MAX_COLORS):
            raise ValueError("no such board")
        self.pegs = c.pw_peg_game(
            self.kernel, self.mode, pegs, colors, secrets_repeat, guesses_repeat)
        self.game = &self.pegs.game

    def hold_WordList(self, rules, int length, letters):
        count = rules.guesses.size
        if not 1 <= length <= c.PW_MAX_LETTERS or len(letters) != length * count:
            raise ValueError("no such words")
        cdef Buffer spelled = Buffer(array("H", letters))
        cdef Buffer letter_sets = Buffer(bytearray(8 * count), 8 * count)
        self.buffers = spelled, letter_sets
        self.words = c.pw_word_game(
            self.kernel,
            self.mode,
            length,
            <const uint16_t *>spelled.view.buf,
            count,
            <uint64_t *>letter_sets.view.buf,
        )
        self.game = &self.words.game

    def hold_Table(self, rules, columns, feedback, board):
        count, kinds = rules.guesses.size, len(rules.feedbacks)
        if len(feedback) != count * len(columns) or feedback.itemsize != 1 + (kinds > 256):
            raise ValueError("no such table")
        numbers = array("I", [0]) * count
        for number, code in enumerate(columns):
            numbers[code] = number
        cdef Buffer entries = Buffer(feedback), rows = Buffer(numbers)
        self.buffers = entries, rows
        self.guesses_only = frozenset(range(count)).difference(columns)
        self.table = c.pw_tabulated_game(
            self.kernel, self.mode, kinds, entries.view.buf, <const uint32_t *>rows.view.buf, count)
        self.game = &self.table.game
        if board is None:
            return
        places, colors, codes = board[0], board[1], array("Q", board[2])
        fits = places <= c.PW_MAX_LENGTH and colors <= 16 and places * colors <= c.PW_MAX_ITEMS
        if not (fits and len(codes) == count == colors**places):
            raise ValueError("no such board")
        cdef Buffer pegs = Buffer(codes)
        self.buffers += (pegs,)
        c.pw_set_board(&self.table, places, colors, pegs.codes().at)
