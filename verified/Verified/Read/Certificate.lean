import Verified.Read.Board
import Verified.Trusted.Program
import Verified.Verify

/-! The lines after the first, as hints for the checker. Not trusted. -/
namespace Pegwise
open Lean

/-- But for pegs, a byte or two is kept for each pair of a guess and a code that is scored as the secret. -/
def mostPairs : Nat := 2 ^ 30

/-- A feedback's number in a file, but for the win of pegs, which no row and no tree can have. -/
def Feedback.number : Feedback → Nat
  | .keys black white => triangle (black + white) + black
  | .tiles colors => colors.foldl (3 * · + ·.ctorIdx) 0
  | .entry number => number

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
    return .image source (← word (← field line "symmetry" pure))
  let some rows := pairsOf (← (← field line "rows" items).toList.mapM (whole 0 mostCodes ·))
    | throw (.unreadable "a row has no feedback")
  need (rows.all fun (guess, kind) => guess < named.guesses.size && kind < named.feedbacks.size)
    "a row is out of range"
  let least ← field line "least" (orNull (whole 0 (2 ^ 40)))
  return .claim rows (least.getD endless) (← (← items ((field? line "symmetries").getD (.arr #[]))).toList.mapM word)

def Proof.hints (proof : Proof) : Read (Hints proof.claim.game) := do
  let { head, named, claim, .. } := proof
  let (number, tree) :: lines := proof.rest | throw (.unreadable "the file is cut off")
  let tree ← atLine number do field (← parse tree) "tree" pure
  let mut (steps, numbers, board) := (#[], ({} : Std.HashMap Nat Nat), none)
  for (number, line) in lines do
    let (step, found) ← atLine number do readStep named numbers (← parse line) board
    (steps, numbers, board) := (steps.push step, numbers.insert number numbers.size, found)
  let (codes, names) := (places named.game.guesses.toArray, places named.guesses)
  let follow (node : Json) (row : Row) := do
    field? (← field? node "next") (← named.feedbacks[row.feedback.number]?).1
  let hints : Hints proof.claim.game := {
    board := match proof.named.shape with
      | .pegs pegs colors byKeys => some ⟨(pegs, colors), proof.same_game ▸ byKeys⟩
      | _ => none
    index := (codes.getD · 0), feedbacks := named.feedbacks.map Prod.snd, number := Feedback.number
    scans := [none, some "scanned", some "scanned twice"].idxOf ((field? head "leaves").bind (·.getStr?.toOption))
    steps
    strategy := fun rows => do
      let node ← (rows.drop claim.history.length).foldlM follow tree
      names[← (← field? node "guess").getStr?.toOption]? }
  let scored := if board.isSome then named.guesses.size else claim.secrets.length
  need (hints.board.isSome || scored * named.guesses.size ≤ mostPairs)
    "this checker does not cover over 2^30 pairs of guess and secret, or with symmetries, of guesses"
  return board.elim hints (·.extend hints)

def Proof.explain (proof : Proof) (fault : Fault) : Refusal :=
  let invalid (line : Nat) (reason : String) := .invalid s!"line {proof.rest[line]!.1}: {reason}"
  match fault with
  | .strategy => invalid 0 "the strategy does not reach the value by legal play within the cap"
  | .hints => .invalid "the game does not have the symmetries that the proof uses"
  | .step i => invalid (i + 1) "nothing shows that this claim is true"
  | .conclusion =>
    invalid (proof.rest.length - 1) "the claims end before they prove the value; is the file cut off?"

def checker : Checker where
  check proof share shares := proof.hints.bind fun hints =>
    (verify proof.claim hints share shares).elim (.ok ()) (.error <| proof.explain ·)
  sound proof shares some passed := by
    cases read : proof.hints <;> simp only [read, Except.bind] at passed
    · exact nomatch passed 0 some
    · rename_i hints
      refine sound proof.claim hints some fun share inside => ?_
      have := passed share inside
      cases found : verify proof.claim hints share shares <;> simp_all

end Pegwise
