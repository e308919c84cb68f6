import Verified.Theory.Sizes
import Verified.Theory.Symmetry

/-! Positions as the checker holds them, and the rules by which it bounds their totals. -/
namespace Pegwise.Table

structure Position (t : Table) where
  secrets : List t.Code
  /-- `none` if every guess is legal. -/
  legal : Option (List t.Code)
  left : Nat
  deriving DecidableEq

instance {t : Table} : Hashable t.Position := ⟨fun p => hash p.secrets⟩

namespace Position
variable {t : Table} (p : t.Position)

def Allows (guess : t.Code) : Prop := ∀ legal ∈ p.legal, guess ∈ legal

/-- No play has a lower total. -/
def AtLeast (least : Nat) : Prop :=
  ∀ total, t.Solvable p.left p.secrets p.Allows total → least ≤ total

/-- No play that starts with this guess has a lower total. -/
def Costs (guess : t.Code) (least : Nat) : Prop :=
  ∀ total, t.Opens (p.left - 1) p.secrets p.Allows guess total → least ≤ total

/-- Nor has any play for this part of the guess. -/
def PartCosts (guess : t.Code) (kind : t.Kind) (least : Nat) : Prop :=
  ∀ total, t.Solvable (p.left - 1) (t.part p.secrets guess kind)
    (fun x => p.Allows x ∧ t.allows guess kind x) total → least ≤ total

abbrev Fan (fan : Nat) : Prop := t.Fan p.secrets p.Allows fan

/-- Drops a cap that cannot bind. -/
def plain : t.Position := { p with left := min p.left p.secrets.length }

/-- The position after a row, given its secrets. -/
def after (guess : t.Code) (kind : t.Kind) (secrets : List t.Code) : t.Position where
  secrets
  legal := match t.demand with
    | .nothing => p.legal
    | _ => some ((p.legal.getD (List.finRange t.codes)).filter (t.allows guess kind))
  left := p.left - 1

def image (σ : t.Symmetry) : t.Position :=
  let sorted (codes : List t.Code) := (codes.map σ.image).mergeSort
  ⟨sorted p.secrets, p.legal.map sorted, p.left⟩

variable {p} {guess : t.Code} {kind : t.Kind} {least least' : Nat}

theorem allows_after {secrets x} :
    (p.after guess kind secrets).Allows x ↔ p.Allows x ∧ t.allows guess kind x := by
  cases h : p.legal <;> cases d : t.demand <;> simp [after, Allows, allows, h, d]

theorem atLeast_zero : p.AtLeast 0 := fun _ _ => Nat.zero_le _

theorem AtLeast.lower (h : p.AtLeast least) (less : least' ≤ least) : p.AtLeast least' :=
  fun total solved => Nat.le_trans less (h total solved)

theorem Costs.lower (h : p.Costs guess least) (less : least' ≤ least) : p.Costs guess least' :=
  fun total opens => Nat.le_trans less (h total opens)

theorem AtLeast.to_plain (h : p.AtLeast least) : p.plain.AtLeast least :=
  fun total solved => h total (solved.mono (Nat.min_le_left ..) (fun _ => id) (Nat.le_refl _))

theorem AtLeast.of_plain (h : p.plain.AtLeast least) : p.AtLeast least := by
  refine fun total solved => h total ?_
  show t.Solvable (min p.left p.secrets.length) p.secrets p.Allows total
  rw [Nat.min_def]
  split
  · exact solved
  · exact solved.within_length (Nat.le_refl _)

/-- A bound for a position that has the part's secrets, and no fewer legal guesses. -/
theorem AtLeast.part {q : t.Position} (h : q.AtLeast least)
    (secrets : q.secrets = t.part p.secrets guess kind) (left : q.left = p.left - 1)
    (legal : ∀ x, p.Allows x ∧ t.allows guess kind x → q.Allows x) : p.PartCosts guess kind least :=
  fun total solved => h total (secrets ▸ solved.mono (Nat.le_of_eq left.symm) legal (Nat.le_refl _))

theorem costs_of_parts {bounds : t.Kind → Nat} (h : ∀ kind, p.PartCosts guess kind (bounds kind))
    (enough : least ≤ p.secrets.length + sumOver bounds) : p.Costs guess least := by
  intro total ⟨totals, sum, parts⟩
  have := sumOver_le fun kind => h kind _ (parts kind)
  omega

theorem atLeast_of_guesses (some : p.secrets ≠ [])
    (h : ∀ guess, p.Allows guess → ¬ t.Idle p.secrets guess → p.Costs guess least) :
    p.AtLeast least := by
  intro total solved
  obtain ⟨_, guess, legal, useful, opens⟩ := solved.by_useful_guess some
  exact h guess legal useful total opens

theorem allows_image {σ : t.Symmetry} (x : t.Code) (h : (p.image σ).Allows (σ.image x)) :
    p.Allows x := by
  intro legal same
  obtain ⟨y, member, equal⟩ : ∃ y ∈ legal, σ.image y = σ.image x := by simp_all [Allows, image]
  exact σ.one_to_one equal ▸ member

theorem AtLeast.image (h : p.AtLeast least) (σ : t.Symmetry) : (p.image σ).AtLeast least :=
  fun total solved => h total (solved.preimage σ (List.mergeSort_perm ..) allows_image)

theorem Costs.image (h : p.Costs guess least) (σ : t.Symmetry) :
    (p.image σ).Costs (σ.image guess) least :=
  fun total opens => h total (opens.preimage σ (List.mergeSort_perm ..) allows_image)

end Position
end Pegwise.Table
