import Verified.Check.Census
import Verified.Check.Tally

/-! The sieve for pegs. A family is the guesses that hold the same colors. Each of them shares as
many colors with a secret, so the secrets fall into the same classes, which only the blacks split. -/
namespace Pegwise.Table

structure Families (t : Table) where
  pegs : Nat
  count : Nat
  members : Vector (Array t.Code) count
  family : Vector Nat t.codes
  packed : Vector Nat t.codes
  /-- For each pair of families. -/
  shared : ByteArray
  /-- For each exclusive or of two packed codes. -/
  blacks : ByteArray
  kinds : t.kinds = triangle (pegs + 1)
  score : ∀ guess, ∃ own : Fin count, guess ∈ members[own] ∧ ∀ secret : t.Code,
    let both := (shared.get! (own * count + family[secret])).toNat
    let black := (blacks.get! (packed[guess] ^^^ packed[secret])).toNat
    black ≤ both ∧ both ≤ pegs ∧ (t.score guess secret).val = triangle both + black

/-- The secrets that share `both` colors with a family, and a bound on their price. -/
structure Class (t : Table) where
  both : Nat
  secrets : List t.Code
  floor : Nat

namespace Families
variable {t : Table} (f : t.Families) (p : Price) (width : UInt64)

@[inline] def both (row : Nat) (secret : t.Code) : UInt8 := f.shared.get! (row + f.family[secret])

@[inline] def black (guess : Nat) (secret : t.Code) : UInt8 := f.blacks.get! (guess ^^^ f.packed[secret])

def classOf (row : Nat) (secrets : List t.Code) (both : Nat) : List t.Code :=
  secrets.filter fun secret => (f.both row secret).toNat = both

/-- The price of the parts into which a packed guess splits a class. -/
def split (guess both : Nat) (secrets : List t.Code) : Nat :=
  sumTo (fun black => p.of 1 (secrets.countP fun secret => (f.black guess secret).toNat = black)) (both + 1)

/-- Fact 6, for one class. -/
theorem even_le_split {guess both secrets} (few : ∀ secret ∈ secrets, (f.black guess secret).toNat ≤ both) :
    p.of (both + 1) secrets.length ≤ f.split p guess both secrets := by
  have := p.merge_all (n := both + 1) (fun _ => 1)
    fun black => secrets.countP fun secret => (f.black guess secret).toNat = black
  rwa [sumOver_const, Nat.mul_one, sumOver_val fun black => p.of 1 (secrets.countP ((f.black guess ·|>.toNat) · = black)),
    sumOver_val fun black => secrets.countP ((f.black guess ·|>.toNat) · = black), sumTo_countP few] at this

/-- What an actual split of these classes costs beyond their floors, as far as `slack`. -/
def excess (prices : Array Nat) (guess slack : Nat) : List t.Class → Nat → Nat
  | [], sum => sum
  | ⟨both, secrets, floor⟩ :: rest, sum =>
    let counts := census (f.black guess) width secrets 0
    let sum := sum + (sumTo (fun black => prices.getD (counted counts width black) 0) (both + 1) - floor)
    if slack ≤ sum then sum else excess prices guess slack rest sum

theorem excess_le {most guess slack classes sum}
    (h : ∀ c ∈ classes, HasRoom (f.black guess) width c.both c.secrets ∧ c.floor ≤ f.split p guess c.both c.secrets) :
    f.excess width (p.listed 1 most) guess slack classes sum + (classes.map (·.floor)).sum ≤
      sum + (classes.map fun c => f.split p guess c.both c.secrets).sum := by
  have floors (some : List t.Class) (h : ∀ c ∈ some, c.floor ≤ f.split p guess c.both c.secrets) :
      (some.map (·.floor)).sum ≤ (some.map fun c => f.split p guess c.both c.secrets).sum := by
    induction some <;> grind
  induction classes generalizing sum with
  | nil => simp [excess]
  | cons c rest ih =>
    obtain ⟨⟨room, floor⟩, others⟩ := List.forall_mem_cons.1 h
    have priced : sumTo (fun black => (p.listed 1 most).getD (counted (census (f.black guess) width c.secrets 0) width black) 0)
        (c.both + 1) ≤ f.split p guess c.both c.secrets :=
      sumTo_le fun black inside => counted_census room (Nat.le_of_lt_succ inside) ▸ p.listed_le ..
    have := floors rest fun c member => (others c member).2
    simp only [excess, List.map_cons, List.sum_cons]
    split
    · omega
    · exact Nat.le_trans (Nat.le_of_eq (Nat.add_left_comm ..)) <|
        Nat.le_trans (Nat.add_le_add_left (ih others) _) (by omega)

/-- The floor of a class. `floors` has the prices for 1, 2, … parts. -/
@[inline] def floorOf (floors : Array (Array Nat)) (counts : UInt64) (both : Nat) : Nat :=
  (floors.getD both #[]).getD (counted counts width both) 0

/-- The members of a family that the sizes of their parts do not rule out. -/
def survivors (floors : Array (Array Nat)) (secrets : List t.Code) (own : Fin f.count) (counts : UInt64)
    (slack : Nat) : List t.Code :=
  let row := own * f.count
  let classes := (List.range (f.pegs + 1)).map fun both =>
    Class.mk both (f.classOf row secrets both) (floorOf width floors counts both)
  let classes := classes.mergeSort fun a b => b.floor ≤ a.floor
  let prices := floors.getD 0 #[]
  (f.members[own].filter fun guess => f.excess width prices f.packed[guess] slack classes 0 < slack).toList

def groups (all : List (Fin f.count)) (secrets : List t.Code) (limit : Nat) : List t.Group :=
  let size := secrets.length
  let floors := Array.ofFn fun both : Fin (f.pegs + 1) => p.listed (both + 1) size
  let under := all.filterMap fun own : Fin f.count =>
    let counts := census (f.both (own * f.count)) width secrets 0
    let floor := sumTo (floorOf width floors counts) (f.pegs + 1)
    if floor < limit then some (Group.mk floor fun limit => f.survivors width floors secrets own counts (limit - floor))
    else none
  under.mergeSort (·.floor ≤ ·.floor)

theorem groups_cover {secrets : List t.Code} {limit guess} (word : (f.pegs + 1) * width.toNat < 64)
    (few : secrets.length < 2 ^ width.toNat) (outside : guess ∉ secrets) (cheap : t.price p secrets guess < limit) :
    ∃ group ∈ f.groups p width (List.finRange _) secrets limit, group.Has guess (t.price p secrets guess) := by
  obtain ⟨own, member, score⟩ := f.score guess
  let classOf := f.classOf (own * f.count) secrets
  let floors := Array.ofFn fun both : Fin (f.pegs + 1) => p.listed (both + 1) secrets.length
  let counts := census (f.both (own * f.count)) width secrets 0
  have blacks both : ∀ secret ∈ classOf both, (f.black f.packed[guess] secret).toNat ≤ both :=
    fun secret inClass => of_decide_eq_true (List.mem_filter.1 inClass).2 ▸ (score secret).1
  have each both (inside : both < f.pegs + 1) :
      floorOf width floors counts both ≤ f.split p f.packed[guess] both (classOf both) := by
    refine Nat.le_trans ?_ (f.even_le_split p (blacks both))
    rw [floorOf, counted_census (key := f.both (own * f.count)) ⟨fun secret _ => (score secret).2.1, word, few⟩ (Nat.le_of_lt_succ inside),
      show floors.getD both #[] = p.listed (both + 1) secrets.length by simp [floors, inside],
      List.countP_eq_length_filter]
    exact p.listed_le ..
  have whole : sumTo (fun both => f.split p f.packed[guess] both (classOf both)) (f.pegs + 1) ≤
      t.price p secrets guess := by
    let size (kind : Nat) := secrets.countP fun secret => (t.score guess secret).val = kind
    have : t.price p secrets guess = sumTo (p.of 1 <| size ·) t.kinds := by
      rw [← sumOver_val, price]
      congr; funext kind
      rw [part, List.filter_eq_self (l := secrets) |>.2 (by grind), ← List.countP_eq_length_filter]
      simp only [size, Fin.val_inj]
    rw [this, f.kinds, sumTo_triangle]
    refine sumTo_le fun both _ => sumTo_le fun black _ => p.mono (Nat.le_refl _) ?_
    rw [show classOf both = secrets.filter _ from rfl, List.countP_filter]
    refine List.countP_mono_left fun secret _ h => ?_
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h ⊢
    exact h.1 ▸ h.2 ▸ (score secret).2.2
  have floor := Nat.le_trans (sumTo_le each) whole
  refine ⟨_, List.mem_mergeSort.2 (List.mem_filterMap.2
    ⟨own, List.mem_finRange _, if_pos (Nat.lt_of_le_of_lt floor cheap)⟩), floor, fun limit cheap => ?_⟩
  refine Array.mem_toList_iff.2 (Array.mem_filter.2 ⟨member, decide_eq_true ?_⟩)
  rw [show Array.getD _ 0 #[] = p.listed 1 secrets.length by simp]
  generalize sorted : List.mergeSort _ _ = classes
  have same : classes.Perm ((List.range (f.pegs + 1)).map fun both =>
      ⟨both, classOf both, floorOf width floors counts both⟩) := sorted ▸ List.mergeSort_perm ..
  have bound := f.excess_le p width (most := secrets.length) (guess := f.packed[guess]) (sum := 0)
    (slack := limit - sumTo (floorOf width floors counts) (f.pegs + 1)) (classes := classes) fun c listed => by
      obtain ⟨both, inside, rfl⟩ := List.mem_map.1 (same.subset listed)
      have inside := List.mem_range.1 inside
      exact ⟨⟨blacks both, Nat.lt_of_le_of_lt (Nat.mul_le_mul_right _ inside) word,
        Nat.lt_of_le_of_lt (List.length_filter_le ..) few⟩, each both inside⟩
  simp only [(same.map _).sum_nat, List.map_map, Function.comp_def, sum_range] at bound
  exact Nat.lt_sub_of_add_lt (Nat.lt_of_le_of_lt bound (by omega))

/-- Sets of secrets that are too large to count in one word get no sieve. -/
def sieve : t.Sieve :=
  let plain := Sieve.none t
  let all := List.finRange f.count
  let width := (63 / (f.pegs + 1)).toUInt64
  let most := if (f.pegs + 1) * width.toNat < 64 then 2 ^ width.toNat else 0
  { groups p secrets limit :=
      if secrets.length < most then f.groups p width all secrets limit else plain.groups p secrets limit
    covers p secrets limit guess outside cheap := by
      split
      · exact f.groups_cover p width (by grind) (by grind) outside cheap
      · exact plain.covers p secrets limit guess outside cheap }

end Families
end Pegwise.Table
