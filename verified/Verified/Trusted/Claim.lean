import Verified.Trusted.Game

/-! Line 1 as a claim of the specification, and that claim in words. -/
namespace Pegwise
open Lean

def newestVersion : Nat := 4

def Named.code (named : Named) (name : Json) : Option Code :=
  name.getStr?.toOption.bind (List.lookup · (named.guesses.toList.zip named.game.guesses))

def readClaim (head : Json) : Read ((named : Named) × {claim : Claim // claim.game = named.game}) := do
  need (field? head "format" == some "pegwise-proof") "not a pegwise proof"
  let version ← field head "version" (whole 1 (2 ^ 30))
  need (version ≤ newestVersion) s!"format version {version} is newer than this checker"
  onlyKeys head ["format", "version", "game", "objective", "max_guesses", "opener", "history", "value", "leaves"]
  need ((field? head "leaves").all ([Json.str "scanned", Json.str "scanned twice"].contains ·))
    "leaves can only be scanned, or scanned twice"
  let named ← field head "game" readGame
  let game := named.game
  let objective ← field head "objective" (oneOf [("total", .total), ("worst", .worst)])
  let cap ← field head "max_guesses" (orNull (whole 1 200))
  let value ← field head "value" (orNull (whole 1 (2 ^ 40)))
  let legal (rows : List Row) (name : Json) (reason : String) : Read Code :=
    ((named.code name).filter fun guess => rows.all (game.allows · guess)).elim (throw (.invalid reason)) pure
  let history ← (← field head "history" items).foldlM (init := []) fun rows row => do
    let #[guess, feedback] ← items row | throw (.unreadable "a row needs a guess and a feedback")
    let some feedback := feedback.getStr?.toOption.bind (List.lookup · named.feedbacks.pop.toList)
      | throw (.invalid "the history has a win, or an unknown feedback")
    return rows ++ [⟨← legal rows guess "the history has an illegal guess", feedback⟩]
  let opener ← field head "opener" (orNull (legal history · "the opener is not legal"))
  let claim : Claim := { game, objective, cap, opener, history, value }
  if claim.secrets.isEmpty then throw (.invalid "no secret fits the history")
  return ⟨named, claim, rfl⟩

def Named.statement (named : Named) (claim : Claim) : String :=
  let game := claim.game
  let guess (code : Code) := named.guesses[game.guesses.idxOf code]!.quote
  let row (row : Row) := s!"after {guess row.guess} got {(named.feedbacks.find? (·.2 = row.feedback)).elim "" (·.1.quote)}"
  let count (n : Nat) (one many : String) := s!"{n} {if n = 1 then one else many}"
  let (secrets, guesses) := ((count · "secret" "secrets"), (count · "guess" "guesses"))
  let mode := match game.mode with | .normal => "normal" | .hard => "hard" | .strict => "strict"
  let result := match claim.value, claim.objective with
    | none, _ => "no strategy always wins"
    | some value, .total => s!"the least total is {value}"
    | some value, .worst => s!"the least worst case is {value}"
  let (remaining, turn) := if claim.history.isEmpty then ([], "first") else
    ([s!"for the {secrets claim.secrets.length} left and counting those rows"], "next")
  let clauses := [s!"In {named.title} ({secrets game.secrets.length}, {guesses game.guesses.length})", s!"{mode} mode"]
    ++ claim.history.map row ++ remaining ++ claim.opener.toList.map (s!"playing {guess ·} {turn}")
    ++ claim.cap.toList.map (s!"within {guesses ·}") ++ [result]
  ", ".intercalate clauses ++ "."

end Pegwise
