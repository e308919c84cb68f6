import Std.Data.DHashMap.Basic
import Verified.Check.Scan

/-! Checking one claim: each legal guess must cost as much as it says. -/
namespace Pegwise.Table
variable {t : Table} {Earlier : Prop}

/-- What a claim may rest on. `Earlier` says that the claims before it are true. -/
structure Grounds (t : Table) (Earlier : Prop) where
  sieve : t.Sieve
  scansLeaves : Bool
  /-- Saves listing the legal guesses of a part that no claim is about. -/
  mentions : List t.Code → Bool
  claimed : (p : t.Position) → {least // Earlier → p.AtLeast least}

/-- The scanned bounds so far. -/
abbrev Memo (t : Table) := Std.DHashMap t.Position fun p => {least // p.AtLeast least}

/-- Past this many, the scanned bounds are forgotten. -/
def mostScanned : Nat := 200000

/-- The ways to bound a part, by rising cost. -/
inductive Stage | claims | ownSecrets | scan

namespace Position
variable (p : t.Position) (grounds : t.Grounds Earlier)

def remembered (fan : p.Width) : StateM t.Memo {least // p.AtLeast least} := fun memo =>
  match memo.get? p with
  | some least => (least, memo)
  | none =>
    let least := p.scanned grounds.sieve fan
    (least, (if memo.size < mostScanned then memo else ∅).insert p least)

def boundPart (fan : p.Width) (guess : t.Code) (kind : t.Kind) (secrets : List t.Code)
    (same : secrets = t.part p.secrets guess kind) (stage : Stage) :
    StateM t.Memo {least // Earlier → p.PartCosts guess kind least} :=
  let child (_ : Unit) := (p.after guess kind secrets).plain
  have ofChild {least} (h : (child ()).AtLeast least) : p.PartCosts guess kind least :=
    h.of_plain.part same rfl fun _ => allows_after.2
  have fewer : secrets.Sublist p.secrets := same ▸ part_sublist kind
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
    let least ← (child ()).remembered grounds ⟨fan, fan.2.mono fewer fun _ h => ((allows_after (secrets := secrets)).1 h).1⟩
    return ⟨least, fun _ => ofChild least.2⟩

abbrev Bounds (Earlier : Prop) (guess : t.Code) :=
  {bounds : Vector Nat t.kinds // Earlier → ∀ kind, p.PartCosts guess kind bounds[kind]}

/-- Raises the bounds of the parts, in this order, until they have gained what is `missing`. -/
def raise (fan : p.Width) (guess : t.Code) (parts : Vector (List t.Code) t.kinds)
    (same : ∀ kind : t.Kind, parts[kind] = t.part p.secrets guess kind) (stage : Stage) :
    List t.Kind → p.Bounds Earlier guess × Nat → StateM t.Memo (p.Bounds Earlier guess × Nat)
  | [], state | _, state@(_, 0) => pure state
  | kind :: rest, (bounds, missing) => do
    let old := bounds.1[kind]
    let new ← p.boundPart grounds fan guess kind parts[kind] (same kind) stage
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

/-- Tests whether the bounds of a guess's parts add up to `least`. -/
def costs (fan : p.Width) (guess : t.Code) (least : Nat) :
    StateM t.Memo (Shown (Earlier → p.Costs guess least)) := do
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
  if grounds.scansLeaves then
    state ← raise .ownSecrets (order.filter (sizes[·] ≤ t.kinds)) state
    -- A bound of 2m - 1 is still there only if a secret separates the others, and so reaches it.
    let bounds := state.1.1
    state ← raise .scan (order.filter fun kind => 2 * sizes[kind] ≤ bounds[kind]) state
  let bounds := state.1
  return ⟨least ≤ size + sumOver (bounds.1[·]), fun h earlier =>
    costs_of_parts (bounds.2 earlier) (of_decide_eq_true h)⟩

abbrev Settled (Earlier : Prop) (least : Nat) :=
  {marks : Vector Bool t.codes // Earlier → ∀ guess : t.Code, marks[guess] = true → p.Costs guess least}

/-- Marks guesses, and all their images under the position's symmetries. -/
def spread {least : Nat} (symmetries : List {σ // p.image σ = p}) :
    (fuel : Nat) → List {guess // Earlier → p.Costs guess least} → p.Settled Earlier least →
    p.Settled Earlier least
  | 0, _, settled | _, [], settled => settled
  | fuel + 1, ⟨guess, h⟩ :: rest, settled =>
    if settled.1[guess] then spread symmetries fuel rest settled else
    spread symmetries fuel
      (symmetries.map (fun σ => ⟨σ.1.image guess, fun earlier => by
        simpa only [σ.2] using (h earlier).image σ.1⟩) ++ rest)
      ⟨settled.1.set guess true, fun earlier other => by
        have := settled.2 earlier other
        by_cases same : guess = other <;> simp_all [Fin.val_inj]⟩

def isIdle (guess : t.Code) : Bool :=
  match p.secrets with
  | [] => false
  | first :: _ => p.secrets.all fun secret => secret ≠ guess && t.score guess secret = t.score guess first

theorem idle_of_isIdle {guess} (h : p.isIdle guess) : t.Idle p.secrets guess := by
  unfold isIdle at h
  split at h
  · contradiction
  · rename_i first _ _
    refine ⟨t.score guess first, ?_⟩
    rw [part, List.filter_filter, List.filter_eq_self]
    grind

/-- A fan that needs no scan, if the secrets are in order. -/
def anyFan : Option p.Width :=
  if h : ascends p.secrets then some ⟨_, .of_length (nodup_of_ascends h)⟩ else none

/-- Tests a claim. -/
def check (least : Nat) (symmetries : List t.Symmetry) :
    StateM t.Memo (Shown (Earlier → p.AtLeast least)) := do
  let some fan := p.anyFan | return ⟨false, nofun⟩
  if h : p.secrets ≠ [] ∧ ∀ σ ∈ symmetries, p.image σ = p then
    let symmetries := symmetries.attachWith _ h.2
    let fan := p.ownFan grounds.sieve fan
    let doubts := (p.bySize fan).under grounds.sieve (least - (2 * p.secrets.length - 1))
    let mut settled : p.Settled Earlier least := ⟨.replicate _ false, by simp⟩
    for guess in doubts.1 do
      unless settled.1[guess] || p.isIdle guess do
        if let ⟨true, costs⟩ ← p.costs grounds fan guess least then
          settled := p.spread symmetries (t.codes * symmetries.length + 1) [⟨guess, costs rfl⟩] settled
    let marks := settled
    return ⟨doubts.1.all fun guess => marks.1[guess] || p.isIdle guess, fun all earlier =>
      atLeast_of_guesses h.1 fun guess legal useful => by
        by_cases member : guess ∈ doubts.1
        · have := mt (p.idle_of_isIdle (guess := guess)) useful
          exact marks.2 earlier guess (by have := List.all_eq_true.1 all guess member; grind)
        · have := mt (doubts.2 guess legal) member
          exact p.costs_bySize fan h.1 (by omega)⟩
  else return ⟨false, nofun⟩

end Position
end Pegwise.Table
