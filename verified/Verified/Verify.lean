import Verified.Check.Lower
import Verified.Check.Upper

/-! The checker, and the theorem about it. -/
namespace Pegwise
variable (claim : Claim) (hints : Hints claim.game)

/-- The lower bound to show: the guesses left after the history, and a total that they need.
To rule out all play within a cap, the total is more than such play could take. -/
def Claim.goal : Option Nat × Nat :=
  let played := claim.history.length
  let count := claim.secrets.length
  let impossible (left : Nat) := (some left, max endless (count * left + 1))
  match claim.value, claim.objective, claim.cap with
  | some value, .total, cap => (cap.map (· - played), value - count * played)
  | some value, .worst, _ => impossible (value - 1 - played)
  | none, _, some cap => impossible (cap - played)
  | none, _, none => (none, 0)

theorem sum_map_le {α : Type} {f : α → Nat} {items : List α} {most : Nat} (h : ∀ x ∈ items, f x ≤ most) :
    (items.map f).sum ≤ items.length * most := by
  induction items with
  | nil => simp
  | cons x rest ih =>
    obtain ⟨first, others⟩ := List.forall_mem_cons.1 h
    have := ih others
    simp only [List.map_cons, List.sum_cons, List.length_cons, Nat.succ_mul]
    omega

theorem sum_map_add {α : Type} (f : α → Nat) (items : List α) (c : Nat) :
    (items.map (c + f ·)).sum = items.length * c + (items.map f).sum := by
  induction items <;> grind

theorem le_worst {lengths : List Nat} {n : Nat} (member : n ∈ lengths) : n ≤ Objective.worst.of lengths := by
  simp only [Objective.of]
  induction lengths <;> grind

theorem Claim.none_better (needs : claim.Needs claim.goal.1 claim.goal.2) {strategy value}
    (reaches : claim.Reaches strategy value) :
    match claim.value with
    | some best => best ≤ value
    | none => claim.cap = none := by
  obtain ⟨opens, more, finds, rfl⟩ := reaches
  have needs := needs strategy more ⟨opens, fun s member => (finds s member).1⟩
  have inTime s member := (finds s member).2
  have impossible {left} (h : ∀ s ∈ claim.secrets, more s ≤ left)
      (same : claim.goal = (some left, max endless (claim.secrets.length * left + 1))) : False := by
    have := sum_map_le h
    rw [same] at needs
    have := needs (by simpa using h)
    omega
  match value : claim.value, objective : claim.objective, cap : claim.cap with
  | some best, .total, _ =>
    simp only [goal, value, objective] at needs
    have := needs fun s member n mapped => by
      obtain ⟨most, cap, rfl⟩ := Option.map_eq_some_iff.1 mapped
      have := inTime s member most cap
      omega
    simp only [Objective.of, sum_map_add]
    omega
  | some best, .worst, _ =>
    refine Nat.le_of_not_lt fun better => impossible (left := best - 1 - claim.history.length)
      (fun s member => ?_) (by simp [goal, value, objective])
    have := le_worst (List.mem_map_of_mem (f := (claim.history.length + more ·)) member)
    omega
  | none, _, some most =>
    exact (impossible (left := most - claim.history.length)
      (fun s member => by have := inTime s member most cap; omega) (by simp [goal, value, cap])).elim
  | none, _, none => rfl

def Claim.upperBound : Except Fault (PLift <| match claim.value with
    | some best => ∃ strategy, claim.Reaches strategy best
    | none => claim.cap ≠ none) :=
  match claim.value with
  | some best =>
    let guesses := claim.game.guesses.attach.toArray
    match claim.isReached (fun rows => (hints.strategy rows).bind (guesses[·]?)) best with
    | ⟨true, reaches⟩ => .ok ⟨_, reaches rfl⟩
    | _ => .error .strategy
  | none => if h : claim.cap ≠ none then .ok ⟨h⟩ else .error .conclusion

/-- The jobs that together prove the claim. -/
def Claim.work : Except Fault (Work claim.Holds) := do
  let ⟨upper⟩ ← claim.upperBound hints
  return (← claim.lowerBound hints claim.goal.1 claim.goal.2).map fun needs => by
    have lower := @claim.none_better needs
    unfold Claim.Holds
    cases value : claim.value <;> simp only [value] at upper lower ⊢
    · exact fun _ _ reaches => upper (lower reaches)
    · exact ⟨upper, @lower⟩

/-- The checker: the first fault that it finds in one share of the work. -/
def verify (share shares : Nat) : Option Fault :=
  match claim.work hints with
  | .ok work => work.fault share shares
  | .error fault => fault

/-- If no share has a fault, then the claim is true, whatever the hints. -/
theorem sound {shares : Nat} (some : 0 < shares)
    (passed : ∀ share < shares, verify claim hints share shares = none) : claim.Holds := by
  unfold verify at passed
  cases found : claim.work hints <;> simp only [found] at passed
  · exact nomatch passed 0 some
  · exact Work.of_shares _ some passed

end Pegwise
