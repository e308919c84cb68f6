import Std.Data.HashMap.Basic
import Verified.Trusted.Json
import Verified.Spec

/-! The `game` of line 1, as a game of the specification. -/
namespace Pegwise
open Lean

inductive Shape (game : Game) | pegs (pegs colors : Nat) (byKeys : game.score = keys) | words | table

/-- A game, and the names of its guesses and feedbacks in a file. The win is the last feedback. -/
structure Named where
  game : Game
  shape : Shape game
  title : String
  guesses : Array String
  feedbacks : Array (String × Feedback)
  /-- The lists that the title does not tell, with a line for each item and an empty one between them. -/
  listing : Option String := none

def mostCodes : Nat := 2 ^ 17

def places {α : Type} [BEq α] [Hashable α] (items : Array α) : Std.HashMap α Nat :=
  .ofList items.zipIdx.toList

def names (value : Json) : Read (Array String) := do
  let names ← (← items value).mapM text
  need (0 < names.size && (places names).size = names.size) "a list is empty, or repeats a name"
  need (names.size ≤ mostCodes) s!"a list has over {mostCodes} names"
  need (names.all fun name => 0 < name.length && name.length ≤ 60) "a name is empty, or over 60 long"
  need (names.all (!·.contains '\n')) "this checker does not cover a name with a line break, which would blur its digest"
  return names

def listing (lists : List (Array String)) : String :=
  "\n".intercalate <| lists.map fun items => items.foldl (· ++ · ++ "\n") ""

def isSorted {α : Type} [LT α] [DecidableLT α] (items : Array α) : Bool :=
  (items.zip (items.drop 1)).all fun (earlier, later) => earlier < later

/-- Lean knows the letters, the digits and the capitals of ASCII only. -/
def isPastAscii (letter : Char) : Bool := 0x80 ≤ letter.toNat

def readPegs (rules : Json) : Read Named := do
  onlyKeys rules ["kind", "mode", "pegs", "colors", "repeats", "symbols"]
  let mode ← field rules "mode" (oneOf [("normal", .normal), ("strict", .strict)])
  let repeats ← field rules "repeats" (oneOf [("any", .any), ("guesses", .guesses), ("none", .none)])
  let pegs ← field rules "pegs" (whole 1 12)
  let colors ← field rules "colors" (whole 2 16)
  let symbols := (← field rules "symbols" text).toList
  need (symbols.length = colors && symbols.Nodup && symbols.all fun symbol => symbol.isAlphanum || isPastAscii symbol)
    "each color needs a letter or digit of its own"
  need (colors ^ pegs ≤ 2 ^ 24) "this checker does not cover boards of over 2^24 codes with repeats"
  let game := Game.pegs pegs colors repeats mode
  need (game.guesses.length ≤ mostCodes) s!"the game has over {mostCodes} codes"
  let feedbacks := (List.range (pegs + 1)).flatMap fun both => (List.range (both + 1)).filterMap fun black =>
    if black + 1 = pegs ∧ both = pegs then none
    else some (s!"{black}b{both - black}w", .keys black (both - black))
  let suffix := match repeats with
    | .any => "" | .guesses => " with repeats in guesses only" | .none => " without repeats"
  return {
    game, shape := .pegs pegs colors rfl, title := s!"{pegs}x{colors}{suffix}", feedbacks := feedbacks.toArray
    guesses := game.guesses.toArray.map fun code => .ofList (code.map (symbols[·]!)) }

/-- A combining mark would join the letter before it. These blocks of Unicode have none. -/
def standsAlone (letter : Char) : Bool :=
  [(0, 0x2FF), (0x370, 0x482), (0x48A, 0x590), (0x1E00, 0x1FFF)].any fun (first, last) =>
    first ≤ letter.toNat && letter.toNat ≤ last

def readWords (rules : Json) : Read Named := do
  onlyKeys rules ["kind", "mode", "guesses", "answers", "alphabet"]
  let mode ← field rules "mode" (oneOf [("normal", .normal), ("hard", .hard), ("strict", .strict)])
  let guesses ← field rules "guesses" names
  let answers ← field rules "answers" names
  need (isSorted guesses && isSorted answers) "a list is not in order"
  let alphabet ← text ((field? rules "alphabet").getD "")
  need (guesses.all (·.toList.all fun letter =>
      !letter.isUpper && (letter.isLower || isPastAscii letter || alphabet.contains letter)))
    "a word has a capital or a non-letter"
  let length := guesses[0]!.length
  need (guesses.all (·.toList.all standsAlone))
    "this checker covers only Latin, Greek, Cyrillic and Armenian in their main blocks of Unicode, without combining marks"
  need (2 ≤ length && length ≤ 10 && guesses.all (·.length = length))
    "the words must all have the same length, from 2 to 10"
  need (answers.all (places guesses).contains) "an answer is not a guess"
  let codes (words : Array String) := words.toList.map (·.toList.map Char.toNat)
  let feedbacks := (allCodes 3 length).toArray.map fun digits =>
    (.ofList (digits.map (['b', 'y', 'g'][·]!)), .tiles (digits.map ([.grey, .yellow, .green].getD · .grey)))
  return {
    game := .words (codes guesses) (codes answers) mode, shape := .words
    title := s!"words of {length} letters", guesses, feedbacks, listing := listing [answers, guesses] }

def readTable (rules : Json) : Read Named := do
  onlyKeys rules ["kind", "mode", "guesses", "secrets", "feedbacks", "table", "source"]
  let mode ← field rules "mode" (oneOf [("normal", .normal), ("strict", .strict)])
  let guesses ← field rules "guesses" names
  let feedbacks ← field rules "feedbacks" names
  let index := places guesses
  let listed ← field rules "secrets" names
  let some secrets := listed.mapM index.get? | throw (.unreadable "a secret is not a guess")
  need (isSorted secrets) "the secrets are not in the order of the guesses"
  let owners := if mode = .strict then Array.range guesses.size else secrets
  let strings ← (← field rules "table" items).mapM text
  need (strings.size = owners.size) "the table has the wrong number of strings"
  let width := if feedbacks.size ≤ 256 then 2 else 4
  let mut columns : Array (Array Nat) := .replicate guesses.size #[]
  for owner in owners, string in strings do
    let some digits := string.toList.toArray.mapM hexDigit?
      | throw (.unreadable "the table is not in lower-case hex")
    need (digits.size = width * guesses.size) "the table has a string of the wrong length"
    let column := Array.ofFn fun guess : Fin guesses.size =>
      digits.foldl (16 * · + ·) 0 (width * guess) (width * (guess + 1))
    need (column.zipIdx.all fun (entry, guess) =>
        if guess = owner then entry + 1 = feedbacks.size else entry + 1 < feedbacks.size)
      "the table has an unknown feedback, or a false or missing win"
    columns := columns.set! owner column
  return {
    game := .table guesses.size secrets.toList (fun guess secret => columns[secret]![guess]!) mode
    shape := .table, guesses, listing := listing [listed, guesses, feedbacks, strings]
    title := if (field? rules "source").isSome then "a table that may differ from its source" else "a table"
    feedbacks := feedbacks.mapIdx fun i name => (name, .entry i) }

def readGame (rules : Json) : Read Named := do
  (← field rules "kind" (oneOf [("pegs", readPegs), ("words", readWords), ("table", readTable)])) rules

end Pegwise
