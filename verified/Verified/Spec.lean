/-! # What it means for a claim to be true

This file is all the mathematics that a reader must trust. It imports nothing. -/
namespace Pegwise

/-- The colors of a row of pegs, the letters of a word, or the one number of a table's code. -/
abbrev Code := List Nat

inductive Tile | grey | yellow | green
  deriving DecidableEq

inductive Feedback
  | keys (black white : Nat)
  | tiles (colors : List Tile)
  | entry (number : Nat)
  deriving DecidableEq

/-- Pegs: a black key for each peg in its place, and a white key for each other peg that can be
paired off with a peg of its color. -/
def keys (guess secret : Code) : Feedback :=
  let black := (guess.zip secret).countP fun (ours, theirs) => ours == theirs
  let unpaired := guess.foldl List.erase secret
  .keys black (secret.length - unpaired.length - black)

/-- Words: a letter in its place is green. From the left, each other letter is yellow if the
secret has a spare copy of it, which it then uses up. -/
def tiles (guess secret : Code) : Feedback :=
  let pairs := guess.zip secret
  .tiles (paint pairs ((pairs.filter fun (ours, theirs) => ours != theirs).map Prod.snd))
where paint : List (Nat × Nat) → List Nat → List Tile
  | [], _ => []
  | (ours, theirs) :: rest, spare =>
    if ours = theirs then .green :: paint rest spare
    else if ours ∈ spare then .yellow :: paint rest (spare.erase ours)
    else .grey :: paint rest spare

inductive Mode | normal | hard | strict
  deriving DecidableEq

structure Game where
  guesses : List Code
  secrets : List Code
  score : (guess secret : Code) → Feedback
  mode : Mode

/-- Where a color may be used twice: anywhere, in guesses only, or nowhere. -/
inductive Repeats | any | guesses | none
  deriving DecidableEq

def allCodes (colors : Nat) : (pegs : Nat) → List Code
  | 0 => [[]]
  | pegs + 1 => (List.range colors).flatMap fun color => (allCodes colors pegs).map (color :: ·)

def Game.pegs (pegs colors : Nat) (repeats : Repeats) (mode : Mode) : Game where
  guesses := (allCodes colors pegs).filter fun code => repeats ≠ .none ∨ code.Nodup
  secrets := (allCodes colors pegs).filter fun code => repeats = .any ∨ code.Nodup
  score := keys
  mode

def Game.words (guesses secrets : List Code) (mode : Mode) : Game :=
  { guesses, secrets, score := tiles, mode }

/-- Any other game. Its codes are numbered from 0, and so are its feedbacks. -/
def Game.table (guesses : Nat) (secrets : List Nat) (entry : (guess secret : Nat) → Nat)
    (mode : Mode) : Game where
  guesses := (List.range guesses).map ([·])
  secrets := secrets.map ([·])
  score guess secret := .entry (entry (guess.headD 0) (secret.headD 0))
  mode

structure Row where
  guess : Code
  feedback : Feedback

/-- Whether the row is what this code would have answered, as the secret. -/
def Game.fits (game : Game) (row : Row) (code : Code) : Bool :=
  game.score row.guess code = row.feedback

/-- Strict mode allows only guesses that fit the row. In hard mode, green letters stay in place,
and each letter is used at least as often as the row showed it, green or yellow. -/
def Game.allows (game : Game) (row : Row) (guess : Code) : Bool :=
  match game.mode, row.feedback with
  | .strict, _ => game.fits row guess
  | .hard, .tiles colors =>
    let old := row.guess.zip colors
    let shown := (old.filter fun (_, color) => color != .grey).map Prod.fst
    (old.zip guess).all (fun ((letter, color), new) => color != .green || new == letter)
      && shown.all fun letter => shown.count letter ≤ guess.count letter
  | _, _ => true

def Game.Legal (game : Game) (rows : List Row) (guess : Code) : Prop :=
  guess ∈ game.guesses ∧ ∀ row ∈ rows, game.allows row guess

/-- A strategy is any way at all to choose the next guess from the rows so far. -/
abbrev Strategy := List Row → Code

/-- Going on from these rows, the strategy plays only legal guesses, and the first of them that is
the secret is guess number `n`. -/
def Game.Finds (game : Game) (strategy : Strategy) (secret : Code) (rows : List Row) :
    (n : Nat) → Prop
  | 0 => False
  | n + 1 =>
    let guess := strategy rows
    game.Legal rows guess ∧
      if guess = secret then n = 0
      else game.Finds strategy secret (rows ++ [⟨guess, game.score guess secret⟩]) n

inductive Objective | total | worst

/-- Line 1 of a proof. Nothing here asks that the opener and the history be legal, or that the
history have no win: the program refuses such a line before it makes a claim of it. -/
structure Claim where
  game : Game
  objective : Objective
  cap : Option Nat
  opener : Option Code
  history : List Row
  value : Option Nat

/-- The secrets that fit the history. -/
def Claim.secrets (claim : Claim) : List Code :=
  claim.game.secrets.filter fun secret => claim.history.all (claim.game.fits · secret)

def Objective.of : Objective → (lengths : List Nat) → Nat
  | .total, lengths => lengths.sum
  | .worst, lengths => lengths.foldr max 0

/-- The strategy starts with the opener, finds every secret within the cap, and has this total or
worst case. The rows of the history count as guesses. -/
def Claim.Reaches (claim : Claim) (strategy : Strategy) (value : Nat) : Prop :=
  (∀ opener ∈ claim.opener, strategy claim.history = opener) ∧
  ∃ more : Code → Nat,
    (∀ secret ∈ claim.secrets,
      claim.game.Finds strategy secret claim.history (more secret) ∧
      ∀ cap ∈ claim.cap, claim.history.length + more secret ≤ cap) ∧
    value = claim.objective.of (claim.secrets.map (claim.history.length + more ·))

/-- Some strategy reaches the value, and none does better. With no value, no strategy keeps the
cap. -/
def Claim.Holds (claim : Claim) : Prop :=
  match claim.value with
  | some best =>
    (∃ strategy, claim.Reaches strategy best) ∧
      ∀ strategy value, claim.Reaches strategy value → best ≤ value
  | none => ∀ strategy value, ¬ claim.Reaches strategy value

end Pegwise
