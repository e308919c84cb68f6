import Verified.Read.Certificate
import Verified.Read.Claim
import Verified.Verify

/-! `verify < PROOF` exits 0 if the proof is valid, 1 if it is not, and 2 if it cannot be read. -/
open Pegwise

def run (input : ByteArray) : Read String := do
  let some input := String.fromUTF8? input
    | throw (.unreadable "this is not UTF-8 text; pipe a compressed proof through gzip -dc")
  let lines := ((input.splitOn "\n").zipIdx 1).filterMap fun (line, number) =>
    if line.all Char.isWhitespace then none else some (number, line)
  let (first, head) :: (second, tree) :: steps := lines | throw (.unreadable "the file is cut off")
  let head ← atLine first (parse head)
  let (named, claim) ← atLine first (readClaim head)
  let tree ← atLine second do field (← parse tree) "tree"
  let hints ← readHints named claim head tree steps.toArray
  let invalid (number : Nat) (reason : String) := atLine number (throw (.invalid reason))
  match verify claim hints with
  | .ok ⟨holds⟩ => return verdict head named claim holds
  | .error .strategy => invalid second "the strategy does not reach the value by legal play within the cap"
  | .error .hints => invalid first "the game does not have the symmetries that the proof uses"
  | .error (.step i) => invalid steps[i]!.1 "nothing shows that this claim is true"
  | .error .conclusion =>
    invalid lines.getLast!.1 "the claims end before they prove the value; is the file cut off?"

def main (arguments : List String) : IO UInt32 := do
  let usage := throw (.unreadable "usage: gzip -dcf PROOF | verify")
  let result ← if arguments.isEmpty then
    try run <$> (← IO.getStdin).readBinToEnd catch _ => pure usage
  else pure usage
  match result with
  | .ok text => IO.println text; return 0
  | .error (.invalid reason) => IO.println s!"INVALID {reason}"; return 1
  | .error (.unreadable reason) => IO.eprintln reason; return 2
