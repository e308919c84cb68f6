import Verified.Theory.Table

/-! Fact 5: a position and its image have the same total. -/
namespace Pegwise.Table

/-- A permutation of the codes that keeps every feedback, and so what each row allows. -/
structure Symmetry (t : Table) where
  image : t.Code → t.Code
  one_to_one : ∀ {x y}, image x = image y → x = y
  onto : ∀ y, ∃ x, image x = y
  score : ∀ guess secret, t.score (image guess) (image secret) = t.score guess secret
  allows : ∀ played kind guess, t.allows (image played) kind (image guess) = t.allows played kind guess

variable {t : Table} {left total : Nat} {S S' : List t.Code} {L L' : t.Code → Prop} {guess : t.Code}

def Symmetry.id : t.Symmetry := ⟨fun x => x, fun h => h, fun y => ⟨y, rfl⟩, by simp, by simp⟩

def Symmetry.then (a b : t.Symmetry) : t.Symmetry where
  image x := b.image (a.image x)
  one_to_one h := a.one_to_one (b.one_to_one h)
  onto z := by
    obtain ⟨y, rfl⟩ := b.onto z
    obtain ⟨x, rfl⟩ := a.onto y
    exact ⟨x, rfl⟩
  score := by simp [a.score, b.score]
  allows := by simp [a.allows, b.allows]

theorem Symmetry.part (σ : t.Symmetry) (same : S'.Perm (S.map σ.image)) (kind : t.Kind) :
    (t.part S' (σ.image guess) kind).Perm ((t.part S guess kind).map σ.image) := by
  refine ((same.filter _).filter _).trans (.of_eq ?_)
  have same (x) : σ.image x = σ.image guess ↔ x = guess := ⟨σ.one_to_one, congrArg _⟩
  simp [Table.part, List.filter_map, Function.comp_def, σ.score, same]

theorem Solvable.preimage (σ : t.Symmetry) (h : t.Solvable left S' L' total)
    (same : S'.Perm (S.map σ.image)) (legal : ∀ x, L' (σ.image x) → L x) :
    t.Solvable left S L total := by
  induction left generalizing S S' L L' total with
  | zero => simpa [show S' = [] from h, Solvable] using same
  | succ left ih =>
    obtain rfl | ⟨guess, allowed, totals, sum, parts⟩ := h
    · exact .inl (by simpa using same)
    obtain ⟨guess, rfl⟩ := σ.onto guess
    exact .inr ⟨guess, legal _ allowed, totals, by simpa [same.length_eq] using sum, fun kind =>
      ih (parts kind) (σ.part same kind) fun x h => ⟨legal x h.1, σ.allows .. ▸ h.2⟩⟩

theorem Opens.preimage (σ : t.Symmetry) (h : t.Opens left S' L' (σ.image guess) total)
    (same : S'.Perm (S.map σ.image)) (legal : ∀ x, L' (σ.image x) → L x) :
    t.Opens left S L guess total := by
  obtain ⟨totals, sum, parts⟩ := h
  exact ⟨totals, by simpa [same.length_eq] using sum, fun kind =>
    (parts kind).preimage σ (σ.part same kind) fun x h => ⟨legal x h.1, σ.allows .. ▸ h.2⟩⟩

end Pegwise.Table
