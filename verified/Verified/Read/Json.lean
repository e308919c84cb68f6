import Lean.Data.Json.Parser
import Lean.Data.Json.Printer

/-! Taking values out of JSON, or saying why not. -/
namespace Pegwise
open Lean

inductive Refusal
  /-- The proof is wrong. -/
  | invalid (reason : String)
  /-- It is not a proof, or not one that this checker covers. -/
  | unreadable (reason : String)

abbrev Read := Except Refusal

def need (condition : Bool) (reason : String) : Read Unit :=
  unless condition do throw (.unreadable reason)

def atLine {α : Type} (number : Nat) : Read α → Read α := Except.mapError fun
  | .invalid reason => .invalid s!"line {number}: {reason}"
  | .unreadable reason => .unreadable s!"line {number}: {reason}"

def parse (line : String) : Read Json :=
  (Json.parse (line.dropPrefix '\uFEFF').copy).mapError fun _ => .unreadable "it is cut off, or not JSON"

def field (object : Json) (key : String) : Read Json :=
  (object.getObjVal? key).mapError fun _ => .unreadable s!"'{key}' is missing"

def field? (object : Json) (key : String) : Option Json := (object.getObjVal? key).toOption

def text (value : Json) : Read String := value.getStr?.mapError fun _ => .unreadable "expected text"

def items (value : Json) : Read (Array Json) :=
  value.getArr?.mapError fun _ => .unreadable "expected a list"

def whole (least most : Nat) (value : Json) : Read Nat :=
  (value.getNat?.toOption.filter fun n => least ≤ n && n ≤ most).elim
    (throw (.unreadable s!"expected a whole number from {least} to {most}")) pure

def orNull {α : Type} (read : Json → Read α) : Json → Read (Option α)
  | .null => pure none
  | value => some <$> read value

def oneOf {α : Type} (choices : List (String × α)) (value : Json) : Read α := do
  (choices.lookup (← text value)).elim
    (throw (.unreadable s!"expected one of {choices.map Prod.fst}")) pure

/-- An unknown key could change what is claimed. -/
def onlyKeys (object : Json) (known : List String) : Read Unit := do
  let .obj pairs := object | throw (.unreadable "expected an object")
  for key in pairs.keys do
    need (known.contains key) s!"the key {key.quote} is unknown"

def hexDigit? (digit : Char) : Option Nat := "0123456789abcdef".toList.idxOf? digit

end Pegwise
