import Verified.Spec
import Verified.Theory.Position

/-! From the strategies of the specification to the totals of a numbered game. -/
namespace Pegwise

/-- A table that stands for a game, as far as the secrets in `Faithful` go. -/
structure Numbering (game : Game) where
  table : Table
  code : table.Code → Code
  feedback : table.Kind → Feedback
  Faithful : table.Code → Prop
  one_to_one : ∀ {x y}, code x = code y → x = y
  onto : ∀ guess ∈ game.guesses, ∃ x, code x = guess
  score : ∀ guess secret, Faithful secret →
    game.score (code guess) (code secret) = feedback (table.score guess secret)
  allows : ∀ played kind guess,
    game.allows ⟨code played, feedback kind⟩ (code guess) → table.allows played kind guess

namespace Numbering
variable {game : Game} (n : Numbering game) {strategy : Strategy} {rows : List Row} {left : Nat}
  {S : List n.table.Code} {L : n.table.Code → Prop} {more : n.table.Code → Nat}

/-- After these rows, the strategy takes `more` guesses for each secret, and at most `left`. -/
structure Plays (strategy : Strategy) (rows : List Row) (left : Nat) (S : List n.table.Code)
    (L : n.table.Code → Prop) (more : n.table.Code → Nat) : Prop where
  faithful : ∀ s ∈ S, n.Faithful s
  finds : ∀ s ∈ S, game.Finds strategy (n.code s) rows (more s)
  in_time : ∀ s ∈ S, more s ≤ left
  legal : ∀ x, game.Legal rows (n.code x) → L x

variable {n}

theorem Plays.first (h : n.Plays strategy rows left S L more) {s} (member : s ∈ S) :
    0 < more s ∧ game.Legal rows (strategy rows) := by
  have := h.finds s member
  cases m : more s <;> simp_all [Game.Finds]

theorem Plays.next (h : n.Plays strategy rows left S L more) {guess}
    (same : n.code guess = strategy rows) (kind) :
    n.Plays strategy (rows ++ [⟨n.code guess, n.feedback kind⟩]) (left - 1) (n.table.part S guess kind)
      (fun x => L x ∧ n.table.allows guess kind x) (more · - 1) where
  faithful s member := h.faithful s ((Table.part_sublist kind).subset member)
  finds s inPart := by
    obtain ⟨member, rfl, other⟩ : s ∈ S ∧ n.table.score guess s = kind ∧ s ≠ guess := by
      simpa [Table.part] using inPart
    have finds := h.finds s member
    rw [← Nat.sub_add_cancel (h.first member).1, Game.Finds, ← same] at finds
    simpa only [if_neg (mt n.one_to_one other.symm), n.score guess s (h.faithful s member)]
      using finds.2
  in_time s member := Nat.sub_le_sub_right (h.in_time s ((Table.part_sublist kind).subset member)) 1
  legal x legal :=
    ⟨h.legal x ⟨legal.1, fun row member => legal.2 row (by simp [member])⟩,
      n.allows _ _ _ (legal.2 _ (by simp))⟩

theorem Plays.sum (h : n.Plays strategy rows left S L more) (guess) :
    S.length + sumOver (fun kind => ((n.table.part S guess kind).map (more · - 1)).sum)
      ≤ (S.map more).sum := by
  have positive s (member : s ∈ S) := (h.first member).1
  simp only [Table.part, sumOver_classes]
  clear h
  induction S with
  | nil => simp
  | cons s rest ih => grind

theorem Plays.solvable (h : n.Plays strategy rows left S L more) :
    n.table.Solvable left S L (S.map more).sum := by
  induction left generalizing rows S L more with
  | zero =>
    refine List.eq_nil_iff_forall_not_mem.2 fun s member => ?_
    have := h.in_time s member
    have := (h.first member).1
    omega
  | succ left ih =>
    obtain _ | ⟨s, rest⟩ := S
    · simp
    have legal := (h.first List.mem_cons_self).2
    obtain ⟨guess, same⟩ := n.onto _ legal.1
    exact .inr ⟨guess, h.legal _ (same ▸ legal), _, h.sum guess, fun kind => ih (h.next same kind)⟩

/-- The play starts with the strategy's first guess. By fact 4, a cap above the number of secrets
is as good as any higher one. -/
theorem Plays.opens (h : n.Plays strategy rows left S L more) {guess left'}
    (same : n.code guess = strategy rows) (enough : left - 1 ≤ left' ∨ S.length ≤ left') :
    n.table.Opens left' S L guess (S.map more).sum := by
  refine ⟨_, h.sum guess, fun kind => ?_⟩
  have solved := (h.next same kind).solvable
  obtain higher | long := enough
  · exact solved.mono higher (fun _ => id) (Nat.le_refl _)
  · exact solved.within_length (Nat.le_trans (Table.part_sublist kind).length_le long)

end Numbering
end Pegwise
