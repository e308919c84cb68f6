"""The evaluator's methods for several boards, which are searched together."""
