import Std.Data.DHashMap.Basic
import Verified.Check.Scan

/-! Bounding the cost of one guess, by the claims so far and by scans of its parts. -/
namespace Pegwise.Table
variable {t : Table} {Earlier : Prop}

/-- The scanned bounds so far. -/
abbrev Memo (t : Table) := Std.DHashMap t.Position fun p => {least // p.AtLeast least}

/-- Past this many, the scanned bounds are forgotten. -/
def mostScanned : Nat := 200000

/-- A way to bound a position, which need not go past the number that it is given. -/
abbrev Search (t : Table) := (p : t.Position) → p.Width → Nat → StateM t.Memo {least // p.AtLeast least}

/-- What a claim may rest on. `Earlier` says that the claims before it are true. -/
structure Grounds (t : Table) (Earlier : Prop) where
  sieve : t.Sieve
  scansLeaves : Bool
  /-- For the parts that one scan leaves too low. -/
  deeper : Option t.Search
  /-- Saves listing the legal guesses of a part that no claim is about. -/
  mentions : List t.Code → Bool
  claimed : (p : t.Position) → {least // Earlier → p.AtLeast least}

/-- The ways to bound a part, by rising cost. A search is asked for a share of what is missing, or all. -/
inductive Stage (t : Table) | claims | ownSecrets | scan | search (deeper : t.Search) (byShares : Bool)

/-- What a part is asked to gain, given its size and those of the parts after it. A search costs the
more, the closer it gets to the truth, so shares go by the root of the size. -/
def Stage.share (missing size : Nat) (later : Unit → List Nat) : t.Stage → Nat
  | .search _ true =>
    let root (size : Nat) := size.toFloat.sqrt
    let part := root size / (root size + ((later ()).map root).sum)
    (missing.toFloat * part + 0.1).toUInt64.toNat
  | _ => missing

namespace Position
variable (p : t.Position) (grounds : t.Grounds Earlier)

def remembered (fan : p.Width) : StateM t.Memo {least // p.AtLeast least} := fun memo =>
  match memo.get? p with
  | some least => (least, memo)
  | none =>
    let least := p.scanned grounds.sieve fan
    (least, (if memo.size < mostScanned then memo else ∅).insert p least)

def boundPart (fan : p.Width) (guess : t.Code) (kind : t.Kind) (secrets : List t.Code)
    (same : secrets = t.part p.secrets guess kind) (stage : t.Stage) (wanted : Nat) :
    StateM t.Memo {least // Earlier → p.PartCosts guess kind least} :=
  let child (_ : Unit) := (p.after guess kind secrets).plain
  have ofChild {least} (h : (child ()).AtLeast least) : p.PartCosts guess kind least :=
    h.of_plain.part same rfl fun _ => allows_after.2
  have fewer : secrets.Sublist p.secrets := same ▸ part_sublist kind
  let own : (child ()).Width :=
    ⟨fan, fan.2.mono fewer fun _ h => ((allows_after (secrets := secrets)).1 h).1⟩
  match stage with
  | .claims => pure <|
    if grounds.mentions secrets then
      let least := grounds.claimed (child ())
      ⟨least, fun earlier => ofChild (least.2 earlier)⟩
    else ⟨0, fun _ _ _ => Nat.zero_le _⟩
  | .ownSecrets =>
    let freer : t.Position := ⟨secrets, p.legal, p.left - 1⟩
    let least := (freer.cheapest grounds.sieve ⟨fan, fan.2.mono fewer fun _ => id⟩ 1).1
    pure ⟨least, fun _ => least.2.part same rfl fun _ => And.left⟩
  | .scan => do
    let least ← (child ()).remembered grounds own
    return ⟨least, fun _ => ofChild least.2⟩
  | .search deeper _ => do
    let least ← deeper (child ()) own wanted
    return ⟨least, fun _ => ofChild least.2⟩

abbrev Bounds (Earlier : Prop) (guess : t.Code) :=
  {bounds : Vector Nat t.kinds // Earlier → ∀ kind, p.PartCosts guess kind bounds[kind]}

/-- Raises the bounds of the parts, in this order, until they have gained what is `missing`. -/
def raise (fan : p.Width) (guess : t.Code) (parts : Vector (List t.Code) t.kinds)
    (same : ∀ kind : t.Kind, parts[kind] = t.part p.secrets guess kind) (stage : t.Stage) :
    List t.Kind → p.Bounds Earlier guess × Nat → StateM t.Memo (p.Bounds Earlier guess × Nat)
  | [], state | _, state@(_, 0) => pure state
  | kind :: rest, (bounds, missing) => do
    let old := bounds.1[kind]
    let share := stage.share missing parts[kind].length fun _ => rest.map (parts[·].length)
    let new ← p.boundPart grounds fan guess kind parts[kind] (same kind) stage (old + share)
    raise fan guess parts same stage rest <|
      if new.1 ≤ old then (bounds, missing) else
      (⟨bounds.1.set kind new, fun earlier other => by
        have := bounds.2 earlier other
        have := new.2 earlier
        by_cases h : kind = other <;> simp_all [Fin.val_inj]⟩, missing - (new - old))

/-- A scan gains the most for its cost on a part of this size, then on smaller ones, and last on
larger ones. But large parts are the likeliest to break a cap. -/
def turn (least size : Nat) : Nat :=
  if endless ≤ least then endless - size else if size ≤ 24 then 24 - size else size

/-- Adds up the bounds of a guess's parts, which it raises until they reach `least`. -/
def cost (fan : p.Width) (guess : t.Code) (least : Nat) :
    StateM t.Memo {cost // Earlier → p.Costs guess cost} := do
  let parts := buckets (t.score guess) (· ≠ guess) p.secrets
  have same kind : parts[kind] = t.part p.secrets guess kind := buckets_get ..
  let sizes := parts.map List.length
  let bySize : p.Bounds Earlier guess := ⟨sizes.map (sizeBound fan (p.left - 1) 1), fun _ kind _ solved => by
    simpa [sizes, ← same] using solved.size (fan.2.mono (part_sublist kind) fun _ => And.left)⟩
  let size := p.secrets.length
  let order := ((List.finRange _).filter (2 < sizes[·])).mergeSort
    fun a b => turn least sizes[a] ≤ turn least sizes[b]
  let raise := p.raise grounds fan guess parts same
  let mut state ← raise .claims order (bySize, least - size - bySize.1.foldl (· + ·) 0)
  let claimed := state.1.1
  if grounds.scansLeaves then
    -- A part's own secrets raise its bound by 1 at most, which is no help towards an endless one.
    let isTried (kind : t.Kind) := least < endless && sizes[kind] ≤ t.kinds
    state ← raise .ownSecrets (order.filter isTried) state
    -- In those parts, a bound of 2m - 1 now means that a secret separates the others, and so reaches it.
    let bounds := state.1.1
    let order := order.filter fun kind => !isTried kind || 2 * sizes[kind] ≤ bounds[kind]
    state ← raise .scan order state
    if let some deeper := grounds.deeper then
      state ← raise (.search deeper true) (order.filter fun kind => claimed[kind] = bySize.1[kind]) state
      state ← raise (.search deeper false) order state
  let bounds := state.1
  return ⟨size + sumOver (bounds.1[·]), fun earlier => costs_of_parts (bounds.2 earlier) (Nat.le_refl _)⟩

/-- Tests whether a guess costs at least `least`. -/
def costs (fan : p.Width) (guess : t.Code) (least : Nat) :
    StateM t.Memo (Shown (Earlier → p.Costs guess least)) := do
  let cost ← p.cost grounds fan guess least
  return ⟨least ≤ cost, fun h earlier => (cost.2 earlier).lower (of_decide_eq_true h)⟩

end Position
end Pegwise.Table
