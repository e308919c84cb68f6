import Verified.Check.Basics
import Verified.Spec

/-! The upper bound: playing a strategy against every secret, by the specification's rules. -/
namespace Pegwise

abbrev Chooser (game : Game) := List Row → Option {guess // guess ∈ game.guesses}

variable {game : Game}

def Chooser.strategy (choose : Chooser game) : Strategy := fun rows => ((choose rows).map (·.1)).getD []

/-- The guesses that it takes to find a secret, if they are legal, and `fuel` at most. -/
def Chooser.play (choose : Chooser game) (secret : Code) (rows : List Row) :
    (fuel : Nat) → Option {n // game.Finds choose.strategy secret rows n}
  | 0 => none
  | fuel + 1 =>
    match chosen : choose rows with
    | none => none
    | some ⟨guess, listed⟩ =>
      have same : choose.strategy rows = guess := by simp [strategy, chosen]
      if allowed : rows.all (game.allows · guess) then
        have legal : game.Legal rows guess := ⟨listed, by simpa using allowed⟩
        if won : guess = secret then some ⟨1, by simp only [Game.Finds, same]; simpa [won] using legal⟩ else
        (choose.play secret (rows ++ [⟨guess, game.score guess secret⟩]) fuel).map fun ⟨n, finds⟩ =>
          ⟨n + 1, by simpa only [Game.Finds, same, if_neg won] using And.intro legal finds⟩
      else none

def mostGuesses : Nat := 200

def Claim.isReached (claim : Claim) (choose : Chooser claim.game) (value : Nat) :
    Shown (claim.Reaches choose.strategy value) :=
  let played := claim.history.length
  let play secret := choose.play secret claim.history (mostGuesses - played)
  let more secret := ((play secret).map (·.1)).getD 0
  ⟨claim.opener.all (choose.strategy claim.history = ·) &&
      claim.secrets.all (fun secret => (play secret).any fun n => claim.cap.all (played + n.1 ≤ ·)) &&
      value = claim.objective.of (claim.secrets.map (played + more ·)),
    fun h => by
      simp only [Bool.and_eq_true, List.all_eq_true, Option.any_eq_true, Option.all_eq_true,
        decide_eq_true_eq] at h
      refine ⟨h.1.1, more, fun secret member => ?_, h.2⟩
      obtain ⟨n, same, inTime⟩ := h.1.2 secret member
      rw [show more secret = n.1 by simp [more, same]]
      exact ⟨n.2, inTime⟩⟩

end Pegwise
