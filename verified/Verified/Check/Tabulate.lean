import Verified.Check.Basics
import Verified.Check.Hints
import Verified.Theory.Bridge

/-! Numbering a game. Each entry of the table is compared with the specification's score, and each
symmetry is tested on the whole table, so no fact about pegs or words needs a proof. -/
namespace Pegwise
variable (game : Game) (hints : Hints)

/-- The feedback of every guess against one secret. -/
def column (codes : Array Code) [NeZero hints.feedbacks.size] (secret : Code) :
    Option {bytes // ∀ guess : Fin codes.size, game.score codes[guess] secret =
      hints.feedbacks[entry codes.size hints.feedbacks.size bytes guess]} :=
  let scores := Vector.ofFn fun guess : Fin codes.size => game.score codes[guess] secret
  let bytes := pack (scores.toArray.map hints.number)
  if h : every fun guess : Fin codes.size =>
      scores[guess] = hints.feedbacks[entry codes.size hints.feedbacks.size bytes guess] then
    some ⟨bytes, by simpa [scores] using h⟩
  else none

/-- A numbering, with a test for its faithful secrets. -/
structure Numbered extends Numbering game where
  isFaithful : (secret : table.Code) → Shown (Faithful secret)
  listed : ∀ x, code x ∈ game.guesses

def Numbered.new (wanted : Nat → Bool) : Option (Numbered game) :=
  let codes := game.guesses.toArray
  let feedbacks := hints.feedbacks
  if h : feedbacks.size ≠ 0 ∧ (every fun x : Fin codes.size => hints.index codes[x] = x) ∧
      every fun kind : Fin feedbacks.size => hints.number feedbacks[kind] = kind then
    have : NeZero hints.feedbacks.size := ⟨h.1⟩
    let scored : Vector (Option ByteArray) codes.size := inParallel fun secret =>
      if wanted secret then (column game hints codes codes[secret]).map (·.1) else none
    let columns := Vector.ofFn fun secret : Fin codes.size =>
      scored[secret].getD (pack (hints.filler secret))
    have score (guess secret : Fin codes.size) (faithful : scored[secret].isSome) :
        game.score codes[guess] codes[secret] =
          feedbacks[entry codes.size feedbacks.size columns[secret] guess] := by
      obtain ⟨bytes, same⟩ := Option.isSome_iff_exists.1 faithful
      have stored : columns[secret] = bytes := (Vector.getElem_ofFn _).trans (congrArg (Option.getD · _) same)
      simp only [stored]
      simp only [scored, Fin.getElem_fin, inParallel_get, Option.ite_none_right_eq_some,
        Option.map_eq_some_iff] at same
      obtain ⟨_, ⟨_, right⟩, _, rfl⟩ := same
      exact right guess
    let demand : Demand codes.size feedbacks.size :=
      if game.mode = .normal then .nothing
      else if game.mode = .strict ∧ every fun x : Fin codes.size => scored[x].isSome then .misfits
      else .other fun played kind guess => game.allows ⟨codes[played], feedbacks[kind]⟩ codes[guess]
    some {
      table := { codes := codes.size, kinds := feedbacks.size, columns, demand }
      code := (codes[·])
      feedback := (feedbacks[·])
      Faithful secret := scored[secret].isSome
      isFaithful secret := ⟨scored[secret].isSome, id⟩
      listed x := by simp [codes]
      one_to_one {x y} same := by
        have index x := of_decide_eq_true (every_iff.1 h.2.1 x)
        exact Fin.ext (index x ▸ index y ▸ congrArg hints.index same)
      onto guess member := by
        obtain ⟨i, inside, same⟩ := List.getElem_of_mem member
        exact ⟨⟨i, inside⟩, same⟩
      score
      allows played kind guess allowed := by
        have number kind := of_decide_eq_true (every_iff.1 h.2.2 kind)
        unfold Table.allows demand
        by_cases normal : game.mode = .normal
        · simp only [if_pos normal]
        by_cases strict : game.mode = .strict ∧ every fun x : Fin codes.size => scored[x].isSome
        · simp only [if_neg normal, if_pos strict]
          simp only [Game.allows, strict.1, Game.fits, decide_eq_true_eq] at allowed
          have same := congrArg hints.number ((score _ _ (every_iff.1 strict.2 guess)).symm.trans allowed)
          exact decide_eq_true (Fin.ext ((number _).symm.trans (same.trans (number kind))))
        · simpa only [if_neg normal, if_neg strict] using allowed }
  else none

namespace Table

def code? (t : Table) (number : Nat) : Option t.Code := if h : number < t.codes then some ⟨number, h⟩ else none

def hasPlainDemand (t : Table) : Bool := !t.demand matches .other _

/-- An exchange of codes, if it keeps every feedback. -/
def Symmetry.tested (t : Table) (exchange : Nat → Nat) : Option t.Symmetry :=
  let image := Vector.ofFn fun x : t.Code => (t.code? (exchange x)).getD x
  if h : t.hasPlainDemand ∧ (every fun x : t.Code => image[image[x]] = x) ∧
      everyInParallel fun secret : t.Code =>
        let (ours, theirs) := (t.columns[secret], t.columns[image[secret]])
        every fun guess : t.Code =>
          entry t.codes t.kinds theirs image[guess] = entry t.codes t.kinds ours guess then
    have back x := of_decide_eq_true (every_iff.1 h.2.1 x)
    have score guess secret : t.score image[guess] image[secret] = t.score guess secret :=
      of_decide_eq_true (every_iff.1 (everyInParallel_iff.1 h.2.2 secret) guess)
    some {
      image := (image[·])
      one_to_one {x y} same := (back x).symm.trans ((congrArg (image[·]) same).trans (back y))
      onto y := ⟨image[y], back y⟩
      score
      allows played kind guess := by
        have plain := h.1
        unfold hasPlainDemand at plain
        unfold Table.allows
        split
        · rfl
        · rw [score]
        · simp_all }
  else none

end Table
end Pegwise
