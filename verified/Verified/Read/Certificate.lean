import Verified.Read.Board
import Verified.Theory.Sizes

/-! The lines after the first, as hints. Not trusted. -/
namespace Pegwise
open Lean

/-- A byte or two is kept for each pair of a guess and a code that is scored as the secret. -/
def mostPairs : Nat := 2 ^ 30

def Shape.number (shape : Shape) : Feedback → Nat
  | .keys black white =>
    let both := black + white
    both * (both + 1) / 2 + black - match shape with
      | .pegs length _ => if black = length then 1 else 0
      | _ => 0
  | .tiles colors => colors.foldl (3 * · + ·.ctorIdx) 0
  | .entry number => number

/-- For pegs, a family has the same colors, and a class the same number of keys. -/
def Named.families (named : Named) : Option ((Nat → Nat) × (Nat → Nat)) := do
  let .pegs .. := named.shape | none
  let sorted := named.game.guesses.toArray.map (·.mergeSort)
  let index := places (places sorted).keysArray
  let classes := named.feedbacks.map fun | (_, .keys black white) => black + white | _ => 0
  return (fun guess => index.getD sorted[guess]! 0, (classes[·]!))

def pairsOf : List Nat → Option (List (Nat × Nat))
  | [] => some []
  | [_] => none
  | guess :: feedback :: rest => ((guess, feedback) :: ·) <$> pairsOf rest

/-- `steps` has the step of each earlier line. -/
def readStep (named : Named) (steps : Std.HashMap Nat Nat) (line : Json) : StateT (Option Board) Read Step := do
  let word spelling : StateT (Option Board) Read Word := do
    let board ← (← get).elim (named.board spelling) pure
    set (some board)
    board.word spelling
  if let some source := field? line "image" then
    let some source := steps[← whole 0 (2 ^ 40) source]? | throw (.invalid "it is the image of no earlier claim")
    return .image source (← word (← field line "symmetry"))
  let some rows := pairsOf (← (← items (← field line "rows")).toList.mapM (whole 0 mostCodes ·))
    | throw (.unreadable "a row has no feedback")
  need (rows.all fun (guess, kind) => guess < named.guesses.size && kind < named.feedbacks.size)
    "a row is out of range"
  let least ← orNull (whole 0 (2 ^ 40)) (← field line "least")
  return .claim rows (least.getD endless) (← (← items ((field? line "symmetries").getD (.arr #[]))).toList.mapM word)

def readHints (named : Named) (claim : Claim) (head tree : Json) (lines : Array (Nat × String)) : Read Hints := do
  let mut (steps, numbers, board) := (#[], ({} : Std.HashMap Nat Nat), none)
  for (number, line) in lines do
    let (step, found) ← atLine number do readStep named numbers (← parse line) board
    (steps, numbers, board) := (steps.push step, numbers.insert number numbers.size, found)
  let (codes, names) := (places named.game.guesses.toArray, places named.guesses)
  let follow (node : Json) (row : Row) := do
    field? (← field? node "next") (← named.feedbacks[named.shape.number row.feedback]?).1
  let hints : Hints := {
    index := (codes.getD · 0), feedbacks := named.feedbacks.map Prod.snd, number := named.shape.number
    families := named.families, scansLeaves := field? head "leaves" == some "scanned", steps
    strategy := fun rows => do
      let node ← (rows.drop claim.history.length).foldlM follow tree
      names[← (← field? node "guess").getStr?.toOption]? }
  let hints := board.elim hints (·.extend named.game hints)
  let scored := if board.isSome then named.guesses.size else claim.secrets.length
  need (scored * named.guesses.size ≤ mostPairs)
    "this checker does not cover over 2³⁰ pairs of guess and secret, or with symmetries, of guesses"
  return hints

end Pegwise
