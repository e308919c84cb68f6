import Std.Data.HashSet.Basic
import Verified.Check.Lines
import Verified.Check.Pegs
import Verified.Check.Tabulate

/-! The lower bound: from the lines of a certificate to every strategy. -/
namespace Pegwise
open Table
variable (claim : Claim) (hints : Hints claim.game)

/-- A strategy that starts with the opener, and finds each secret in `more` guesses after the
history. -/
structure Claim.Play (strategy : Strategy) (more : Code → Nat) : Prop where
  opens : ∀ opener ∈ claim.opener, strategy claim.history = opener
  finds : ∀ secret ∈ claim.secrets, claim.game.Finds strategy secret claim.history (more secret)

/-- Any play that takes at most `left` more guesses for each secret takes `goal` more in all. -/
def Claim.Needs (left : Option Nat) (goal : Nat) : Prop :=
  ∀ strategy more, claim.Play strategy more → (∀ secret ∈ claim.secrets, ∀ n ∈ left, more secret ≤ n) →
    goal ≤ (claim.secrets.map more).sum

/-- The position after the history. With no cap, it has one guess more than it could need. -/
structure Start (left : Option Nat) (n : Numbered claim.game) where
  position : n.table.Position
  secrets : position.secrets.map n.code = claim.secrets
  faithful : ∀ s ∈ position.secrets, n.Faithful s
  legal : ∀ x, claim.game.Legal claim.history (n.code x) → position.Allows x
  left : position.left = left.getD (position.secrets.length + 1)

def Start.new (left : Option Nat) (n : Numbered claim.game) : Option (Start claim left n) :=
  let secrets := claim.secrets.filterMap (n.table.code? <| hints.index ·)
  let legal := if claim.game.mode = .normal ∨ claim.history.isEmpty then none else
    some <| (List.finRange _).filter fun x => claim.history.all (claim.game.allows · (n.code x))
  if h : secrets.map n.code = claim.secrets ∧ secrets.all (n.isFaithful ·) then
    some ⟨⟨secrets, legal, left.getD (secrets.length + 1)⟩, h.1, fun s member => (n.isFaithful s).2 (List.all_eq_true.1 h.2 s member),
      fun x allowed _ member => by
        obtain ⟨_, same⟩ := Option.ite_none_left_eq_some.1 member
        exact Option.some.inj same ▸ List.mem_filter.2 ⟨List.mem_finRange x, List.all_eq_true.2 allowed.2⟩,
      rfl⟩
  else none

variable {claim} {left : Option Nat} {n : Numbered claim.game} {goal : Nat}

theorem le_sum_map {α : Type} (f : α → Nat) {items : List α} {x : α} (member : x ∈ items) :
    f x ≤ (items.map f).sum := by
  induction items <;> grind

theorem Start.needs (start : Start claim left n) (some : start.position.secrets ≠ [])
    (h : ∀ guess, (∀ opener ∈ claim.opener, n.code guess = opener) →
      start.position.AtLeast goal ∨ start.position.Costs guess goal) : claim.Needs left goal := by
  intro strategy more play inTime
  have listed s (member : s ∈ start.position.secrets) : n.code s ∈ claim.secrets :=
    start.secrets ▸ List.mem_map_of_mem member
  have plays : n.Plays strategy claim.history (left.getD (claim.secrets.map more).sum)
      start.position.secrets start.position.Allows (more ∘ n.code) :=
    ⟨start.faithful, fun s member => play.finds _ (listed s member), fun s member => by
      cases left with
      | none => exact le_sum_map more (listed s member)
      | some left => exact inTime _ (listed s member) left rfl, start.legal⟩
  have enough : left.getD (claim.secrets.map more).sum ≤ start.position.left ∨
      start.position.secrets.length < start.position.left := by
    rw [start.left]; cases left <;> simp
  obtain ⟨s, member⟩ := List.exists_mem_of_ne_nil _ some
  obtain ⟨guess, same⟩ := n.onto _ (plays.first member).2.1
  rw [← start.secrets, List.map_map]
  obtain bound | bound := h guess (same ▸ play.opens)
  · exact bound _ (enough.elim (plays.solvable.mono · (fun _ => id) (Nat.le_refl _))
      (plays.solvable.within_length <| Nat.le_of_lt ·))
  · exact bound _ (plays.opens same (by omega))

/-- Tests whether the lines, if they are true, bound the start or its opener. -/
def Start.concludes {Lines : Prop} (start : Start claim left n) (grounds : n.table.Grounds Lines)
    (goal : Nat) : Shown (Lines → claim.Needs left goal) := Id.run do
  let p := start.position
  let some fan := p.anyFan | return ⟨false, nofun⟩
  if some : p.secrets = [] then return ⟨false, nofun⟩ else
  let claimed := grounds.claimed p.plain
  if h : goal ≤ sizeBound fan p.left 1 p.secrets.length ∨ goal ≤ claimed then
    return ⟨true, fun _ lines => start.needs some fun _ _ => .inl <| h.elim
      (Position.AtLeast.lower fun _ solved => solved.size fan.2) (claimed.2 lines).of_plain.lower⟩
  let .some opener := claim.opener.bind (n.table.code? <| hints.index ·) | return ⟨false, nofun⟩
  if same : claim.opener = n.code opener then
    return (p.costs grounds fan opener goal ∅).1.map fun costs lines => start.needs some fun _ first =>
      .inr (n.one_to_one (first _ same) ▸ costs lines)
  return ⟨false, nofun⟩

variable (claim) in
def Claim.lowerBound (left : Option Nat) (goal : Nat) : Except Fault (Work (claim.Needs left goal)) := do
  let possible := Std.HashSet.ofList (claim.secrets.map hints.index)
  let numbered := match hints.board with
    | some ⟨(pegs, colors), byKeys⟩ => Numbered.ofPegs claim.game hints byKeys pegs colors
    | none => Numbered.ofTable claim.game hints possible.contains
  let some n := numbered | throw .hints
  let some start := Start.new claim hints left n | throw .hints
  let ledger ← Ledger.read start.position n.generators.toArray hints.steps
  let grounds := ledger.grounds n.sieve hints.scans ledger.lines.size
  let conclusion := Work.single .conclusion fun _ => start.concludes hints grounds goal
  return ((ledger.work n.sieve hints.scans).and conclusion).map fun ⟨lines, needs⟩ => needs lines

end Pegwise
