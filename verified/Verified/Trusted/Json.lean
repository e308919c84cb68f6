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

def Refusal.map (f : String → String) : Refusal → Refusal
  | .invalid reason => .invalid (f reason)
  | .unreadable reason => .unreadable (f reason)

def atLine {α : Type} (number : Nat) : Read α → Read α := Except.mapError (.map (s!"line {number}: {·}"))

/-- Refuses what would stall or crash Lean's parser, which works out `1e999999999` in full. -/
def needModest (line : String) : Read Unit := do
  let mut (quoted, escaped, digitsLeft, depth) := (false, false, 40, 0)
  for letter in line.chars do
    if quoted then (quoted, escaped) := (escaped || letter != '"', !escaped && letter == '\\')
    else match letter with
      | '"' => quoted := true
      | '[' | '{' => depth := depth + 1; need (depth ≤ 1000) "it is nested over 1000 deep"
      | ']' | '}' => depth := depth - 1
      | ',' => digitsLeft := 40
      | 'e' | 'E' => digitsLeft := 3
      | _ => if letter.isDigit then
        need (0 < digitsLeft) "a number has over 40 digits, or its exponent over 3 digits"
        digitsLeft := digitsLeft - 1

def parse (line : String) : Read Json := do
  needModest line
  (Json.parse (line.dropPrefix '\uFEFF').copy).mapError fun _ => .unreadable "it is cut off, or not JSON"

def field? (object : Json) (key : String) : Option Json := (object.getObjVal? key).toOption

def field {α : Type} (object : Json) (key : String) (read : Json → Read α) : Read α := do
  let some value := field? object key | throw (.unreadable s!"'{key}' is missing")
  (read value).mapError (.map (s!"{key}: {·}"))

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
    need (known.contains key) s!"the key {(key.take 60).copy.quote} is unknown"

def hexDigit? (digit : Char) : Option Nat := "0123456789abcdef".toList.idxOf? digit

end Pegwise
