import Verified.Check.Hints
import Verified.Read.Game

/-! A board's symmetries, as words in exchanges of neighbouring places or colors. Not trusted. -/
namespace Pegwise
open Lean

structure Board where
  pegs : Nat
  colors : Nat
  /-- Whether each place's colors are permuted on their own, as with blacks only. -/
  byPlace : Bool

def exchanged (i x : Nat) : Nat := if x = i then i + 1 else if x = i + 1 then i else x

/-- The exchanges of places, and then those of colors: for all places, or for each in turn. -/
def Board.generators (board : Board) : List (Code → Code) :=
  let ofPlaces := (List.range (board.pegs - 1)).map fun i (code : Code) =>
    code.mapIdx fun place _ => code[exchanged i place]!
  let ofColors (applies : Nat → Bool) := (List.range (board.colors - 1)).map fun i (code : Code) =>
    code.mapIdx fun place color => if applies place then exchanged i color else color
  ofPlaces ++
    if board.byPlace then (List.range board.pegs).flatMap fun own => ofColors (· = own)
    else ofColors fun _ => true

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
  | .pegs pegs colors => pure ⟨pegs, colors, false⟩
  | .words => throw (.invalid "a word game has no symmetries")
  | .table => do
    let places :: colors :: _ ← (← items spelling).toList.mapM text
      | throw (.invalid "the places are not permuted")
    unless colors.length ^ places.length = named.guesses.size do
      throw (.invalid "the table does not count the blacks of such a board")
    return ⟨places.length, colors.length, true⟩

/-- Adds the generators of the board's symmetries. -/
def Board.extend (board : Board) (game : Game) (hints : Hints) : Hints :=
  let codes := (if board.byPlace then allCodes board.colors board.pegs else game.guesses).toArray
  let index := places codes
  let blacks (a b : Code) := (a.zip b).countP fun (x, y) => x == y
  { hints with
    scoresAll := !board.byPlace || game.mode = .strict
    filler := fun secret => codes.map (blacks codes[secret]!)
    generators := board.generators.map fun exchange code => index.getD (exchange codes[code]!) 0 }

end Pegwise
