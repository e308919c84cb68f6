"""Proofs that no strategy does better: writing them, and a checker that stands alone."""
