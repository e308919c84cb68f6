import Verified.Check.Pegs
import Verified.Trusted.Game

/-! A board's symmetries, as words in exchanges of neighbouring places or colors. Not trusted. -/
namespace Pegwise
open Lean

structure Board where
  pegs : Nat
  colors : Nat
  /-- Whether each place's colors are permuted on their own, as with blacks only. -/
  byPlace : Bool

/-- With blacks only: the exchanges of places, and then those of the colors of each place in turn. -/
def Board.generators (board : Board) : List (Code → Code) :=
  (List.range (board.pegs - 1)).map swapped ++
    (List.range board.pegs).flatMap fun place =>
      (List.range (board.colors - 1)).map fun color code => code.modify place (exchanged color)

/-- The exchanges of a bubble sort, in the order in which they are made. -/
def exchanges (size : Nat) (spelling : Json) : Read (List Nat) := do
  let some order := (← text spelling).toList.mapM (hexDigit? ·.toLower)
    | throw (.unreadable "a symmetry is not in hex")
  unless order.mergeSort = List.range size do throw (.invalid "a symmetry is not made of permutations")
  let mut order := order.toArray
  let mut made := []
  for _ in [:size] do
    for i in [:size - 1] do
      if order[i]! > order[i + 1]! then
        (order, made) := (order.swapIfInBounds i (i + 1), i :: made)
  return made.reverse

def Board.word (board : Board) (spelling : Json) : Read Word := do
  let places :: colors := (← items spelling).toList | throw (.unreadable "a symmetry is empty")
  unless colors.length = (if board.byPlace then board.pegs else 1) do
    throw (.invalid "a symmetry is not of this board")
  let ofColors ← colors.zipIdx.flatMapM fun (own, place) =>
    List.map (board.pegs - 1 + place * (board.colors - 1) + ·) <$> exchanges board.colors own
  return (← exchanges board.pegs places).reverse ++ ofColors

/-- The board of a game. For a table, it is the one that a symmetry names. -/
def Named.board (named : Named) (spelling : Json) : Read Board :=
  match named.shape with
  | .pegs pegs colors _ => pure ⟨pegs, colors, false⟩
  | .words => throw (.invalid "a word game has no symmetries")
  | .table => do
    let places :: colors :: _ ← (← items spelling).toList.mapM text
      | throw (.invalid "the places are not permuted")
    unless colors.length ^ places.length = named.guesses.size do
      throw (.invalid "the table does not count the blacks of such a board")
    return ⟨places.length, colors.length, true⟩

/-- Adds the generators of the symmetries of a table of blacks. -/
def Board.extend (board : Board) {game : Game} (hints : Hints game) : Hints game :=
  if !board.byPlace then hints else
  let codes := (allCodes board.colors board.pegs).toArray
  let index := places codes
  { hints with
    scoresAll := game.mode = .strict
    filler := fun secret => codes.map (blacks codes[secret]!)
    generators := board.generators.map fun exchange code => index.getD (exchange codes[code]!) 0 }

end Pegwise
