import Verified.Theory.Table

/-! What the sizes of its parts alone show of a guess: facts 1, 2 and 6. -/
namespace Pegwise

/-- The bound of what cannot be done at all. Any number would be sound. -/
@[noinline] def endless : Nat := 2 ^ 44

/-- A bound for `secrets` that are spread over `sets` sets, if no guess has over `fan` losing parts.
Each set has one winner at most on each turn. -/
def sizeBound (fan : Nat) : (left sets secrets : Nat) → Nat
  | _, _, 0 => 0
  | 0, _, _ => endless
  | left + 1, sets, secrets => secrets + sizeBound fan left (sets * fan) (secrets - sets)

/-- A price for spreading secrets over a number of sets, which is never more than the prices of the
sets on their own. -/
structure Price where
  of : (sets secrets : Nat) → Nat
  zero : ∀ sets, of sets 0 = 0
  mono : ∀ {k k' m m'}, k' ≤ k → m ≤ m' → of k m ≤ of k' m'
  merge : ∀ k k' m m', of (k + k') (m + m') ≤ of k m + of k' m'

@[simp] theorem sizeBound_none {fan left sets : Nat} : sizeBound fan left sets 0 = 0 := by
  simp [sizeBound]

theorem sizeBound_zero {fan sets m : Nat} : sizeBound fan 0 sets m = if m = 0 then 0 else endless := by
  cases m <;> simp [sizeBound]

theorem sizeBound_succ {fan left sets m : Nat} :
    sizeBound fan (left + 1) sets m = m + sizeBound fan left (sets * fan) (m - sets) := by
  cases m <;> simp [sizeBound]

/-- The price of what is left once each set has had a winner, and is split into `fan`. -/
def Price.later (p : Price) (fan : Nat) : Price where
  of sets secrets := p.of (sets * fan) (secrets - sets)
  zero _ := by simp [p.zero]
  mono fewer _ := p.mono (Nat.mul_le_mul_right _ fewer) (by omega)
  merge _ _ _ _ := Nat.le_trans (p.mono (Nat.le_of_eq (Nat.add_mul ..).symm) (by omega)) (p.merge ..)

theorem sizeBound_mono {fan left k k' m m' : Nat} (fewer : k' ≤ k) (more : m ≤ m') :
    sizeBound fan left k m ≤ sizeBound fan left k' m' := by
  induction left generalizing k k' m m' with
  | zero => simp only [sizeBound_zero]; grind
  | succ left ih =>
    simp only [sizeBound_succ]
    exact Nat.add_le_add more (ih (Nat.mul_le_mul_right _ fewer) (by omega))

def Price.bySize (fan left : Nat) : Price where
  of := sizeBound fan left
  zero _ := sizeBound_none
  mono := sizeBound_mono
  merge k k' m m' := by
    induction left generalizing k k' m m' with
    | zero => simp only [sizeBound_zero]; grind
    | succ left ih =>
      simp only [sizeBound_succ, Nat.add_mul]
      have := ih (k * fan) (k' * fan) (m - k) (m' - k')
      have := sizeBound_mono (fan := fan) (left := left) (Nat.le_refl (k * fan + k' * fan))
        (show m + m' - (k + k') ≤ m - k + (m' - k') by omega)
      omega

/-- One for each secret that is not the first of its set. -/
def Price.byRepeats : Price where
  of sets secrets := secrets - sets
  zero := by simp
  mono := by omega
  merge := by omega

theorem Price.merge_all (p : Price) {n : Nat} (sets secrets : Fin n → Nat) :
    p.of (sumOver sets) (sumOver secrets) ≤ sumOver fun i => p.of (sets i) (secrets i) := by
  induction n with
  | zero => simp [p.zero]
  | succ n ih =>
    simp only [sumOver_succ]
    exact Nat.le_trans (p.merge ..) (Nat.add_le_add_left (ih ..) _)

/-- Fact 6: the number of sets that are not empty bounds the sum of their prices. -/
theorem Price.even (p : Price) {n sets : Nat} (sizes : Fin n → Nat)
    (few : sumOver (fun i => min 1 (sizes i)) ≤ sets) :
    p.of sets (sumOver sizes) ≤ sumOver fun i => p.of 1 (sizes i) := by
  refine Nat.le_trans (p.mono few (Nat.le_refl _)) (Nat.le_trans (p.merge_all ..) (sumOver_le fun i => ?_))
  cases sizes i <;> simp [p.zero]

namespace Table
variable (t : Table)

/-- The number of a guess's losing parts. -/
def parts (secrets : List t.Code) (guess : t.Code) : Nat :=
  sumOver fun kind => min 1 (t.part secrets guess kind).length

/-- The sum of the prices of a guess's losing parts. -/
def price (p : Price) (secrets : List t.Code) (guess : t.Code) : Nat :=
  sumOver fun kind => p.of 1 (t.part secrets guess kind).length

/-- The secrets are distinct, and no legal guess has more than `fan` losing parts. -/
structure Fan (secrets : List t.Code) (legal : t.Code → Prop) (fan : Nat) : Prop where
  distinct : secrets.Nodup
  most : ∀ guess, legal guess → t.parts secrets guess ≤ fan

variable {t} {fan left total : Nat} {S S' : List t.Code} {L L' : t.Code → Prop} {guess : t.Code}

/-- Fact 2. -/
theorem Fan.mono (h : t.Fan S L fan) (fewer : S'.Sublist S) (stricter : ∀ x, L' x → L x) :
    t.Fan S' L' fan where
  distinct := h.distinct.sublist fewer
  most guess legal := by
    refine Nat.le_trans (sumOver_le fun kind => ?_) (h.most guess (stricter _ legal))
    have : (t.part S' guess kind).length ≤ (t.part S guess kind).length :=
      ((fewer.filter _).filter _).length_le
    omega

theorem parts_add_repeats :
    t.parts S guess + t.price .byRepeats S guess = (S.filter (· ≠ guess)).length := by
  rw [← sum_parts, parts, price, ← sumOver_add]
  congr; funext kind
  simp only [Price.byRepeats]; omega

theorem Fan.of_length (distinct : S.Nodup) : t.Fan S L S.length :=
  ⟨distinct, fun guess _ => by
    have := parts_add_repeats (S := S) (guess := guess)
    have := length_without (guess := guess) distinct
    omega⟩

/-- Fact 1. -/
theorem Solvable.size (h : t.Solvable left S L total) (wide : t.Fan S L fan) :
    sizeBound fan left 1 S.length ≤ total := by
  induction left generalizing S L total with
  | zero => simp [show S = [] from h]
  | succ left ih =>
    obtain rfl | ⟨guess, legal, totals, sum, parts⟩ := h
    · simp
    have each := sumOver_le fun kind => ih (parts kind) (wide.mono (part_sublist kind) fun _ => And.left)
    have even := (Price.bySize fan left).even _ (wide.most guess legal)
    have := length_without (guess := guess) wide.distinct
    have := sizeBound_mono (fan := fan) (left := left) (Nat.le_refl fan)
      (show S.length - 1 ≤ (S.filter (· ≠ guess)).length by grind)
    simp only [Price.bySize, sum_parts] at even
    simp only [sizeBound_succ, Nat.one_mul]
    omega

/-- What a part needs beyond one guess for each secret, if the position has `left` guesses. -/
def surcharge (fan left : Nat) : Price := (Price.bySize fan (left - 2)).later fan

/-- A guess costs one for each secret, another for each that it does not find, and its price. -/
theorem Opens.price (h : t.Opens (left - 1) S L guess total) (wide : t.Fan S L fan) :
    2 * S.length + t.price (surcharge fan left) S guess ≤ total + if guess ∈ S then 1 else 0 := by
  obtain ⟨totals, sum, parts⟩ := h
  have each := sumOver_le fun kind =>
    ((parts kind).mono (left' := left - 2 + 1) (by omega) (fun _ => id) (Nat.le_refl _)).size
      (wide.mono (part_sublist kind) fun _ => And.left)
  simp only [sizeBound_succ, sumOver_add, sum_parts] at each
  have := length_without (guess := guess) wide.distinct
  simp only [Table.price, surcharge, Price.later, Price.bySize]
  omega

end Table
end Pegwise
