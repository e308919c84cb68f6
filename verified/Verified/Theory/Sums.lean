/-! Sums over all the numbers below `k`. -/
namespace Pegwise

def sumOver {k : Nat} (f : Fin k → Nat) : Nat := ((List.finRange k).map f).sum

variable {k : Nat} {f g : Fin k → Nat}

@[simp] theorem sumOver_nil (f : Fin 0 → Nat) : sumOver f = 0 := rfl

theorem sumOver_succ (f : Fin (k + 1) → Nat) : sumOver f = f 0 + sumOver fun i => f i.succ := by
  simp [sumOver, List.finRange_succ, Function.comp_def]

theorem sumOver_le (h : ∀ i, f i ≤ g i) : sumOver f ≤ sumOver g := by
  induction k with
  | zero => simp
  | succ k ih => rw [sumOver_succ, sumOver_succ]; exact Nat.add_le_add (h 0) (ih fun i => h _)

theorem sumOver_add : sumOver (fun i => f i + g i) = sumOver f + sumOver g := by
  induction k with
  | zero => simp
  | succ k ih => simp only [sumOver_succ, ih]; omega

@[simp] theorem sumOver_const (c : Nat) : sumOver (fun _ : Fin k => c) = k * c := by
  induction k with
  | zero => simp
  | succ k ih => rw [sumOver_succ, ih, Nat.succ_mul, Nat.add_comm]

@[simp] theorem sumOver_single (j : Fin k) (c : Nat) :
    sumOver (fun i => if j = i then c else 0) = c := by
  induction k with
  | zero => exact j.elim0
  | succ k ih =>
    rw [sumOver_succ]
    cases j using Fin.cases with
    | zero => simp [(Fin.succ_ne_zero _).symm]
    | succ j => simp [Fin.succ_ne_zero, ih]

theorem sumOver_comm {n : Nat} (f : Fin k → Fin n → Nat) :
    sumOver (fun i => sumOver (f i)) = sumOver fun j => sumOver (f · j) := by
  induction k with
  | zero => simp
  | succ k ih => simp only [sumOver_succ, sumOver_add, ih]

/-- Raising one term raises the sum by as much. -/
theorem sumOver_raise (j : Fin k) (step : Nat) (h : ∀ i, f i + (if j = i then step else 0) ≤ g i) :
    sumOver f + step ≤ sumOver g := by
  simpa only [sumOver_add, sumOver_single] using sumOver_le h

theorem le_sumOver (f : Fin k → Nat) (j : Fin k) : f j ≤ sumOver f := by
  rw [← sumOver_single j (f j)]
  exact sumOver_le fun i => by split <;> simp_all

/-- A sum over a list, taken class by class. -/
theorem sumOver_classes {α : Type} (key : α → Fin k) (weight : α → Nat) (items : List α) :
    sumOver (fun i => ((items.filter (key · = i)).map weight).sum) = (items.map weight).sum := by
  induction items with
  | nil => simp
  | cons x rest ih =>
    rw [List.map_cons, List.sum_cons, ← ih, ← sumOver_single (key x) (weight x), ← sumOver_add]
    congr; funext i
    by_cases h : key x = i <;> simp [h]

theorem sum_map_one {α : Type} (items : List α) : (items.map fun _ => 1).sum = items.length := by
  induction items <;> simp_all <;> omega

theorem sumOver_countP {α : Type} (key : α → Fin k) (items : List α) :
    sumOver (fun i => items.countP (key · = i)) = items.length := by
  simpa only [sum_map_one, List.countP_eq_length_filter] using sumOver_classes key (fun _ => 1) items

end Pegwise
