import Verified.Spec

/-! All that the checker is told besides the claim. None of it is trusted: whatever it holds, the
checker accepts only true claims. -/
namespace Pegwise

/-- A symmetry, as the numbers of generators to apply in turn. -/
abbrev Word := List Nat

inductive Step
  /-- The position after these guesses and feedbacks has a total of `least` at least. -/
  | claim (rows : List (Nat × Nat)) (least : Nat) (symmetries : List Word)
  /-- The same goes for an image of the position of an earlier step, counted from 0. -/
  | image (source : Nat) (symmetry : Word)

structure Hints (game : Game) where
  /-- The pegs and colors of a game whose feedback is keys. It needs no table. -/
  board : Option {_size : Nat × Nat // game.score = keys} := none
  /-- A code's place among the game's guesses. -/
  index : Code → Nat
  feedbacks : Array Feedback
  /-- A feedback's place among `feedbacks`. -/
  number : Feedback → Nat
  /-- Whether to score all codes as secrets, and not just those that fit the history. -/
  scoresAll : Bool := false
  /-- For a code that is not scored: feedback that lets symmetries move it. -/
  filler : (secret : Nat) → Array Nat := fun _ => #[]
  /-- Exchanges of codes that keep all feedback. -/
  generators : List (Nat → Nat) := []
  /-- How many guesses deep a part is scanned, for a bound that needs no claim. -/
  scans : Nat := 0
  /-- The next guess of a strategy that reaches the value. -/
  strategy : List Row → Option Nat := fun _ => none
  steps : Array Step := #[]

/-- Why a proof is not accepted. -/
inductive Fault
  | hints
  | strategy
  | step (number : Nat)
  | conclusion

end Pegwise
