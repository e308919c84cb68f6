import Verified.Theory.Scores

/-! A game whose codes and feedbacks are numbered, and the totals that can be reached in it. -/
namespace Pegwise

/-- What a row forbids. -/
inductive Demand (codes kinds : Nat)
  | nothing
  | misfits
  | other (allows : Fin codes → Fin kinds → Fin codes → Bool)

structure Table where
  codes : Nat
  kinds : Nat
  [some_kind : NeZero kinds]
  scores : Scores codes
  demand : Demand codes kinds

attribute [instance] Table.some_kind

namespace Table
variable (t : Table)

abbrev Code := Fin t.codes
abbrev Kind := Fin t.kinds

def code? (number : Nat) : Option t.Code := if h : number < t.codes then some ⟨number, h⟩ else none

@[inline] def score (guess secret : t.Code) : t.Kind := t.scores.get guess secret

def allows (played : t.Code) (kind : t.Kind) (guess : t.Code) : Bool :=
  match t.demand with
  | .nothing => true
  | .misfits => t.score played guess = kind
  | .other allows => allows played kind guess

/-- The secrets that give a guess this feedback, and are not found by it. -/
def part (secrets : List t.Code) (guess : t.Code) (kind : t.Kind) : List t.Code :=
  (secrets.filter (· ≠ guess)).filter (t.score guess · = kind)

/-- Legal guesses can find each secret within `left` guesses, and all within `total`. -/
def Solvable : (left : Nat) → (secrets : List t.Code) → (legal : t.Code → Prop) → (total : Nat) → Prop
  | 0, secrets, _, _ => secrets = []
  | left + 1, secrets, legal, total => secrets = [] ∨ ∃ guess, legal guess ∧
    ∃ totals : t.Kind → Nat, secrets.length + sumOver totals ≤ total ∧ ∀ kind,
      Solvable left (t.part secrets guess kind) (fun x => legal x ∧ t.allows guess kind x) (totals kind)

/-- The same, starting with this guess, after which `left` remain. -/
def Opens (left : Nat) (secrets : List t.Code) (legal : t.Code → Prop) (guess : t.Code)
    (total : Nat) : Prop :=
  ∃ totals : t.Kind → Nat, secrets.length + sumOver totals ≤ total ∧ ∀ kind,
    t.Solvable left (t.part secrets guess kind) (fun x => legal x ∧ t.allows guess kind x) (totals kind)

/-- The guess neither wins nor splits. -/
def Idle (secrets : List t.Code) (guess : t.Code) : Prop := ∃ kind, t.part secrets guess kind = secrets

variable {t} {left left' total total' : Nat} {S S' : List t.Code} {L L' : t.Code → Prop}
  {guess : t.Code}

theorem solvable_succ :
    t.Solvable (left + 1) S L total ↔ S = [] ∨ ∃ guess, L guess ∧ t.Opens left S L guess total :=
  Iff.rfl

@[simp] theorem solvable_nil : t.Solvable left [] L total := by cases left <;> simp [Solvable]

theorem part_sublist (kind : t.Kind) : (t.part S guess kind).Sublist S :=
  List.filter_sublist.trans List.filter_sublist

/-- More guesses left, more legal guesses and a higher total do no harm. -/
theorem Solvable.mono (h : t.Solvable left S L total) (more : left ≤ left')
    (freer : ∀ x, L x → L' x) (higher : total ≤ total') : t.Solvable left' S L' total' := by
  induction left generalizing left' S L L' total total' with
  | zero => simp [show S = [] from h]
  | succ left ih =>
    obtain ⟨left', rfl⟩ : ∃ n, left' = n + 1 := ⟨left' - 1, by omega⟩
    obtain rfl | ⟨guess, legal, totals, sum, parts⟩ := h
    · simp
    · exact .inr ⟨guess, freer _ legal, totals, by omega, fun kind =>
        ih (parts kind) (by omega) (fun x => .imp_left (freer x)) (Nat.le_refl _)⟩

/-- Fact 3: an idle guess can be cut out, which lowers the total. -/
theorem Opens.cut (h : t.Opens left S L guess total) (idle : t.Idle S guess) :
    t.Solvable left S L (total - S.length) := by
  obtain ⟨totals, sum, parts⟩ := h
  obtain ⟨kind, whole⟩ := idle
  have := le_sumOver totals kind
  exact (whole ▸ parts kind).mono (Nat.le_refl _) (fun _ => And.left) (by omega)

theorem Solvable.by_useful_guess (h : t.Solvable left S L total) (some : S ≠ []) :
    0 < left ∧ ∃ guess, L guess ∧ ¬ t.Idle S guess ∧ t.Opens (left - 1) S L guess total := by
  induction left generalizing total with
  | zero => exact absurd h some
  | succ left ih =>
    obtain ⟨guess, legal, opens⟩ := (solvable_succ.1 h).resolve_left some
    refine ⟨by omega, ?_⟩
    by_cases idle : t.Idle S guess
    · obtain ⟨_, other, legal, useful, totals, sum, parts⟩ := ih (opens.cut idle)
      exact ⟨other, legal, useful, totals, by omega, fun kind =>
        (parts kind).mono (by omega) (fun _ => id) (Nat.le_refl _)⟩
    · exact ⟨guess, legal, idle, opens⟩

/-- Fact 4: `n` secrets never need more than `n` guesses. -/
theorem Solvable.within_length (h : t.Solvable left S L total) (enough : S.length ≤ left') :
    t.Solvable left' S L total := by
  induction left' generalizing left S L total with
  | zero => simp_all
  | succ left' ih =>
    by_cases some : S = []
    · simp [some]
    obtain ⟨_, guess, legal, useful, totals, sum, parts⟩ := h.by_useful_guess some
    refine .inr ⟨guess, legal, totals, sum, fun kind => ih (parts kind) ?_⟩
    have := mt (part_sublist kind).eq_of_length_le fun whole => useful ⟨kind, whole⟩
    omega

theorem sum_parts : sumOver (fun kind => (t.part S guess kind).length) = (S.filter (· ≠ guess)).length := by
  simp only [part, ← List.countP_eq_length_filter (p := (t.score guess · = _)), sumOver_countP]

theorem length_without (distinct : S.Nodup) :
    (S.filter (· ≠ guess)).length + (if guess ∈ S then 1 else 0) = S.length := by
  rw [← distinct.count, List.length_eq_countP_add_countP (· == guess) (l := S), List.count,
    ← List.countP_eq_length_filter, Nat.add_comm]
  simp

end Table
end Pegwise
