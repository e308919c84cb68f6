import Verified.Check.Basics
import Verified.Theory.Sizes

/-! The checker's inner loop: pricing one guess by counting the secrets of each feedback. -/
namespace Pegwise

/-- For each kind and count, a part of what one more secret adds to `cost`. -/
structure Steps {kinds : Nat} (cost : Fin kinds → Nat → Nat) where
  of : Vector (Array Nat) kinds
  sound : ∀ kind count, cost kind count + of[kind].getD count 0 ≤ cost kind (count + 1)

def Price.steps (p : Price) (sets most : Nat) : Array Nat :=
  .ofFn fun count : Fin most => p.of sets (count + 1) - p.of sets count

theorem Price.steps_sound (p : Price) (sets most count : Nat) :
    p.of sets count + (p.steps sets most).getD count 0 ≤ p.of sets (count + 1) := by
  have := p.mono (Nat.le_refl sets) (Nat.le_succ count)
  by_cases h : count < most <;> simp_all [steps]

variable {codes kinds : Nat} [NeZero kinds] (size : Nat) (columns : Vector ByteArray codes)

/-- Adds up the steps that the secrets other than `skip` take in one lane, until `limit`. -/
def climb (steps : Vector (Array Nat) kinds) (lane skip limit : Nat) :
    List (Fin codes) → (counts : Vector Nat kinds) → (sum : Nat) → Nat
  | [], _, sum => sum
  | secret :: rest, counts, sum =>
    if secret.val = skip then climb steps lane skip limit rest counts sum else
    let kind := entry size kinds columns[secret] lane
    let count := counts[kind]
    let sum := sum + steps[kind].getD count 0
    if limit ≤ sum then sum else climb steps lane skip limit rest (counts.set kind (count + 1)) sum

theorem climb_le {cost : Fin kinds → Nat → Nat} (steps : Steps cost) (lane skip limit : Nat)
    (secrets : List (Fin codes)) (counts : Vector Nat kinds) (sum : Nat)
    (h : sum ≤ sumOver fun kind => cost kind counts[kind]) :
    climb size columns steps.of lane skip limit secrets counts sum ≤ sumOver fun kind =>
      cost kind (counts[kind] +
        (secrets.filter (·.val ≠ skip)).countP (entry size kinds columns[·] lane = kind)) := by
  have mono kind count more : cost kind count ≤ cost kind (count + more) := by
    induction more with
    | zero => simp
    | succ more ih => have := steps.sound kind (count + more); grind
  induction secrets generalizing counts sum with
  | nil => simpa [climb] using h
  | cons secret rest ih =>
    rw [climb]
    split
    · simpa [*] using ih counts sum h
    rename_i counted
    extract_lets kind count sum'
    have step : sum' ≤ sumOver fun i => cost i (counts.set kind (count + 1))[i] := by
      refine Nat.le_trans (Nat.add_le_add_right h _) (sumOver_raise kind _ fun i => ?_)
      have := steps.sound kind count
      by_cases same : kind = i <;> simp_all [count, Fin.val_inj]
    have shift (i : Fin kinds) : counts[i] +
        ((secret :: rest).filter (·.val ≠ skip)).countP (entry size kinds columns[·] lane = i) =
        (counts.set kind (count + 1))[i] +
          (rest.filter (·.val ≠ skip)).countP (entry size kinds columns[·] lane = i) := by
      rw [List.filter_cons_of_pos (by simpa using counted), List.countP_cons]
      simp only [Fin.getElem_fin, Vector.getElem_set, Fin.val_inj]
      grind
    simp only [shift]
    split
    · exact Nat.le_trans step (sumOver_le fun _ => mono ..)
    · exact ih _ _ step

namespace Table
variable (t : Table)

abbrev PartSteps (p : Price) := Steps fun _ : t.Kind => p.of 1

def partSteps (p : Price) (most : Nat) : t.PartSteps p :=
  ⟨.replicate _ (p.steps 1 most), fun _ count => by simpa using p.steps_sound 1 most count⟩

/-- A guess's price, or less if that is `limit` or more. -/
@[inline] def tally {p : Price} (steps : t.PartSteps p) (secrets : List t.Code) (guess : t.Code)
    (limit : Nat) : Nat :=
  climb t.codes t.columns steps.of guess guess limit secrets (.replicate _ 0) 0

theorem tally_le {p : Price} (steps : t.PartSteps p) (secrets guess limit) :
    t.tally steps secrets guess limit ≤ t.price p secrets guess := by
  refine Nat.le_trans (climb_le _ _ steps _ _ _ _ _ _ (Nat.zero_le _)) (Nat.le_of_eq ?_)
  simp [price, part, score, List.countP_eq_length_filter, Fin.val_inj]
  rfl

/-- Guesses that have a price of `floor` at least. They are listed only if that is needed. -/
structure Group where
  floor : Nat
  guesses : Thunk (List t.Code)

/-- A quick way to pass over most of the guesses that cannot win, and whose price is too high. -/
structure Sieve where
  groups : (p : Price) → (secrets : List t.Code) → (limit : Nat) → List t.Group
  covers : ∀ p secrets limit guess, guess ∉ secrets → t.price p secrets guess < limit →
    ∃ group ∈ groups p secrets limit, guess ∈ group.guesses.get ∧ group.floor ≤ t.price p secrets guess

def Sieve.none : t.Sieve :=
  let all := List.finRange t.codes
  ⟨fun _ _ _ => [⟨0, .pure all⟩], by simp [all, Thunk.pure, Thunk.get]⟩

end Table
end Pegwise
