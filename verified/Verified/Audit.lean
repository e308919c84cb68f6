import Lean
import Verified.Examples
import Verified.Main

/-! Fails the build if anything in this package could make the theorem false, or make the program
run other code than the theorem is about. -/
open Lean

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def isOurs (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any (env.header.moduleNames[·.toNat]!.getRoot = `Verified)

def faultsOf (name : Name) (info : ConstantInfo) : CoreM (List String) := do
  let env ← getEnv
  -- Lean compiles a recursive function from a copy of its equations, which it generates itself.
  let isNamedCopy := (Compiler.isUnsafeRecName? name).isSome
  let isCopy := isNamedCopy && (declRangeExt.find? env name).isNone
  let types := info.type.getUsedConstants
  let axioms := (← collectAxioms name).toList.filter (!standardAxioms.contains ·)
  let flags := [
    (info.isUnsafe && !isCopy, "is unsafe"),
    (info.isPartial && !isCopy || info matches .opaqueInfo _, "is partial or opaque"),
    (isNamedCopy && !isCopy, "would be compiled in place of another function"),
    ((← Meta.isInstance name) && !types.any (isOurs env) && (declRangeExt.find? env name).isSome,
      "is an instance for Lean's own types, and so could change what trusted code means"),
    (types.any [``Macro, ``ParserDescr, ``TrailingParserDescr, ``Syntax].contains ||
      types.any (`Lean.Elab).isPrefixOf, "extends the language"),
    (isExtern env name, "is extern"),
    ((getExportNameFor? env name).isSome, "is exported, and so could replace a function of Lean's"),
    ((Compiler.getImplementedBy? env name).isSome, "is implemented by another function"),
    (Compiler.hasCSimpAttribute env name, "replaces a function in compiled code"),
    (hasInitAttr env name, "runs at the start")]
  return axioms.map (s!"rests on the axiom {·}") ++ (flags.filter Prod.fst).map Prod.snd

run_meta do
  let env ← getEnv
  for module in env.header.moduleNames, data in env.header.moduleData do
    if module.getRoot = `Verified then
      for name in data.constNames, info in data.constants do
        for fault in ← faultsOf name info do
          logError m!"{name} {fault}"

/-- The statement of the theorem, pinned. -/
example : ∀ claim hints, (Pegwise.verify claim hints).isOk → claim.Holds := Pegwise.sound
