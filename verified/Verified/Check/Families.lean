import Verified.Check.Tally

/-! The family bound. Nothing here knows of pegs: the families are a hint, which is tested on every
pair of guess and secret. -/
namespace Pegwise.Table

/-- Feedbacks fall into classes, and the guesses of a family give each secret the same class. -/
structure Families (t : Table) where
  count : Nat
  classes : Nat
  [some_class : NeZero classes]
  classOf : t.Kind → Fin classes
  members : Vector (List t.Code) count
  columns : Vector ByteArray t.codes
  same : ∀ guess, ∃ family : Fin count, guess ∈ members[family] ∧
    ∀ secret, entry count classes columns[secret] family = classOf (t.score guess secret)

attribute [instance] Families.some_class

variable {t : Table}

def Families.tested (t : Table) (familyOf : t.Code → Nat) (classOf : t.Kind → Nat) :
    Option t.Families :=
  let count := (List.finRange t.codes).foldl (max · <| familyOf ·) 0 + 1
  let classes := (List.finRange t.kinds).foldl (max · <| classOf ·) 0 + 1
  let familyOf := Vector.ofFn fun guess => Fin.ofNat count (familyOf guess)
  let classOf := Vector.ofFn fun kind => Fin.ofNat classes (classOf kind)
  let members := buckets (familyOf[·]) (List.finRange t.codes)
  let columns := inParallel fun secret => pack <| members.toArray.map fun
    | guess :: _ => classOf[t.score guess secret]
    | [] => 0
  if h : everyInParallel fun secret => every fun guess : t.Code =>
      entry count classes columns[secret] familyOf[guess] = classOf[t.score guess secret] then
    some ⟨count, classes, (classOf[·]), members, columns, fun guess => ⟨familyOf[guess],
      by rw [buckets_get]; simp,
      fun secret => of_decide_eq_true (every_iff.1 (everyInParallel_iff.1 h secret) guess)⟩⟩
  else none

/-- The number of feedbacks in a class. -/
def Families.width (f : t.Families) (c : Fin f.classes) : Nat :=
  sumOver fun kind => if f.classOf kind = c then 1 else 0

/-- Fact 6, for each class. -/
theorem Families.floor_le (f : t.Families) (p : Price) (S : List t.Code) (guess : t.Code)
    (outside : guess ∉ S) :
    sumOver (fun c => p.of (f.width c) (S.countP fun s => f.classOf (t.score guess s) = c))
      ≤ t.price p S guess := by
  have others : S.filter (· ≠ guess) = S := List.filter_eq_self.2 (by grind)
  have counts c : (S.countP fun s => f.classOf (t.score guess s) = c) =
      sumOver fun kind => if f.classOf kind = c then (t.part S guess kind).length else 0 := by
    rw [List.countP_eq_length_filter, ← sumOver_countP (t.score guess)]
    congr; funext kind
    rw [part, others, ← List.countP_eq_length_filter, List.countP_filter]
    split
    · congr; grind
    · grind [List.countP_eq_zero]
  simp only [counts, width]
  refine Nat.le_trans (sumOver_le fun c => p.merge_all ..) ?_
  rw [sumOver_comm]
  refine sumOver_le fun kind => ?_
  rw [← sumOver_single (f.classOf kind) (p.of 1 _)]
  exact sumOver_le fun c => by split <;> simp [p.zero]

def Families.sieve (f : t.Families) : t.Sieve :=
  let widths := Vector.ofFn f.width
  let steps (p : Price) (most : Nat) : Steps fun c => p.of (f.width c) :=
    ⟨widths.map (p.steps · most), fun c count => by simpa [widths] using p.steps_sound _ most count⟩
  let families := List.finRange f.count
  { groups p secrets limit :=
      let steps := steps p secrets.length
      let under := families.filterMap fun family : Fin f.count =>
        let floor := climb f.count f.columns steps.of family t.codes limit secrets (.replicate _ 0) 0
        if floor < limit then some (Group.mk floor (.pure f.members[family])) else none
      under.mergeSort (·.floor ≤ ·.floor)
    covers p secrets limit guess outside cheap := by
      obtain ⟨family, member, same⟩ := f.same guess
      have floor := climb_le f.count f.columns (steps p secrets.length) family t.codes limit secrets
        (.replicate _ 0) 0 (Nat.zero_le _)
      rw [List.filter_eq_self.2 (by grind)] at floor
      simp only [same] at floor
      have floor := Nat.le_trans floor (by simpa using f.floor_le p secrets guess outside)
      exact ⟨⟨_, .pure f.members[family]⟩, List.mem_mergeSort.2 (List.mem_filterMap.2
        ⟨family, List.mem_finRange _, if_pos (Nat.lt_of_le_of_lt floor cheap)⟩), member, floor⟩ }

end Pegwise.Table
