import Verified.Check.Tally
import Verified.Theory.Position

/-! Going over all the legal guesses of a position, by the sizes of their parts. -/
namespace Pegwise.Table
variable {t : Table}

/-- A guess's value is its price, plus `inside` if it is a possible secret, and else `outside`. -/
structure Scan (t : Table) where
  position : t.Position
  price : Price
  inside : Nat
  outside : Nat

namespace Scan
variable (scan : t.Scan) (sieve : t.Sieve)

def value (guess : t.Code) : Nat :=
  t.price scan.price scan.position.secrets guess +
    if guess ∈ scan.position.secrets then scan.inside else scan.outside

def groups (limit : Nat) : List t.Group :=
  if limit ≤ scan.outside then [] else
  match scan.position.legal with
  | none => sieve.groups scan.price scan.position.secrets (limit - scan.outside)
  | some legal => if legal = scan.position.secrets then [] else [⟨0, fun _ => legal⟩]

theorem groups_cover {guess : t.Code} {limit : Nat} (legal : scan.position.Allows guess)
    (outside : guess ∉ scan.position.secrets) (cheap : scan.value guess < limit) :
    ∃ group ∈ scan.groups sieve limit, group.Has guess (t.price scan.price scan.position.secrets guess) := by
  simp only [value, if_neg outside] at cheap
  rw [groups, if_neg (by omega)]
  split
  · exact sieve.covers _ _ _ guess outside (by omega)
  · rename_i guesses same
    have member := legal guesses same
    rw [if_neg (by grind)]
    exact ⟨_, List.mem_singleton_self _, Nat.zero_le _, fun _ _ => member⟩

/-- The least value so far, and a guess that has it. -/
structure Best (t : Table) where
  value : Nat
  guess : Option t.Code

/-- Goes over the guesses that are possible secrets, or else the others, until `floor` is reached. -/
def walk (steps : scan.price.Steps) (inside : Bool) (floor : Nat) : List t.Code → Best t → Best t
  | [], best => best
  | guess :: rest, best =>
    if best.value ≤ floor then best else
    let bonus := if inside then scan.inside else scan.outside
    let value := t.tally steps scan.position.secrets guess (best.value - bonus) + bonus
    walk steps inside floor rest <|
      if value < best.value && (inside || !scan.position.secrets.contains guess) then ⟨value, guess⟩
      else best

theorem walk_le (steps inside floor guesses best) :
    (scan.walk steps inside floor guesses best).value ≤ best.value := by
  induction guesses generalizing best <;> grind [walk]

theorem walk_sound (steps inside floor guesses best) {guess} (member : guess ∈ guesses)
    (side : guess ∈ scan.position.secrets ↔ inside = true) :
    (scan.walk steps inside floor guesses best).value ≤ max floor (scan.value guess) := by
  induction guesses generalizing best with
  | nil => simp at member
  | cons first rest ih =>
    rw [walk]
    split
    · omega
    obtain rfl | later := List.mem_cons.1 member
    · refine Nat.le_trans (walk_le ..) ?_
      have := t.tally_le steps scan.position.secrets guess
        (best.value - if inside then scan.inside else scan.outside)
      unfold value
      grind
    · exact ih _ later

def walkGroups (steps : scan.price.Steps) (enough : Nat) : List t.Group → Best t → Best t
  | [], best => best
  | group :: rest, best =>
    let floor := max enough (group.floor + scan.outside)
    walkGroups steps enough rest <|
      if best.value ≤ floor then best else scan.walk steps false floor (group.under (best.value - scan.outside)) best

theorem walkGroups_le (steps enough groups best) :
    (scan.walkGroups steps enough groups best).value ≤ best.value := by
  induction groups generalizing best <;> grind [walkGroups, walk_le]

theorem walkGroups_sound (steps enough groups best) {group : t.Group} {guess} (listed : group ∈ groups)
    (has : group.Has guess (t.price scan.price scan.position.secrets guess))
    (outside : guess ∉ scan.position.secrets) :
    (scan.walkGroups steps enough groups best).value ≤ max enough (scan.value guess) := by
  induction groups generalizing best with
  | nil => simp at listed
  | cons first rest ih =>
    obtain rfl | later := List.mem_cons.1 listed
    · refine Nat.le_trans (walkGroups_le _ _ _ rest _) ?_
      have value : scan.value guess = _ + scan.outside := congrArg _ (if_neg outside)
      have floor := has.1
      have lower := scan.walk_le steps false (max enough (group.floor + scan.outside))
        (group.under (best.value - scan.outside)) best
      have found cheap := scan.walk_sound steps false (max enough (group.floor + scan.outside)) _ best
        (has.2 (best.value - scan.outside) cheap) (by simpa)
      split <;> grind
    · exact ih _ later

/-- The least value of a legal guess, or `limit` if that is less. It may stop at `enough`. -/
def least (enough limit : Nat) :
    {best : Best t // ∀ guess, scan.position.Allows guess → best.value ≤ max enough (scan.value guess)} :=
  let secrets := scan.position.secrets
  let steps := scan.price.steps secrets.length
  let own := scan.walk steps true (max enough scan.inside) secrets ⟨limit, none⟩
  if done : own.value ≤ enough then ⟨own, by omega⟩ else
  ⟨scan.walkGroups steps enough (scan.groups sieve own.value) own, fun guess legal => by
    have lower := scan.walkGroups_le steps enough (scan.groups sieve own.value) own
    by_cases member : guess ∈ secrets
    · have : own.value ≤ _ := scan.walk_sound _ _ _ _ _ member (by simpa)
      have : scan.inside ≤ scan.value guess := by rw [value, if_pos member]; omega
      omega
    by_cases cheap : scan.value guess < own.value
    · obtain ⟨group, listed, has⟩ := scan.groups_cover sieve legal member cheap
      exact scan.walkGroups_sound _ _ _ _ listed has member
    · omega⟩

/-- The legal guesses whose value is under the limit, in order, and maybe a few more. -/
def under (limit : Nat) :
    {guesses : List t.Code // ∀ guess, scan.position.Allows guess → scan.value guess < limit → guess ∈ guesses} :=
  let secrets := scan.position.secrets
  let steps := scan.price.steps secrets.length
  let keep (bonus : Nat) (guesses : List t.Code) :=
    guesses.filter fun guess => t.tally steps secrets guess (limit - bonus) + bonus < limit
  let others := (scan.groups sieve limit).flatMap (keep scan.outside <| ·.under (limit - scan.outside))
  ⟨(keep scan.inside secrets ++ others).mergeSort, fun guess legal cheap => by
    have tally := t.tally_le steps secrets guess
    rw [List.mem_mergeSort, List.mem_append]
    by_cases member : guess ∈ secrets
    · rw [value, if_pos member] at cheap
      have := tally (limit - scan.inside)
      exact .inl (List.mem_filter.2 ⟨member, by grind⟩)
    · obtain ⟨group, listed, has⟩ := scan.groups_cover sieve legal member cheap
      rw [value, if_neg member] at cheap
      have := tally (limit - scan.outside)
      exact .inr (List.mem_flatMap.2 ⟨group, listed, List.mem_filter.2 ⟨has.2 _ (by omega), by grind⟩⟩)⟩

end Scan

namespace Position
variable (p : t.Position) (sieve : t.Sieve)

/-- A fan that holds for a position. -/
abbrev Width := {fan : Nat // p.Fan fan}

/-- The most losing parts that a legal guess has. -/
def ownFan (known : p.Width) : p.Width :=
  let size := p.secrets.length
  let ⟨best, sound⟩ := Scan.least ⟨p, .byRepeats, 1, 0⟩ sieve (size - known.1) size
  if h : best.value ≤ size - known.1 then known else
  ⟨size - best.value, known.2.distinct, fun guess legal => by
    have := sound guess legal
    have := parts_add_repeats (S := p.secrets) (guess := guess)
    have := length_without (guess := guess) known.2.distinct
    simp only [Scan.value] at *
    grind⟩

/-- With `n` secrets, a guess costs `2n - 1` and its value in this scan. -/
def bySize (fan : p.Width) : t.Scan := ⟨p, surcharge fan p.left, 0, 1⟩

theorem costs_bySize (fan : p.Width) (some : p.secrets ≠ []) {guess least}
    (h : least ≤ 2 * p.secrets.length - 1 + (p.bySize fan).value guess) : p.Costs guess least := by
  intro total opens
  have := opens.price fan.2
  have := List.length_pos_iff.2 some
  simp only [Scan.value, bySize] at h
  grind

/-- The least cost of a guess by size bounds, up to `2n - 1 + limit`, and such a guess. -/
def cheapest (fan : p.Width) (limit : Nat) : {least // p.AtLeast least} × Option t.Code :=
  if some : p.secrets = [] then (⟨0, atLeast_zero⟩, none) else
  let ⟨best, sound⟩ := (p.bySize fan).least sieve 0 limit
  (⟨2 * p.secrets.length - 1 + best.value, atLeast_of_guesses some fun guess legal _ =>
    p.costs_bySize fan some (by have := sound guess legal; omega)⟩, best.guess)

/-- The scanned bound. The position's own fan is counted only if it could raise the cost of the
cheapest guess, which takes a part of over one more than that guess has parts. -/
def scanned (fan : p.Width) : {least // p.AtLeast least} :=
  match p.cheapest sieve fan endless with
  | (least, none) => least
  | (least, some guess) =>
    let sizes := (buckets (t.score guess) (· ≠ guess) p.secrets).map List.length
    let parts := sizes.countP (0 < ·)
    if fan.1 ≤ parts || sizes.all (· ≤ parts + 1) then least else
    let own := p.ownFan sieve fan
    if own.1 = fan.1 then least else (p.cheapest sieve own endless).1

end Position
end Pegwise.Table
