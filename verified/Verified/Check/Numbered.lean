import Verified.Check.Hints
import Verified.Check.Tally
import Verified.Theory.Bridge

/-! A game whose codes and feedbacks are numbered, with all that makes its positions quick to check. -/
namespace Pegwise

structure Numbered (game : Game) extends Numbering game where
  isFaithful : (secret : table.Code) → Shown (Faithful secret)
  generators : List table.Symmetry
  /-- Not a function that makes one: Lean would compile that so that each scan made it anew. -/
  sieve : table.Sieve

/-- No guess and no feedback is listed twice. -/
structure Indexed (game : Game) {kinds : Nat} (feedbacks : Vector Feedback kinds) : Prop where
  one_to_one : ∀ {x y : Fin game.guesses.toArray.size}, game.guesses.toArray[x] = game.guesses.toArray[y] → x = y
  distinct : ∀ {a b : Fin kinds}, feedbacks[a] = feedbacks[b] → a = b

theorem eq_of_index {α : Type} {n : Nat} {item : Fin n → α} {index : α → Nat}
    (h : every fun x => index (item x) = x.val) {x y : Fin n} (same : item x = item y) : x = y := by
  have back x := of_decide_eq_true (every_iff.1 h x)
  exact Fin.ext (back x ▸ back y ▸ congrArg index same)

def Indexed.test (game : Game) (hints : Hints game) {kinds : Nat} (feedbacks : Vector Feedback kinds) :
    Option (PLift (Indexed game feedbacks)) :=
  let codes := game.guesses.toArray
  if h : (every fun x : Fin codes.size => hints.index codes[x] = x) ∧
      every fun kind : Fin kinds => hints.number feedbacks[kind] = kind then
    some ⟨eq_of_index h.1, eq_of_index h.2⟩
  else none

/-- The numbering of scores that are the game's, for the secrets that are `scored`. -/
def Indexed.numbering {game : Game} {kinds : Nat} [NeZero kinds] {feedbacks : Vector Feedback kinds}
    (indexed : Indexed game feedbacks) (scores : Scores game.guesses.toArray.size)
    (scored : Fin game.guesses.toArray.size → Bool)
    (score : ∀ guess secret, scored secret → game.score game.guesses.toArray[guess] game.guesses.toArray[secret] =
      feedbacks[scores.get (kinds := kinds) guess secret]) : Numbering game :=
  let codes := game.guesses.toArray
  let demand : Demand codes.size kinds :=
    if game.mode = .normal then .nothing
    else if game.mode = .strict ∧ every scored then .misfits
    else .other fun played kind guess => game.allows ⟨codes[played], feedbacks[kind]⟩ codes[guess]
  { table := { codes := codes.size, kinds, scores, demand }
    code := (codes[·])
    feedback := (feedbacks[·])
    Faithful secret := scored secret
    one_to_one := indexed.one_to_one
    onto guess member := by
      obtain ⟨i, inside, same⟩ := List.getElem_of_mem member
      exact ⟨⟨i, inside⟩, same⟩
    score
    allows played kind guess allowed := by
      unfold Table.allows demand
      by_cases normal : game.mode = .normal
      · simp only [if_pos normal]
      by_cases strict : game.mode = .strict ∧ every scored
      · simp only [if_neg normal, if_pos strict]
        simp only [Game.allows, strict.1, Game.fits, decide_eq_true_eq] at allowed
        exact decide_eq_true (indexed.distinct ((score _ _ (every_iff.1 strict.2 guess)).symm.trans allowed))
      · simpa only [if_neg normal, if_neg strict] using allowed }

namespace Table

def hasPlainDemand (t : Table) : Bool := !t.demand matches .other _

/-- A map of the codes that keeps every feedback, if it is its own inverse. -/
def Symmetry.ofExchange {t : Table} (image : Vector t.Code t.codes)
    (score : ∀ guess secret : t.Code, t.score image[guess] image[secret] = t.score guess secret) : Option t.Symmetry :=
  if h : t.hasPlainDemand ∧ every fun x : t.Code => image[image[x]] = x then
    have back x := of_decide_eq_true (every_iff.1 h.2 x)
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
