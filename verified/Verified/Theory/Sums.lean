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

/-- The same sum, of a function of all numbers. This one is quick to work out. -/
@[specialize] def sumTo (f : Nat → Nat) (count : Nat) (sum : Nat := 0) : Nat :=
  match count with
  | 0 => sum
  | count + 1 => sumTo f count (sum + f count)

theorem sumTo_succ {f : Nat → Nat} {count : Nat} : sumTo f (count + 1) = sumTo f count + f count := by
  have more sum : sumTo f count sum = sumTo f count + sum := by
    induction count generalizing sum with
    | zero => simp [sumTo]
    | succ count ih => rw [sumTo, sumTo, ih, ih (0 + _)]; omega
  rw [sumTo, more, Nat.zero_add]

theorem sum_range (f : Nat → Nat) (count : Nat) : ((List.range count).map f).sum = sumTo f count := by
  induction count with
  | zero => rfl
  | succ count ih => simp [List.range_succ, sumTo_succ, ih]

theorem sumOver_val (f : Nat → Nat) : sumOver (fun i : Fin k => f i) = sumTo f k := by
  rw [← sum_range, sumOver]
  exact congrArg _ (List.ext_getElem (by simp) (by simp))

theorem sumTo_le {f g : Nat → Nat} (h : ∀ i < k, f i ≤ g i) : sumTo f k ≤ sumTo g k := by
  simpa only [sumOver_val] using sumOver_le fun i : Fin k => h i i.2

theorem sumTo_countP {α : Type} {key : α → Nat} {items : List α} (few : ∀ x ∈ items, key x ≤ k) :
    sumTo (fun i => items.countP (key · = i)) (k + 1) = items.length := by
  rw [← sumOver_val, ← sumOver_countP (fun x => Fin.ofNat (k + 1) (key x)) items]
  congr; funext i
  exact List.countP_congr fun x member => by
    simp [Fin.ext_iff, Nat.mod_eq_of_lt (Nat.lt_succ_of_le (few x member))]

/-- The cells of a triangle of so many rows. -/
def triangle : Nat → Nat
  | 0 => 0
  | rows + 1 => triangle rows + (rows + 1)

theorem triangle_add_lt {cell row most : Nat} (short : cell ≤ row) (early : row ≤ most) :
    triangle row + cell < triangle (most + 1) := by
  induction early <;> grind [triangle]

theorem sumTo_triangle (f : Nat → Nat) (rows : Nat) :
    sumTo f (triangle rows) = sumTo (fun row => sumTo (fun cell => f (triangle row + cell)) (row + 1)) rows := by
  have more start count : sumTo f (start + count) = sumTo f start + sumTo (fun i => f (start + i)) count := by
    induction count with
    | zero => rfl
    | succ count ih => rw [← Nat.add_assoc, sumTo_succ, sumTo_succ, ih, Nat.add_assoc]
  induction rows with
  | zero => rfl
  | succ rows ih => rw [triangle, more, ih]; exact sumTo_succ.symm

end Pegwise
