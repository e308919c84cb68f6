import Verified.Check.Basics
import Verified.Check.Hints

/-! Jobs that can run apart, on several cores or machines. -/
namespace Pegwise

/-- Jobs that together show `P`, if none of them finds a fault. -/
structure Work (P : Prop) where
  jobs : List (Unit → Option Fault)
  sound : (∀ job ∈ jobs, job () = none) → P

variable {P Q : Prop}

def Work.map (h : P → Q) (work : Work P) : Work Q := ⟨work.jobs, h ∘ work.sound⟩

def Work.and (first : Work P) (second : Work Q) : Work (P ∧ Q) :=
  ⟨first.jobs ++ second.jobs, fun h =>
    (List.forall_mem_append.1 h).imp first.sound second.sound⟩

def Work.single (fault : Fault) (test : Unit → Shown P) : Work P :=
  ⟨[fun _ => if (test ()).1 then none else some fault], fun h => (test ()).2 (by simpa using h)⟩

/-- The first fault in a share of the jobs, which run on all cores. -/
def Work.fault (work : Work P) (share shares : Nat) : Option Fault :=
  let faults := inParallel fun i : Fin work.jobs.length =>
    if i.val % shares = share then work.jobs[i] () else none
  faults.findSome? id

theorem Work.of_shares (work : Work P) {shares : Nat} (some : 0 < shares)
    (h : ∀ share < shares, work.fault share shares = none) : P := by
  refine work.sound fun job member => ?_
  obtain ⟨i, inside, rfl⟩ := List.getElem_of_mem member
  have passed := Vector.findSome?_eq_none_iff.1 (h (i % shares) (Nat.mod_lt _ some)) _
    (Vector.getElem_mem inside)
  simpa using passed

end Pegwise
