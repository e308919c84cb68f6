import Verified.Theory.Sums

/-! The two ways in which the numbers of a game's feedbacks are kept. -/
namespace Pegwise

@[inline] def clamp (kinds : Nat) [NeZero kinds] (value : Nat) : Fin kinds :=
  if h : value < kinds then ⟨value, h⟩ else ⟨0, Nat.pos_of_neZero kinds⟩

/-- A column has the low byte of each of `size` numbers, and then, if any has one, the high byte. -/
@[inline] def entry (size kinds : Nat) [NeZero kinds] (column : ByteArray) (i : Nat) : Fin kinds :=
  clamp kinds ((column.get! i).toNat + 256 * (column.get! (size + i)).toNat)

/-- For pegs, a family is the codes that hold the same colors. -/
structure Keys (codes : Nat) where
  packed : Vector Nat codes
  family : Vector Nat codes
  /-- Where a code's family starts in `shared`. -/
  row : Vector Nat codes
  /-- For each pair of families, the black and the white keys together. -/
  shared : ByteArray
  /-- For each exclusive or of two packed codes, the black keys. -/
  blacks : ByteArray

variable {codes : Nat}

@[inline] def Keys.both (k : Keys codes) (guess secret : Fin codes) : UInt8 :=
  k.shared.get! (k.row[guess] + k.family[secret])

@[inline] def Keys.black (k : Keys codes) (guess secret : Fin codes) : UInt8 :=
  k.blacks.get! (k.packed[guess] ^^^ k.packed[secret])

@[inline] def quickTriangle (rows : UInt8) : Nat := (rows.toUInt32 * (rows.toUInt32 + 1) / 2).toNat

theorem quickTriangle_eq (rows : UInt8) : quickTriangle rows = triangle rows.toNat := by
  have small := rows.toNat_lt
  have : rows.toNat * (rows.toNat + 1) ≤ 256 * 256 := Nat.mul_le_mul (by omega) (by omega)
  have closed (n : Nat) : triangle n = n * (n + 1) / 2 := by induction n <;> grind [triangle]
  simp [quickTriangle, closed, Nat.mod_eq_of_lt (show rows.toNat * (rows.toNat + 1) < 4294967296 by omega)]

inductive Scores (codes : Nat)
  /-- For each code as the secret, the feedback of every guess. -/
  | columns (columns : Vector ByteArray codes)
  /-- Keys are numbered by how many they are, and then by the blacks. -/
  | keys (keys : Keys codes)

@[inline] def Scores.get {kinds : Nat} [NeZero kinds] (scores : Scores codes) (guess secret : Fin codes) : Fin kinds :=
  match scores with
  | .columns all => entry codes kinds all[secret] guess
  | .keys k =>
    clamp kinds (quickTriangle (k.both guess secret) + (k.black guess secret).toNat)

end Pegwise
