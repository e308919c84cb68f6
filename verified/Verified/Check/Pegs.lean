import Std.Data.HashMap.Basic
import Verified.Check.Families
import Verified.Check.Numbered
import Verified.Theory.Keys

/-! Numbering a board of pegs. Two small tables give each feedback, so none is kept for each pair. -/
namespace Pegwise
open Table

def bytes (size : Nat) (value : Nat → Nat) : ByteArray := ⟨.ofFn fun i : Fin size => (value i).toUInt8⟩

theorem bytes_get {size i : Nat} {value : Nat → Nat} (inside : i < size) (small : value i < 256) :
    ((bytes size value).get! i).toNat = value i := by
  simp [bytes, ByteArray.get!, inside, small]

/-- Codes of one length, with the family of each. -/
structure Layout (codes : Array Code) where
  pegs : Nat
  bits : Nat
  /-- A code of each family. -/
  examples : Array Code
  family : Vector (Fin examples.size) codes.size
  short : pegs ≤ 20
  each : ∀ x : Fin codes.size, codes[x].length = pegs ∧ (∀ color ∈ codes[x], color < 2 ^ bits) ∧
    examples[family[x]].Perm codes[x]

def Layout.new (codes : Array Code) (pegs colors : Nat) : Option (Layout codes) := do
  let bits := (colors - 1).log2 + 1
  let sorted := codes.map (·.mergeSort)
  let examples := (Std.HashMap.unitOfArray sorted).keysArray
  let index := Std.HashMap.ofList (examples.toList.zip (List.finRange examples.size))
  let family : Vector (Fin examples.size) codes.size ← Vector.ofFnM fun x => index[sorted[x.val]!]?
  if h : pegs ≤ 20 ∧ every fun x : Fin codes.size =>
      codes[x].length = pegs ∧ (∀ color ∈ codes[x], color < 2 ^ bits) ∧ examples[family[x]].Perm codes[x] then
    some ⟨pegs, bits, examples, family, h.1, fun x => of_decide_eq_true (every_iff.1 h.2 x)⟩
  else none

namespace Layout
variable {codes : Array Code} (l : Layout codes)

/-- In arrays, as the cells of these lists lie far apart in memory. -/
def members : Vector (Array (Fin codes.size)) l.examples.size :=
  (buckets (fun x : Fin codes.size => l.family[x]) (fun _ => true) (List.finRange _)).map List.toArray

theorem mem_members (x : Fin codes.size) : x ∈ l.members[l.family[x]] := by
  simpa [members] using mem_buckets (fun x : Fin codes.size => l.family[x]) (List.mem_finRange x)

def sharedTable : ByteArray :=
  let count := l.examples.size
  bytes (count * count) fun i => shared l.examples[i / count]! l.examples[i % count]!

theorem sharedTable_get (a b : Fin l.examples.size) (small : shared l.examples[a] l.examples[b] < 256) :
    (l.sharedTable.get! (a * l.examples.size + b)).toNat = shared l.examples[a] l.examples[b] := by
  have value : shared l.examples[(a * l.examples.size + b) / l.examples.size]!
      l.examples[(a * l.examples.size + b) % l.examples.size]! = shared l.examples[a] l.examples[b] := by
    rw [Nat.mul_comm, Nat.mul_add_div a.pos, Nat.mul_add_mod, Nat.div_eq_of_lt b.2, Nat.mod_eq_of_lt b.2]
    simp
  have inside : a * l.examples.size + b < l.examples.size * l.examples.size :=
    Nat.lt_of_lt_of_le (by have := b.2; rw [Nat.succ_mul]; omega) (Nat.mul_le_mul_right _ a.2)
  rw [sharedTable, bytes_get inside (by rwa [value]), value]

def keys : Keys codes.size where
  packed := .ofFn fun x => packed l.bits codes[x]
  family := l.family.map (·.val)
  row := l.family.map (·.val * l.examples.size)
  shared := l.sharedTable
  blacks := bytes (2 ^ (l.bits * l.pegs)) (zeros l.bits l.pegs)

theorem shared_le (guess secret : Fin codes.size) : shared codes[guess] codes[secret] ≤ l.pegs :=
  (l.each secret).1 ▸ Nat.sub_le ..

theorem both_eq (guess secret : Fin codes.size) :
    (l.keys.both guess secret).toNat = shared codes[guess] codes[secret] := by
  have small := Nat.lt_of_le_of_lt (Nat.le_trans (l.shared_le guess secret) l.short) (by decide : 20 < 256)
  rw [← shared_perm (l.each guess).2.2 (l.each secret).2.2] at small ⊢
  simp only [Keys.both, keys, Fin.getElem_fin, Vector.getElem_map]
  exact l.sharedTable_get _ _ small

theorem black_eq (guess secret : Fin codes.size) :
    (l.keys.black guess secret).toNat = blacks codes[guess] codes[secret] := by
  have fits (x : Fin codes.size) : packed l.bits codes[x] < 2 ^ (l.bits * l.pegs) :=
    (l.each x).1 ▸ packed_lt (l.each x).2.1
  have value := zeros_xor ((l.each guess).1.trans (l.each secret).1.symm) (l.each guess).2.1 (l.each secret).2.1
  rw [(l.each guess).1] at value
  have := l.shared_le guess secret
  have := l.short
  have := @blacks_le_shared codes[guess] codes[secret]
  simp only [Keys.black, keys, Fin.getElem_fin, Vector.getElem_ofFn]
  exact (bytes_get (Nat.xor_lt_two_pow (fits guess) (fits secret)) (by omega)).trans value

instance : NeZero (triangle (l.pegs + 1)) := ⟨by simp [triangle]⟩

theorem kind_eq (guess secret : Fin codes.size) :
    (Scores.get (kinds := triangle (l.pegs + 1)) (.keys l.keys) guess secret).val =
      triangle (shared codes[guess] codes[secret]) + blacks codes[guess] codes[secret] := by
  have := l.shared_le guess secret
  have := @blacks_le_shared codes[guess] codes[secret]
  have inside := triangle_add_lt (most := l.pegs) this ‹_›
  simp only [Scores.get, l.both_eq, l.black_eq, quickTriangle_eq, clamp, dif_pos inside]

theorem in_family (guess secret : Fin codes.size) :
    let both := (l.keys.shared.get! (l.family[guess] * l.examples.size + l.keys.family[secret])).toNat
    let black := (l.keys.black guess secret).toNat
    black ≤ both ∧ both ≤ l.pegs ∧
      (Scores.get (kinds := triangle (l.pegs + 1)) (.keys l.keys) guess secret).val = triangle both + black := by
  have both := l.both_eq guess secret
  have row : l.keys.row[guess] = l.family[guess] * l.examples.size := Vector.getElem_map ..
  simp only [Keys.both, row] at both
  simp only [both, l.black_eq]
  exact ⟨blacks_le_shared, l.shared_le guess secret, l.kind_eq guess secret⟩

end Layout

/-- The keys that a number stands for, counting on from `both` keys, all white. -/
def keysOf (both number : Nat) : Feedback :=
  if number ≤ both then .keys number (both - number) else keysOf (both + 1) (number - (both + 1))

theorem keysOf_triangle {both black : Nat} (few : black ≤ both) :
    keysOf 0 (triangle both + black) = .keys black (both - black) := by
  have skip (number) : keysOf 0 (triangle both + number) = keysOf both number := by
    clear few
    induction both generalizing number with
    | zero => simp [triangle]
    | succ both ih => rw [triangle, Nat.add_assoc, ih, keysOf, if_neg (by omega)]; congr 1; omega
  rw [skip, keysOf, if_pos few]

def exchanged (i x : Nat) : Nat := if x = i then i + 1 else if x = i + 1 then i else x

/-- Numbers a game whose feedback is keys. Its generators exchange neighbouring places, and then
neighbouring colors. -/
def Numbered.ofPegs (game : Game) (hints : Hints game) (byKeys : game.score = keys) (pegs colors : Nat) :
    Option (Numbered game) := do
  let codes := game.guesses.toArray
  let l ← Layout.new codes pegs colors
  let keys := l.keys
  let kinds := triangle (l.pegs + 1)
  let feedbacks := Vector.ofFn fun kind : Fin kinds => keysOf 0 kind
  let some ⟨index⟩ := Indexed.test game hints feedbacks | none
  let scores := Scores.keys keys
  have score guess secret : game.score codes[guess] codes[secret] = feedbacks[scores.get (kinds := kinds) guess secret] := by
    simp only [feedbacks, Fin.getElem_fin, Vector.getElem_ofFn]
    exact byKeys ▸ l.kind_eq guess secret ▸ (keysOf_triangle blacks_le_shared).symm
  let numbering := index.numbering scores (fun _ => true) fun guess secret _ => score guess secret
  let t := numbering.table
  let symmetry (move : Code → Code)
      (keeps : ∀ x y : Fin codes.size, Pegwise.keys (move codes[x]) (move codes[y]) = Pegwise.keys codes[x] codes[y]) :
      Option t.Symmetry :=
    let image : Vector (Fin codes.size) codes.size := .ofFn fun x => (t.code? (hints.index (move codes[x]))).getD x
    if moved : every fun x : Fin codes.size => codes[image[x]] = move codes[x] then
      have moved x := of_decide_eq_true (every_iff.1 moved x)
      Symmetry.ofExchange (t := t) image fun (guess secret : Fin codes.size) => index.distinct <|
        (score image[guess] image[secret]).symm.trans <|
          .trans (by rw [moved, moved, byKeys]; exact keeps guess secret) (score guess secret)
    else none
  let ofPlaces ← (List.range (pegs - 1)).mapM fun place => symmetry (swapped place) fun x y =>
    keys_swapped place ((l.each x).1.trans (l.each y).1.symm)
  let ofColors ← (List.range (colors - 1)).mapM fun color => symmetry (·.map (exchanged color)) fun _ _ =>
    keys_recolored (by grind [exchanged])
  let families : t.Families := {
    pegs := l.pegs, count := l.examples.size, members := l.members
    family := keys.family, packed := keys.packed, shared := keys.shared, blacks := keys.blacks, kinds := rfl
    score (guess : Fin codes.size) := ⟨l.family[guess], l.mem_members guess, l.in_family guess⟩ }
  return { numbering with isFaithful _ := ⟨true, id⟩, generators := ofPlaces ++ ofColors, sieve := families.sieve }

end Pegwise
