import Std.Data.HashMap.Basic
import Verified.Check.Guesses
import Verified.Check.Work

/-! Checking all the claims. Each may rest on those before it. -/
namespace Pegwise.Table
variable {t : Table}

inductive Reason (t : Table)
  | guesses (symmetries : List t.Symmetry)
  | image (source : t.Position) (symmetry : t.Symmetry)

structure Line (t : Table) where
  position : t.Position
  least : Nat
  reason : t.Reason

/-- The lines, and an index of their numbers by their secrets. A wrong index only hides lines. -/
structure Ledger (t : Table) where
  lines : Array t.Line := #[]
  index : Std.HashMap (List t.Code) (List Nat) := ∅

namespace Ledger
variable (ledger : t.Ledger)

def TrueBefore (number : Nat) : Prop :=
  ∀ i < number, ∀ line ∈ ledger.lines[i]?, line.position.AtLeast line.least

/-- The highest bound that a line before `number` gives a position. -/
def claimed (number : Nat) (p : t.Position) : {least // ledger.TrueBefore number → p.AtLeast least} :=
  (ledger.index.getD p.secrets []).foldl (init := ⟨0, fun _ => Position.atLeast_zero⟩) fun best i =>
    match found : ledger.lines[i]? with
    | some line =>
      if h : i < number ∧ best.1 < line.least ∧ line.position = p then
        ⟨line.least, fun earlier => h.2.2 ▸ earlier i h.1 line found⟩
      else best
    | none => best

/-- The positions after some rows, the last row first. Many claims share their first rows. -/
abbrev Trails (t : Table) := Std.HashMap (List (Nat × Nat)) t.Position

def follow (start : t.Position) : List (Nat × Nat) → OptionT (StateM (Trails t)) t.Position
  | [] => pure start
  | rows@((guess, kind) :: earlier) => do
    if let some known := (← get)[rows]? then return known
    let p ← follow start earlier
    let some guess := t.code? guess | failure
    if h : kind < t.kinds then
      let later := p.after guess ⟨kind, h⟩ (p.secrets.filter (t.score guess · = ⟨kind, h⟩))
      modify (·.insert rows later)
      return later
    failure

/-- The line that a step spells, unless it names something that is not there. -/
def spell (start : t.Position) (generators : Array t.Symmetry) (step : Step) :
    OptionT (StateM (Trails t)) t.Line := do
  let spelled (word : Word) := word.foldlM (fun σ i => generators[i]?.map σ.then) Symmetry.id
  match step with
  | .claim rows least symmetries =>
    let some symmetries := symmetries.mapM spelled | failure
    return ⟨(← follow start rows.reverse).plain, least, .guesses symmetries⟩
  | .image source word =>
    let (some source, some σ) := (ledger.lines[source]?.map (·.position), spelled word) | failure
    return ⟨source.image σ, ledger.claimed ledger.lines.size source, .image source σ⟩

def push (line : t.Line) : t.Ledger :=
  let ⟨lines, index⟩ := ledger
  let index := index.alter line.position.secrets fun old => lines.size :: old.getD []
  ⟨lines.push line, index⟩

def read (start : t.Position) (generators : Array t.Symmetry) (steps : Array Step) : Except Fault t.Ledger := do
  let mut (ledger, trails) : t.Ledger × Trails t := ({}, ∅)
  for step in steps do
    let (some line, more) := (ledger.spell start generators step).run trails | throw (.step ledger.lines.size)
    (ledger, trails) := (ledger.push line, more)
  return ledger

variable (sieve : t.Sieve) (scans : Nat)

def grounds (number : Nat) : t.Grounds (ledger.TrueBefore number) :=
  ⟨sieve, 1 ≤ scans, if 2 ≤ scans then some (scannedTwice sieve) else none,
    ledger.index.contains, ledger.claimed number⟩

/-- A line is true if those before it are. -/
def Follows (number : Nat) : Prop :=
  ledger.TrueBefore number → ∀ line ∈ ledger.lines[number]?, line.position.AtLeast line.least

def checkLine (number : Nat) : StateM t.Memo (Shown (ledger.Follows number)) :=
  match found : ledger.lines[number]? with
  | none => pure ⟨true, by simp [Follows, found]⟩
  | some ⟨p, least, .guesses symmetries⟩ =>
    Shown.map (by simp [Follows, found]) <$> p.check (ledger.grounds sieve scans number) least symmetries
  | some ⟨p, least, .image source σ⟩ =>
    let known := ledger.claimed number source
    pure ⟨least ≤ known ∧ source.image σ = p, fun h earlier => by
      obtain ⟨lower, rfl⟩ := of_decide_eq_true h
      simpa [found] using ((known.2 earlier).lower lower).image σ⟩

/-- The first of some lines that does not follow. -/
def firstFault : (numbers : List Nat) → t.Memo → Option Nat
  | [], _ => none
  | number :: rest, memo =>
    let (shown, memo) := ledger.checkLine sieve scans number memo
    if shown.1 then firstFault rest memo else some number

theorem follows_of_no_fault {numbers memo} (h : ledger.firstFault sieve scans numbers memo = none) :
    ∀ number ∈ numbers, ledger.Follows number := by
  induction numbers generalizing memo with
  | nil => simp
  | cons number rest ih =>
    simp only [firstFault] at h
    split at h
    split at h
    · rename_i shown _ _ passed
      exact List.forall_mem_cons.2 ⟨shown.2 passed, ih h⟩
    · contradiction

/-- Neighbouring lines share many scans, so each job takes a run of them. -/
def runs : Nat := 256

def work : Work (ledger.TrueBefore ledger.lines.size) :=
  let length := ledger.lines.size / runs + 1
  let job (run : Nat) (_ : Unit) :=
    (ledger.firstFault sieve scans (List.range' (run * length) length) ∅).map Fault.step
  ⟨(List.range runs).map job, by
    intro passed number
    induction number using Nat.strongRecOn with | _ number ih
    intro inside
    have run : number / length < runs :=
      Nat.div_lt_of_lt_mul (Nat.lt_trans inside (by unfold length runs; omega))
    have passed := Option.map_eq_none_iff.1 (passed _ (List.mem_map_of_mem (List.mem_range.2 run)))
    refine ledger.follows_of_no_fault _ _ passed number ?_ fun i earlier => ih i earlier (by omega)
    exact List.mem_range'_1.2 ⟨Nat.div_mul_le_self .., Nat.lt_div_mul_add (Nat.succ_pos _)⟩⟩

end Ledger
end Pegwise.Table
