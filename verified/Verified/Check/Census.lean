import Verified.Theory.Sums

/-! Counting items by a small key, with all the counts in one machine word. -/
namespace Pegwise

/-- Adds one for each item, in the `width` bits that its key names. -/
@[specialize] def census {α : Type} (key : α → UInt8) (width : UInt64) : List α → UInt64 → UInt64
  | [], counts => counts
  | item :: rest, counts => census key width rest (counts + 1 <<< ((key item).toUInt64 * width))

/-- The count of one key. -/
@[inline] def counted (counts width : UInt64) (key : Nat) : Nat :=
  ((counts >>> (key.toUInt64 * width)) &&& (1 <<< width - 1)).toNat

/-- Keys up to `most` have room in a word, and no count of these items overflows. -/
structure HasRoom {α : Type} (key : α → UInt8) (width : UInt64) (most : Nat) (items : List α) : Prop where
  keys : ∀ item ∈ items, (key item).toNat ≤ most
  word : (most + 1) * width.toNat < 64
  few : items.length < 2 ^ width.toNat

theorem digits_of_sum {base : Nat} (exponents : List Nat) (few : exponents.length < base) (place : Nat) :
    (exponents.map (base ^ ·)).sum / base ^ place % base = exponents.count place := by
  have positive : 0 < base := by omega
  have ⟨low, high, split, small⟩ : ∃ low high,
      (exponents.map (base ^ ·)).sum = low + base ^ place * (exponents.count place + base * high) ∧
        base * low ≤ exponents.length * base ^ place := by
    clear few
    induction exponents with
    | nil => exact ⟨0, 0, by simp⟩
    | cons exponent rest ih =>
      obtain ⟨low, high, split, small⟩ := ih
      have looser := Nat.le_trans small (Nat.mul_le_mul_right _ (Nat.le_succ _))
      obtain less | rfl | more := Nat.lt_trichotomy exponent place
      · have : base ^ (exponent + 1) ≤ base ^ place := Nat.pow_le_pow_right positive less
        exact ⟨low + base ^ exponent, high, by grind, by
          rw [Nat.mul_add, List.length_cons, Nat.succ_mul, ← Nat.pow_succ']; exact Nat.add_le_add small this⟩
      · exact ⟨low, high, by grind, looser⟩
      · obtain ⟨gap, rfl⟩ := Nat.exists_eq_add_of_lt more
        exact ⟨low, high + base ^ gap, by grind, looser⟩
  have : low < base ^ place := Nat.lt_of_mul_lt_mul_left (a := base) <|
    Nat.lt_of_le_of_lt small (Nat.mul_lt_mul_of_pos_right few (Nat.pow_pos positive))
  rw [split, Nat.add_mul_div_left _ _ (Nat.pow_pos positive), Nat.div_eq_of_lt this, Nat.zero_add,
    Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt (Nat.lt_of_le_of_lt List.count_le_length few)]

theorem counted_census {α : Type} {key : α → UInt8} {width most items} (room : HasRoom key width most items)
    {wanted : Nat} (inside : wanted ≤ most) :
    counted (census key width items 0) width wanted = items.countP ((key ·|>.toNat) · = wanted) := by
  have fits {k} (h : k ≤ most) : k * width.toNat + width.toNat < 64 :=
    Nat.lt_of_le_of_lt (Nat.succ_mul .. ▸ Nat.mul_le_mul_right _ (Nat.succ_le_succ h)) room.word
  have shift {k} (h : k ≤ most) : k * width.toNat % 2 ^ 64 % 64 = k * width.toNat := by have := fits h; omega
  have sum (some : List α) (small : ∀ item ∈ some, (key item).toNat ≤ most) (counts) :
      (census key width some counts).toNat =
        (counts.toNat + ((some.map (key · |>.toNat)).map ((2 ^ width.toNat) ^ ·)).sum) % 2 ^ 64 := by
    induction some generalizing counts with
    | nil => simp [census]
    | cons item rest ih =>
      rw [List.forall_mem_cons] at small
      simp only [census, ih small.2, UInt64.toNat_add, UInt64.toNat_shiftLeft, UInt64.toNat_mul,
        UInt8.toNat_toUInt64, shift small.1, UInt64.toNat_one, Nat.one_shiftLeft, List.map_cons, List.sum_cons,
        ← Nat.pow_mul']
      omega
  have := fits inside
  have mask : (1 <<< width - 1 : UInt64).toNat = 2 ^ width.toNat - 1 := by
    have : 2 ^ width.toNat < 2 ^ 64 := Nat.pow_lt_pow_right (by omega) (by omega)
    have := Nat.two_pow_pos width.toNat
    simp only [UInt64.toNat_sub, UInt64.toNat_shiftLeft, UInt64.toNat_one, Nat.one_shiftLeft,
      Nat.mod_eq_of_lt (show width.toNat < 64 by omega)]
    omega
  have digit := digits_of_sum (items.map (key · |>.toNat)) (by simpa using room.few) wanted
  rw [List.count, List.countP_map, ← Nat.pow_mul', ← Nat.shiftRight_eq_div_pow] at digit
  refine Eq.trans (Nat.eq_of_testBit_eq fun bit => ?_) digit
  simp only [counted, UInt64.toNat_and, mask, UInt64.toNat_shiftRight, sum _ room.keys, UInt64.toNat_mul,
    Nat.toUInt64, UInt64.toNat_ofNat', Nat.mod_mul_mod, shift inside, Nat.and_two_pow_sub_one_eq_mod,
    Nat.testBit_mod_two_pow, Nat.testBit_shiftRight, UInt64.toNat_zero, Nat.zero_add]
  grind

end Pegwise
