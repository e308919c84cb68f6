import Verified.Read.Certificate
import Verified.Trusted.Program

/-! This file sees untrusted code, so the audit confirms that `main` is `run` of some checker. -/

def main := Pegwise.Checker.run Pegwise.checker
