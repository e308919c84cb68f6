# The parts of csrc/ that the binding calls.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "<stdbool.h>":
    ctypedef bint c_bool "bool"


cdef extern from "game.h" nogil:
    enum:
        PW_MAX_LENGTH
        PW_MAX_DEPTH
        PW_NS

    ctypedef enum pw_status:
        PW_OK
        PW_STOPPED
        PW_NO_MEMORY
        PW_TOO_DEEP
        PW_UNTRUE

    ctypedef enum pw_mode:
        PW_HARD

    ctypedef struct pw_task:
        uint64_t work
        size_t most_bytes

    ctypedef uint64_t pw_code

    ctypedef struct pw_codes:
        const pw_code *at
        size_t count

    ctypedef struct pw_position:
        pw_codes secrets
        pw_codes guesses
        int played

    ctypedef struct pw_kernel:
        const char *name

    ctypedef struct pw_game:
        const pw_rules *rules
        int feedbacks
        bint few_feedbacks
        unsigned pair_work
        const int64_t *weights
        pw_codes weighed

    void pw_task_init(pw_task *, int (*)(void *) noexcept nogil, void *)
    void pw_task_free(pw_task *)
    bint pw_contains(pw_codes, pw_code)


cdef extern from "kernel/rules.h" nogil:
    ctypedef struct pw_families:
        pass

    ctypedef struct pw_rows:
        const pw_code *guesses
        const uint16_t *feedbacks
        size_t count

    ctypedef struct pw_sample:
        pw_codes found
        double scale

    ctypedef struct pw_quota:
        uint64_t work
        size_t least
        size_t most

    ctypedef struct pw_rules:
        bint (*is_code)(const pw_game *, pw_code) noexcept nogil
        void (*list_codes)(const pw_game *, bint, pw_code *) noexcept nogil
        # Of these the binding only asks whether the game has them.
        void *keep_hard
        void *list_families
        void *sample

    pw_status pw_list_families(pw_task *, const pw_game *, const pw_families **)
    pw_status pw_sample_secrets(pw_task *, const pw_game *, pw_rows, size_t, uint64_t, pw_sample *)
    pw_status pw_enumerate_secrets(pw_task *, const pw_game *, pw_rows, pw_quota, pw_sample *)


cdef extern from "targets/targets.h" nogil:
    const pw_kernel *pw_kernel_at(int)


cdef extern from "rules/pegs/pegs.h" nogil:
    enum:
        PW_MAX_COLORS

    ctypedef struct pw_pegs:
        pw_game game

    pw_pegs pw_peg_game(const pw_kernel *, pw_mode, int, int, bint, bint)


cdef extern from "rules/words/words.h" nogil:
    enum:
        PW_MAX_LETTERS

    ctypedef struct pw_words:
        pw_game game

    pw_words pw_word_game(const pw_kernel *, pw_mode, int, const uint16_t *, size_t, uint64_t *)


cdef extern from "rules/blacks.h" nogil:
    enum:
        PW_MAX_ITEMS

cdef extern from "rules/table.h" nogil:
    ctypedef struct pw_tabulated:
        pw_game game

    void pw_set_board(pw_tabulated *, int, int, const pw_code *)
    pw_tabulated pw_tabulated_game(
        const pw_kernel *, pw_mode, int, const void *, const uint32_t *, size_t)


cdef extern from "kernel/partition.h" nogil:
    ctypedef struct pw_part:
        int feedback
        pw_codes secrets

    ctypedef struct pw_parts:
        pw_part *at
        size_t count

    ctypedef struct pw_part_table:
        uint64_t *ends
        uint64_t *sizes
        uint64_t *weights
        uint16_t *feedbacks
        size_t count

    pw_status pw_measure_parts(pw_task *, const pw_game *, pw_codes, pw_codes, pw_part_table *)
    pw_status pw_score_matrix(pw_task *, const pw_game *, pw_codes, pw_codes, void *)
    pw_status pw_partition_counts(pw_task *, const pw_game *, pw_codes, pw_codes, uint32_t *)
    pw_status pw_split_secrets(pw_task *, const pw_game *, pw_code, pw_codes, pw_parts *)


cdef extern from "kernel/legal.h" nogil:
    pw_status pw_legal_guesses(pw_task *, const pw_game *, pw_codes, pw_code, int, pw_codes *)


cdef extern from "greedy/greedy.h" nogil:
    ctypedef enum pw_greedy_kind:
        pass

    ctypedef struct pw_tree:
        pw_code *guesses
        uint16_t *feedbacks
        uint8_t *depths
        uint8_t *wins
        size_t count

    pw_status pw_greedy_guess(
        pw_task *, const pw_game *, const pw_families *, pw_greedy_kind, pw_position, pw_code *)
    pw_status pw_greedy_tree(
        pw_task *, const pw_game *, const pw_families *, pw_greedy_kind, pw_position, pw_tree *)
    pw_status pw_greedy_costs(pw_task *, const pw_game *, pw_greedy_kind, pw_position, int64_t *)


cdef extern from "exact/search.h" nogil:
    enum:
        PW_UNCAPPED

    ctypedef enum pw_goal:
        PW_LEAST_TOTAL
        PW_ANY_TREE

    ctypedef int64_t pw_total

    const pw_total PW_NEVER

    ctypedef struct pw_bound:
        pw_total least
        bint exact

    ctypedef struct pw_cache:
        pass

    ctypedef struct pw_search:
        const pw_game *game
        pw_cache *cache
        pw_goal goal
        int cap
        size_t width
        size_t table_bytes
        pw_total penalty
        const pw_families *families

    ctypedef struct pw_options:
        pw_code *guesses
        pw_total *bounds
        size_t count
        pw_total skipped

    pw_cache *pw_cache_new(size_t)
    void pw_cache_free(pw_cache *)
    uint64_t pw_tries(const pw_cache *)
    pw_status pw_search_solve(pw_task *, const pw_search *, pw_position, pw_total, pw_total *)
    pw_status pw_search_has_tree(pw_task *, const pw_search *, pw_position, c_bool *)
    pw_status pw_search_options(pw_task *, const pw_search *, pw_position, pw_total, pw_options *)
    pw_status pw_search_among(
        pw_task *, const pw_search *, pw_position, pw_codes, pw_total, bint, pw_total *)
    pw_status pw_search_distinct(pw_task *, const pw_search *, pw_position, pw_codes *)
    pw_status pw_search_guess(pw_task *, const pw_search *, pw_position, pw_code *)
    pw_status pw_search_tree(pw_task *, const pw_search *, pw_position, pw_tree *)


cdef extern from "exact/certify.h" nogil:
    ctypedef enum pw_piece:
        pass

    ctypedef struct pw_request:
        pw_piece piece
        pw_codes all_guesses
        pw_position position
        const uint32_t *path
        size_t path_length
        pw_codes guesses
        pw_total least
        uint32_t first_line
        int scans
        int (*sink)(void *, const char *, size_t) noexcept nogil
        void *context

    pw_status pw_certify(pw_task *, const pw_search *, const pw_request *)
