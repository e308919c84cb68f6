"""`auto`'s first two moves in the classic game, stored for a quick start.

scripts/make_book.py writes this file, and a test runs it again. Codes are packed, colors from 0.
"""

OPENER = 0x0012

SECOND_GUESSES = {
    0: 0x3345,  # 0b0w
    1: 0x1334,  # 0b1w
    2: 0x0334,  # 1b0w
    3: 0x1323,  # 0b2w
    4: 0x0304,  # 1b1w
    5: 0x0134,  # 2b0w
    6: 0x1234,  # 0b3w
    7: 0x0304,  # 1b2w
    8: 0x0134,  # 2b1w
    9: 0x0134,  # 3b0w
    10: 0x1200,  # 0b4w
    11: 0x0120,  # 1b3w
    12: 0x0102,  # 2b2w
}
