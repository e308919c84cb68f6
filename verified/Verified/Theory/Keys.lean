import Verified.Spec

/-! Facts about the keys of pegs. -/
namespace Pegwise
variable {guess guess' secret secret' : Code}

def blacks (guess secret : Code) : Nat := (guess.zip secret).countP fun (ours, theirs) => ours == theirs

/-- The black and the white keys together. -/
def shared (guess secret : Code) : Nat := secret.length - (guess.foldl List.erase secret).length

theorem keys_eq : keys guess secret = .keys (blacks guess secret) (shared guess secret - blacks guess secret) := rfl

theorem blacks_cons {a b : Nat} :
    blacks (a :: guess) (b :: secret) = blacks guess secret + if a = b then 1 else 0 := by
  simp [blacks, List.countP_cons]

theorem count_unpaired (color : Nat) :
    (guess.foldl List.erase secret).count color = secret.count color - guess.count color := by
  induction guess generalizing secret <;> grind

theorem shared_perm (ours : guess.Perm guess') (theirs : secret.Perm secret') :
    shared guess secret = shared guess' secret' := by
  have : (guess.foldl List.erase secret).Perm (guess'.foldl List.erase secret') :=
    List.perm_iff_count.2 fun color => by simp only [count_unpaired, ours.count_eq, theirs.count_eq]
  rw [shared, shared, this.length_eq, theirs.length_eq]

theorem length_le_of_counts {few many : List Nat} (h : ∀ color, few.count color ≤ many.count color) :
    few.length ≤ many.length := by
  induction few generalizing many with
  | nil => simp
  | cons first rest ih =>
    have member : first ∈ many := List.count_pos_iff.1 (by have := h first; grind)
    have := @ih (many.erase first) fun color => by have := h color; grind
    grind

theorem blacks_le_shared : blacks guess secret ≤ shared guess secret := by
  have ⟨matched, length, counts⟩ : ∃ matched : Code, matched.length = blacks guess secret ∧
      ∀ color, matched.count color ≤ min (guess.count color) (secret.count color) := by
    induction guess generalizing secret with
    | nil => exact ⟨[], by simp [blacks]⟩
    | cons a guess ih =>
      obtain _ | ⟨b, secret⟩ := secret
      · exact ⟨[], by simp [blacks]⟩
      obtain ⟨matched, length, counts⟩ := @ih secret
      exact ⟨if a = b then a :: matched else matched, by grind [blacks_cons],
        fun color => by have := counts color; grind⟩
  have := @length_le_of_counts (matched ++ guess.foldl List.erase secret) secret fun color => by
    have := counts color
    rw [List.count_append, count_unpaired]
    omega
  grind [shared]

/-- Fact 5, for colors. -/
theorem keys_recolored {new : Nat → Nat} (distinct : ∀ a b, new a = new b → a = b) :
    keys (guess.map new) (secret.map new) = keys guess secret := by
  have black : blacks (guess.map new) (secret.map new) = blacks guess secret := by
    simp only [blacks, List.zip_map, List.countP_map]
    congr; grind
  have erased (color) (code : Code) : (code.map new).erase (new color) = (code.erase color).map new := by
    induction code <;> grind
  have unpaired : (guess.map new).foldl List.erase (secret.map new) = (guess.foldl List.erase secret).map new := by
    clear black
    induction guess generalizing secret <;> simp_all
  simp only [keys_eq, black, shared, unpaired, List.length_map]

/-- Exchanges the pegs in this place and the next. -/
def swapped : Nat → Code → Code
  | 0, a :: b :: rest => b :: a :: rest
  | place + 1, a :: rest => a :: swapped place rest
  | _, code => code

theorem swapped_perm (place code) : (swapped place code).Perm code := by
  fun_induction swapped place code <;> simp_all [List.Perm.swap]

/-- Fact 5, for places. -/
theorem keys_swapped (place : Nat) (alike : guess.length = secret.length) :
    keys (swapped place guess) (swapped place secret) = keys guess secret := by
  suffices blacks (swapped place guess) (swapped place secret) = blacks guess secret by
    simp only [keys_eq, this, shared_perm (swapped_perm ..) (swapped_perm ..)]
  induction place generalizing guess secret with
  | zero => match guess, secret, alike with
    | [], [], _ | [_], [_], _ => rfl
    | _ :: _ :: _, _ :: _ :: _, _ => simp only [swapped, blacks_cons]; omega
  | succ place ih => match guess, secret, alike with
    | [], [], _ => rfl
    | _ :: _, _ :: _, alike => simp only [swapped, blacks_cons, ih (Nat.succ.inj alike)]

/-- A code as one number, with so many bits for each peg. -/
def packed (bits : Nat) (code : Code) : Nat := code.foldr (fun color rest => color + 2 ^ bits * rest) 0

theorem packed_lt {bits : Nat} {code : Code} (small : ∀ color ∈ code, color < 2 ^ bits) :
    packed bits code < 2 ^ (bits * code.length) := by
  induction code with
  | nil => simp [packed]
  | cons color rest ih =>
    rw [List.forall_mem_cons] at small
    have := Nat.mul_le_mul_left (2 ^ bits) (ih small.2)
    rw [Nat.mul_succ] at this
    rw [List.length_cons, Nat.mul_succ, Nat.pow_add, Nat.mul_comm (2 ^ _)]
    show color + 2 ^ bits * packed bits rest < _
    omega

/-- The pegs of a packed code that are 0. -/
def zeros (bits : Nat) : (pegs number : Nat) → Nat
  | 0, _ => 0
  | pegs + 1, number => zeros bits pegs (number >>> bits) + if number % 2 ^ bits = 0 then 1 else 0

theorem zeros_xor {bits : Nat} (alike : guess.length = secret.length)
    (ours : ∀ color ∈ guess, color < 2 ^ bits) (theirs : ∀ color ∈ secret, color < 2 ^ bits) :
    zeros bits guess.length (packed bits guess ^^^ packed bits secret) = blacks guess secret := by
  induction guess generalizing secret with
  | nil => rfl
  | cons a guess ih =>
    obtain _ | ⟨b, secret⟩ := secret
    · contradiction
    rw [List.forall_mem_cons] at ours theirs
    have first {color code} (small : color < 2 ^ bits) : packed bits (color :: code) % 2 ^ bits = color := by
      simp [packed, Nat.mod_eq_of_lt small]
    have rest {color code} (small : color < 2 ^ bits) : packed bits (color :: code) / 2 ^ bits = packed bits code := by
      simp [packed, Nat.add_mul_div_left _ _ (Nat.two_pow_pos bits), Nat.div_eq_of_lt small]
    have same : a ^^^ b = 0 ↔ a = b :=
      ⟨fun h => by simpa [← Nat.xor_assoc] using (congrArg (a ^^^ ·) h).symm, by simp +contextual⟩
    simp only [List.length_cons, zeros, Nat.shiftRight_eq_div_pow, Nat.xor_div_two_pow, Nat.xor_mod_two_pow,
      first ours.1, first theirs.1, rest ours.1, rest theirs.1, ih (Nat.succ.inj alike) ours.2 theirs.2,
      blacks_cons, same]

end Pegwise
