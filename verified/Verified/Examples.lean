import Verified.Spec

/-! The specification on known scores, and on a game that is small enough to settle by hand. -/
namespace Pegwise

/-- Knuth's example of 1977, in which the secret is 3632. -/
example : [[1, 1, 2, 2], [1, 3, 4, 4], [3, 5, 2, 6], [1, 4, 6, 2], [3, 6, 3, 2]].map (keys · [3, 6, 3, 2])
    = [.keys 1 0, .keys 0 1, .keys 1 2, .keys 1 1, .keys 4 0] := by decide

example : keys [1, 1, 2, 2] [2, 2, 1, 1] = .keys 0 4 := by decide
example : keys [1, 1, 1, 2] [1, 2, 3, 1] = .keys 1 2 := by decide

def word (letters : String) : Code := letters.toList.map Char.toNat

open Tile

example : tiles (word "speed") (word "abide") = .tiles [grey, grey, yellow, grey, yellow] := by decide
example : tiles (word "speed") (word "erase") = .tiles [yellow, grey, yellow, yellow, grey] := by decide
example : tiles (word "geese") (word "those") = .tiles [grey, grey, grey, green, green] := by decide

/-- Hard mode demands both e's and the green s. It lets a grey letter, or a yellow one's place, be
tried again, which strict mode does not. -/
example :
    let row : Row := ⟨word "geese", .tiles [grey, yellow, grey, green, green]⟩
    let allowed mode := ["erase", "geese", "those", "eerie"].map fun guess =>
      (Game.words [] [] mode).allows row (word guess)
    allowed .hard = [true, true, false, false] ∧ allowed .strict = [true, false, false, false] := by
  decide

example : [Repeats.any, .guesses, .none].map (fun repeats =>
    let game := Game.pegs 3 4 repeats .normal
    (game.guesses.length, game.secrets.length)) = [(64, 64), (64, 24), (24, 24)] := by decide

/-- One peg of two colors. -/
def coin (cap value : Option Nat) : Claim := ⟨.pegs 1 2 .any .normal, .total, cap, none, [], value⟩

theorem coin_secrets {cap value} : (coin cap value).secrets = [[0], [1]] := rfl

theorem coin_reaches {value} : (coin (some 2) value).Reaches (fun rows => [rows.length]) 3 := by
  refine ⟨nofun, fun code => code.headD 0 + 1, ?_, rfl⟩
  rw [coin_secrets]
  simp [coin, Game.Finds, Game.Legal, Game.allows, Game.pegs, allCodes]

theorem coin_needs {cap value strategy total} (h : (coin cap value).Reaches strategy total) : 3 ≤ total := by
  obtain ⟨_, more, finds, rfl⟩ := h
  rw [coin_secrets] at finds ⊢
  have zero := (finds [0] (by simp)).1
  have one := (finds [1] (by simp)).1
  simp only [coin, Objective.of, List.map, List.sum_cons, List.sum_nil] at zero one ⊢
  match a : more [0], b : more [1] with
  | 0, _ | _, 0 => simp_all [Game.Finds]
  | 1, 1 => simp_all [Game.Finds]
  | _ + 2, _ + 1 | _ + 1, _ + 2 => omega

/-- `Holds` can be true, and it can be false: of all values, and of none, it holds only for 3. -/
example (value : Option Nat) : (coin (some 2) value).Holds ↔ value = some 3 := by
  cases value with
  | none => exact ⟨fun h => (h _ _ coin_reaches).elim, nofun⟩
  | some best =>
    refine ⟨fun ⟨⟨_, reaches⟩, least⟩ => ?_, ?_⟩
    · exact congrArg some (Nat.le_antisymm (least _ _ coin_reaches) (coin_needs reaches))
    · rintro ⟨⟩
      exact ⟨⟨_, coin_reaches⟩, fun _ _ => coin_needs⟩

end Pegwise
