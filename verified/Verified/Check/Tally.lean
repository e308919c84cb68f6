import Verified.Check.Basics
import Verified.Theory.Sizes

/-! The checker's inner loop: pricing one guess by counting the secrets of each feedback. -/
namespace Pegwise

/-- The prices of up to `most` secrets. -/
def Price.listed (p : Price) (sets most : Nat) : Array Nat := .ofFn fun count : Fin (most + 1) => p.of sets count

theorem Price.listed_le (p : Price) (sets most count : Nat) : (p.listed sets most).getD count 0 ≤ p.of sets count := by
  by_cases h : count < most + 1 <;> simp [listed, h]

/-- For each count, a part of what one more secret adds to the price of a part. -/
abbrev Price.Steps (p : Price) := {steps : Array Nat // ∀ count, p.of 1 count + steps.getD count 0 ≤ p.of 1 (count + 1)}

def Price.steps (p : Price) (most : Nat) : p.Steps :=
  ⟨.ofFn fun count : Fin most => p.of 1 (count + 1) - p.of 1 count, fun count => by
    have := p.mono (Nat.le_refl 1) (Nat.le_succ count)
    by_cases h : count < most <;> simp_all⟩

namespace Table
variable (t : Table) {p : Price}

/-- Adds up the steps that the secrets other than the guess take, until `limit`. -/
def climb (steps : Array Nat) (guess : t.Code) (limit : Nat) :
    List t.Code → (counts : Vector Nat t.kinds) → (sum : Nat) → Nat
  | [], _, sum => sum
  | secret :: rest, counts, sum =>
    if secret = guess then climb steps guess limit rest counts sum else
    let kind := t.score guess secret
    let count := counts[kind]
    let sum := sum + steps.getD count 0
    if limit ≤ sum then sum else climb steps guess limit rest (counts.set kind (count + 1)) sum

theorem climb_le (steps : p.Steps) (guess : t.Code) (limit : Nat) (secrets : List t.Code)
    (counts : Vector Nat t.kinds) (sum : Nat) (h : sum ≤ sumOver fun kind : t.Kind => p.of 1 counts[kind]) :
    t.climb steps guess limit secrets counts sum ≤
      sumOver fun kind : t.Kind => p.of 1 (counts[kind] + (t.part secrets guess kind).length) := by
  induction secrets generalizing counts sum with
  | nil => simpa [climb, part] using h
  | cons secret rest ih =>
    rw [climb]
    split
    · simpa [*, part] using ih counts sum h
    extract_lets kind count sum'
    have step : sum' ≤ sumOver fun i : t.Kind => p.of 1 (counts.set kind (count + 1))[i] := by
      refine Nat.le_trans (Nat.add_le_add_right h _) (sumOver_raise kind _ fun i => ?_)
      have := steps.2 count
      by_cases same : kind = i <;> simp_all [count, Fin.val_inj]
    have shift (i : t.Kind) : counts[i] + (t.part (secret :: rest) guess i).length =
        (counts.set kind (count + 1))[i] + (t.part rest guess i).length := by
      simp only [part, Fin.getElem_fin, Vector.getElem_set, Fin.val_inj]
      grind
    simp only [shift]
    split
    · exact Nat.le_trans step (sumOver_le fun _ => p.mono (Nat.le_refl _) (Nat.le_add_right ..))
    · exact ih _ _ step

/-- A guess's price, or less if that is `limit` or more. -/
@[inline] def tally (steps : p.Steps) (secrets : List t.Code) (guess : t.Code) (limit : Nat) : Nat :=
  t.climb steps guess limit secrets (.replicate _ 0) 0

theorem tally_le (steps : p.Steps) (secrets guess limit) :
    t.tally steps secrets guess limit ≤ t.price p secrets guess := by
  simpa [tally, price] using t.climb_le steps guess limit secrets (.replicate _ 0) 0 (Nat.zero_le _)

/-- Guesses that have a price of `floor` at least. Those under a limit are listed if they are needed. -/
structure Group where
  floor : Nat
  under : (limit : Nat) → List t.Code

def Group.Has {t : Table} (group : t.Group) (guess : t.Code) (price : Nat) : Prop :=
  group.floor ≤ price ∧ ∀ limit, price < limit → guess ∈ group.under limit

/-- A quick way to pass over most of the guesses that cannot win, and whose price is too high. -/
structure Sieve where
  groups : (p : Price) → (secrets : List t.Code) → (limit : Nat) → List t.Group
  covers : ∀ p secrets limit guess, guess ∉ secrets → t.price p secrets guess < limit →
    ∃ group ∈ groups p secrets limit, group.Has guess (t.price p secrets guess)

def Sieve.none : t.Sieve :=
  let all := List.finRange t.codes
  ⟨fun _ _ _ => [⟨0, fun _ => all⟩], by simp [all, Group.Has]⟩

end Table
end Pegwise
