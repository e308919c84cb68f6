import Verified.Check.Numbered
import Verified.Check.Pairs

/-! Numbering any game by a table. Each entry is compared with the specification's score, and each
symmetry is tested on the whole table, so no fact about words needs a proof. -/
namespace Pegwise
variable (game : Game) (hints : Hints game)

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

/-- An exchange of codes, if it keeps every feedback. -/
def Table.Symmetry.tested (t : Table) (exchange : Nat → Nat) : Option t.Symmetry :=
  let image := Vector.ofFn fun x : t.Code => (t.code? (exchange x)).getD x
  if h : everyInParallel fun secret : t.Code => every fun guess : t.Code =>
      t.score image[guess] image[secret] = t.score guess secret then
    ofExchange image fun guess secret => of_decide_eq_true (every_iff.1 (everyInParallel_iff.1 h secret) guess)
  else none

/-- The most memory for the sets of guesses that confuse two secrets. -/
def pairBytes : Nat := 5 * 2 ^ 30

def Numbered.ofTable (possible : Nat → Bool) : Option (Numbered game) := do
  let codes := game.guesses.toArray
  let feedbacks := hints.feedbacks
  let some ⟨index⟩ := Indexed.test game hints feedbacks.toVector | none
  if some : feedbacks.size = 0 then none else
  have : NeZero hints.feedbacks.size := ⟨some⟩
  let scored : Vector (Option ByteArray) codes.size := inParallel fun secret =>
    if hints.scoresAll || possible secret then (column game hints codes codes[secret]).map (·.1) else none
  let columns := Vector.ofFn fun secret : Fin codes.size => scored[secret].getD (pack (hints.filler secret))
  let numbering := index.numbering (.columns columns) (scored[·].isSome) fun guess secret faithful => by
    obtain ⟨bytes, same⟩ := Option.isSome_iff_exists.1 faithful
    have stored : columns[secret] = bytes := (Vector.getElem_ofFn _).trans (congrArg (Option.getD · _) same)
    simp only [Scores.get, stored]
    simp only [scored, Fin.getElem_fin, inParallel_get, Option.ite_none_right_eq_some,
      Option.map_eq_some_iff] at same
    obtain ⟨_, ⟨_, right⟩, _, rfl⟩ := same
    exact right guess
  return { numbering with
    isFaithful (secret : Fin codes.size) := ⟨scored[secret].isSome, id⟩
    generators := ← hints.generators.mapM (Table.Symmetry.tested numbering.table)
    sieve := (Table.Pairs.new ((List.finRange _).filter (possible ·.val)) pairBytes).sieve }

end Pegwise
