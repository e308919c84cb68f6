import Verified.Check.Bits
import Verified.Check.Tally

/-! Counting the parts of all guesses at once, from the sets of guesses that confuse two secrets. -/
namespace Pegwise.Table
variable {t : Table}

/-- A function that keeps its values for some codes, once they have been needed. -/
structure Lazy (t : Table) (β : t.Code → Type) where
  make : (code : t.Code) → β code
  slots : Vector Nat t.codes
  kept : Array ((code : t.Code) × Thunk (β code))

def Lazy.new {β} (slots : Vector Nat t.codes) (codes : Array t.Code) (make : (code : t.Code) → β code) :
    t.Lazy β :=
  ⟨make, slots, codes.map fun code => ⟨code, .mk fun _ => make code⟩⟩

@[inline] def Lazy.get {β} (lazy : t.Lazy β) (code : t.Code) : β code :=
  match lazy.kept[lazy.slots[code]]? with
  | some ⟨owner, value⟩ => if h : owner = code then h ▸ value.get else lazy.make code
  | none => lazy.make code

/-- For each binary digit of a feedback's number, the guesses that have it with this secret. -/
abbrev Digits (t : Table) (secret : t.Code) := {sets : Vector Nat (t.kinds.log2 + 1) //
  ∀ (digit : Fin (t.kinds.log2 + 1)) (guess : t.Code), sets[digit].testBit guess = (t.score guess secret).val.testBit digit}

def digits (secret : t.Code) : t.Digits secret :=
  ⟨.ofFn fun digit =>
    let bit := 1 <<< digit.val
    Bits.ofTest (fun guess => (t.score (have : NeZero t.codes := ⟨Nat.ne_of_gt secret.pos⟩; clamp _ guess) secret).val &&& bit != 0) 0
      (t.codes / 60 + 1),
  fun digit guess => by
    have : guess.val < 60 * (t.codes / 60 + 1) := by omega
    simp only [Fin.getElem_fin, Vector.getElem_ofFn, Bits.ofTest_bit, Nat.zero_add, clamp, dif_pos guess.2, this]
    generalize (t.score guess secret).val = value
    have bits i : (value &&& 1 <<< digit.val).testBit i = (value.testBit digit && digit = i) := by
      grind [Nat.one_shiftLeft]
    cases h : value.testBit digit
    · simpa using Nat.eq_of_testBit_eq (by simp only [bits, h]; simp)
    · have := bits digit
      grind⟩

/-- Guesses that give two secrets the same feedback. -/
abbrev Confusing (t : Table) (a b : t.Code) :=
  {set : Nat // ∀ guess : t.Code, set.testBit guess → t.score guess a = t.score guess b}

/-- The set has no bits past the last guess, so that `repeating` can tell when it has them all. -/
def confusing {a b : t.Code} (ours : t.Digits a) (theirs : t.Digits b) : t.Confusing a b :=
  let differing := (List.finRange (t.kinds.log2 + 1)).foldr (fun digit set => set ||| ours.1[digit] ^^^ theirs.1[digit]) 0
  ⟨(1 <<< t.codes - 1 ||| differing) ^^^ differing, fun guess bit => by
    have none : ¬ differing.testBit guess := by simpa [Nat.one_shiftLeft] using bit
    have same : ∀ digit ∈ List.finRange (t.kinds.log2 + 1), ours.1[digit].testBit guess = theirs.1[digit].testBit guess := by
      revert none
      unfold differing
      induction List.finRange (t.kinds.log2 + 1) <;> grind
    refine Fin.ext (Nat.eq_of_testBit_eq fun i => ?_)
    by_cases h : i < t.kinds.log2 + 1
    · simpa only [ours.2, theirs.2] using same ⟨i, h⟩ (List.mem_finRange _)
    · have (kind : t.Kind) : kind.val.testBit i = false := Nat.testBit_lt_two_pow <|
        Nat.lt_of_lt_of_le (Nat.lt_trans kind.2 Nat.lt_log2_self) (Nat.pow_le_pow_right (by omega) (by omega))
      simp [this]⟩

abbrev Pairs (t : Table) := t.Lazy fun a => t.Lazy (t.Confusing a)

/-- Keeps the set of each pair of these secrets, if all of them take at most `bytes`. -/
def Pairs.new (secrets : List t.Code) (bytes : Nat) : t.Pairs :=
  let slots := secrets.zipIdx.foldl (fun slots (code, i) => slots.set code i) (.replicate _ t.codes)
  let secrets := secrets.toArray
  let digits := Lazy.new slots secrets digits
  let kept := if secrets.size ^ 2 * t.codes / 16 ≤ bytes then secrets else #[]
  Lazy.new slots secrets fun a => Lazy.new slots kept fun b => confusing (digits.get a) (digits.get b)

/-- Adds the guesses that confuse a secret with one of the others. -/
def Lazy.union {a : t.Code} (row : t.Lazy (t.Confusing a)) : List t.Code → Nat → Nat
  | [], set => set
  | b :: rest, set => row.union rest (set ||| (row.get b).1)

theorem Lazy.union_bit {a guess : t.Code} (row : t.Lazy (t.Confusing a)) (others set)
    (h : (row.union others set).testBit guess) :
    set.testBit guess ∨ ∃ b ∈ others, t.score guess a = t.score guess b := by
  induction others generalizing set with
  | nil => exact .inl h
  | cons b rest ih => have := (row.get b).2 guess; have := ih _ h; grind

/-- For each guess, the number of secrets whose feedback a later one has too. -/
def Pairs.repeats (pairs : t.Pairs) : List t.Code → Bits.Counters
  | [] => []
  | a :: rest => Bits.increment ((pairs.get a).union rest 0) (pairs.repeats rest)

theorem Pairs.parts_le (pairs : t.Pairs) {S : List t.Code} {guess : t.Code} (outside : guess ∉ S) :
    t.parts S guess + Bits.count guess (pairs.repeats S) ≤ S.length := by
  induction S with
  | nil => simp [parts, part, repeats, Bits.count]
  | cons a rest ih =>
    have ih := ih (by grind)
    rw [repeats, Bits.count_increment, List.length_cons]
    generalize h : ((pairs.get a).union rest 0).testBit guess = repeated
    have step : t.parts (a :: rest) guess ≤ t.parts rest guess + (1 - repeated.toNat) := by
      rw [parts, parts, ← sumOver_single (t.score guess a) (1 - repeated.toNat), ← sumOver_add]
      refine sumOver_le fun kind => ?_
      have split : t.part (a :: rest) guess kind =
          (if t.score guess a = kind then [a] else []) ++ t.part rest guess kind := by
        unfold part; grind
      cases repeated with
      | false => grind
      | true =>
        obtain ⟨b, member, same⟩ := ((pairs.get a).union_bit _ _ h).resolve_left (by simp)
        have : b ∈ t.part rest guess (t.score guess a) := by unfold part; grind
        have := List.length_pos_of_mem this
        grind
    have := Bool.toNat_le repeated
    omega

/-- Guesses that have a repeat. The last few secrets mostly show that `all` have one. -/
def Pairs.repeating (pairs : t.Pairs) (all : Nat) : List t.Code → Nat
  | [] => 0
  | a :: rest =>
    let set := pairs.repeating all rest
    if set = all then set else set ||| (pairs.get a).union rest 0

theorem Pairs.repeating_le (pairs : t.Pairs) (all i : Nat) (S : List t.Code) :
    Bits.count i [pairs.repeating all S] ≤ Bits.count i (pairs.repeats S) := by
  induction S with
  | nil => simp [repeating, Bits.count]
  | cons a rest ih =>
    simp only [repeating, repeats, Bits.count_increment, Bits.count] at ih ⊢
    split
    · omega
    · rw [Nat.testBit_or]
      cases h : (pairs.repeating all rest).testBit i <;> simp_all <;> omega

/-- The counts, or just whether they are 0, if that is all that matters. -/
def Pairs.counted (pairs : t.Pairs) (all : Nat) (S : List t.Code) (oneIsEnough : Bool) : Bits.Counters :=
  if oneIsEnough then [pairs.repeating all S] else pairs.repeats S

theorem Pairs.counted_le (pairs : t.Pairs) (all : Nat) {S : List t.Code} {guess : t.Code} (outside : guess ∉ S)
    (oneIsEnough : Bool) : t.parts S guess + Bits.count guess (pairs.counted all S oneIsEnough) ≤ S.length := by
  have := pairs.parts_le outside
  have := pairs.repeating_le all guess S
  unfold counted
  split <;> omega

/-- With more secrets than this, their pairs take longer than a tally of each guess. -/
def fewSecrets : Nat := 200

/-- Fact 6: a group for each number of parts. -/
def Pairs.sieve (pairs : t.Pairs) : t.Sieve :=
  let plain := Sieve.none t
  let all := 1 <<< t.codes - 1
  { groups p secrets limit :=
      let size := secrets.length
      if fewSecrets < size then plain.groups p secrets limit else
      let counters := pairs.counted all secrets (limit ≤ p.of (size - 1) size)
      (List.range (size + 1)).filterMap fun repeats =>
        let floor := p.of (size - repeats) size
        if floor < limit then
          some ⟨floor, fun _ => Bits.members _ (Bits.having repeats all counters) []⟩
        else none
    covers p secrets limit guess outside cheap := by
      dsimp only
      split
      · exact plain.covers p secrets limit guess outside cheap
      have few := pairs.counted_le all outside (limit ≤ p.of (secrets.length - 1) secrets.length)
      have floor := p.even (fun kind => (t.part secrets guess kind).length) (Nat.le_sub_of_add_le few)
      rw [sum_parts, List.filter_eq_self.2 (by grind)] at floor
      exact ⟨_, List.mem_filterMap.2 ⟨_,
          List.mem_range.2 (Nat.lt_succ_of_le (Nat.le_of_add_left_le few)), if_pos (Nat.lt_of_le_of_lt floor cheap)⟩,
        floor, fun _ _ => Bits.mem_members (.inl (Bits.having_count _ (by simp [all, Nat.one_shiftLeft])))⟩ }

end Pegwise.Table
