/-! Loops that the checker shares. -/
namespace Pegwise

/-- The outcome of a test that can show `P`. A failure shows nothing. -/
abbrev Shown (P : Prop) := {passed : Bool // passed → P}

def Shown.map {P Q : Prop} (h : P → Q) (shown : Shown P) : Shown Q := ⟨shown.1, h ∘ shown.2⟩

@[inline] def every {n : Nat} (test : Fin n → Bool) : Bool := n.all fun i h => test ⟨i, h⟩

@[simp] theorem every_iff {n : Nat} {test : Fin n → Bool} : every test ↔ ∀ i, test i := by
  simp [every, Nat.all_eq_finRange_all]

/-- `Vector.ofFn`, on all cores. -/
def inParallel {α : Type} {n : Nat} (f : Fin n → α) : Vector α n :=
  (Vector.ofFn fun i => Task.spawn fun _ => f i).map Task.get

@[simp] theorem inParallel_get {α : Type} {n i : Nat} (f : Fin n → α) (h : i < n) :
    (inParallel f)[i] = f ⟨i, h⟩ := by
  simp [inParallel, Task.spawn]

def everyInParallel {n : Nat} (test : Fin n → Bool) : Bool := (inParallel test).all id

@[simp] theorem everyInParallel_iff {n : Nat} {test : Fin n → Bool} :
    everyInParallel test ↔ ∀ i, test i := by
  simp [everyInParallel, Fin.forall_iff]

/-- The wanted items of each key, in their order. -/
@[specialize] def buckets {α : Type} {k : Nat} (key : α → Fin k) (wanted : α → Bool) : List α → Vector (List α) k
  | [] => .replicate k []
  | item :: rest =>
    let sorted := buckets key wanted rest
    if wanted item then
      let i := key item
      sorted.set i (item :: sorted[i])
    else sorted

theorem buckets_get {α : Type} {k : Nat} (key : α → Fin k) (wanted : α → Bool) (items : List α) (i : Fin k) :
    (buckets key wanted items)[i] = (items.filter wanted).filter (key · = i) := by
  induction items with
  | nil => simp [buckets]
  | cons item rest ih =>
    by_cases h : key item = i <;> by_cases w : wanted item <;> simp_all [buckets, Fin.val_inj]

theorem mem_buckets {α : Type} {k : Nat} (key : α → Fin k) {item : α} {items : List α} (member : item ∈ items) :
    item ∈ (buckets key (fun _ => true) items)[key item] := by
  rw [buckets_get]
  exact List.mem_filter.2 ⟨List.mem_filter.2 ⟨member, rfl⟩, decide_eq_true rfl⟩

def ascends {n : Nat} : List (Fin n) → Bool
  | x :: y :: rest => x < y && ascends (y :: rest)
  | _ => true

theorem nodup_of_ascends {n : Nat} {items : List (Fin n)} (h : ascends items) : items.Nodup := by
  suffices items.Pairwise (· < ·) from this.imp Fin.ne_of_lt
  fun_induction ascends items with
  | case1 x y rest ih => simp_all only [List.pairwise_cons]; grind
  | case2 items short => match items with
    | [] | [_] => simp
    | x :: y :: rest => exact (short x y rest rfl).elim

/-- The low bytes of some numbers, and then their high bytes, unless all are 0. -/
def pack (numbers : Array Nat) : ByteArray :=
  let low := numbers.foldl (·.push ·.toUInt8) (.emptyWithCapacity numbers.size)
  if numbers.all (· < 256) then low else numbers.foldl (fun bytes n => bytes.push (n / 256).toUInt8) low

end Pegwise
