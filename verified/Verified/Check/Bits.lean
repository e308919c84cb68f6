/-! Sets of guesses as the bits of one number, so that an operation on it serves all of them. -/
namespace Pegwise.Bits

@[specialize] def word (test : Nat → Bool) (first : Nat) : (count : Nat) → Nat
  | 0 => 0
  | count + 1 => 2 * word test (first + 1) count + (test first).toNat

theorem word_bit (test : Nat → Bool) (first count i : Nat) :
    (word test first count).testBit i = (i < count && test (first + i)) := by
  induction count generalizing first i with
  | zero => simp [word]
  | succ count ih =>
    have half : word test first (count + 1) / 2 = word test (first + 1) count := by
      rw [word]; cases test first <;> simp <;> omega
    cases i with
    | zero => cases h : test first <;> simp [word, h] <;> omega
    | succ i => simp [Nat.testBit_succ, half, ih, Nat.add_assoc, Nat.add_comm 1]

/-- The set of those that pass a test. It is built from numbers that fit a machine word. -/
@[specialize] def ofTest (test : Nat → Bool) (first : Nat) : (words : Nat) → Nat
  | 0 => 0
  | words + 1 => ofTest test (first + 60) words <<< 60 ||| word test first 60

theorem ofTest_bit (test : Nat → Bool) (first words i : Nat) :
    (ofTest test first words).testBit i = (i < 60 * words && test (first + i)) := by
  induction words generalizing first i with
  | zero => simp [ofTest]
  | succ words ih =>
    simp only [ofTest, Nat.testBit_or, Nat.testBit_shiftLeft, ih, word_bit]
    by_cases h : i < 60
    · grind
    · rw [show first + 60 + (i - 60) = first + i by omega]; grind

/-- Puts the members below `n` before `found`. -/
def members (n set : Nat) (found : List (Fin n)) : List (Fin n) :=
  if set = 0 then found else
  let top := set.log2
  members n (set - 1 <<< top) (if h : top < n then ⟨top, h⟩ :: found else found)
termination_by set
decreasing_by have := Nat.two_pow_pos set.log2; simp only [Nat.one_shiftLeft]; omega

theorem mem_members {n set : Nat} {found : List (Fin n)} {i : Fin n}
    (h : set.testBit i ∨ i ∈ found) : i ∈ members n set found := by
  fun_induction members n set found with
  | case1 found => simpa using h
  | case2 set found some top ih =>
    refine ih (h.elim (fun bit => ?_) (fun _ => .inr (by grind)))
    obtain below | same := Nat.lt_or_eq_of_le ((Nat.le_log2 some).2 (Nat.ge_two_pow_of_testBit bit))
    · rw [← Nat.add_sub_cancel' (Nat.log2_self_le some), Nat.testBit_two_pow_add_gt below] at bit
      exact .inl (Nat.one_shiftLeft _ ▸ bit)
    · exact .inr (by simp [top, ← same])

/-- A counter for each guess: the sets of those whose count has each binary digit, lowest first. -/
abbrev Counters := List Nat

def count (i : Nat) : Counters → Nat
  | [] => 0
  | digit :: higher => (digit.testBit i).toNat + 2 * count i higher

def increment (set : Nat) : Counters → Counters
  | [] => if set = 0 then [] else [set]
  | digit :: higher => (digit ^^^ set) :: increment (digit &&& set) higher

theorem count_increment (i set : Nat) (counters : Counters) :
    count i (increment set counters) = count i counters + (set.testBit i).toNat := by
  induction counters generalizing set with
  | nil => by_cases h : set = 0 <;> simp [increment, count, h]
  | cons digit higher ih =>
    simp only [increment, count, ih, Nat.testBit_xor, Nat.testBit_and]
    cases digit.testBit i <;> cases set.testBit i <;> simp <;> omega

/-- The members of a set that have this count. -/
def having (value set : Nat) : Counters → Nat
  | [] => if value = 0 then set else 0
  | digit :: higher =>
    having (value / 2) (if value % 2 = 1 then set &&& digit else set ^^^ (set &&& digit)) higher

theorem having_count {i set : Nat} (counters : Counters) (member : set.testBit i) :
    (having (count i counters) set counters).testBit i := by
  induction counters generalizing set with
  | nil => simpa [having, count]
  | cons digit higher ih =>
    have half : count i (digit :: higher) / 2 = count i higher := by
      rw [count]; cases digit.testBit i <;> simp <;> omega
    rw [having, half]
    apply ih
    cases h : digit.testBit i <;> simp [count, h, member]

end Pegwise.Bits
