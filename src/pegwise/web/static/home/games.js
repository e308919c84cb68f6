/** The named games, as the page offers them. The engine knows their rules. */

/** A terminal's worth of words, for a player who has none of their own. */
export const TERMINAL =
  "bastion battery captain caution certain curtain fiction mention pattern portion section station";

// `tiles` says that it has Wordle's feedback, and `fixed` that it has its own boards and codemaker.
export const GAMES = {
  classic: { title: "Classic", like: "Like Mastermind: 4 pegs, 6 colors" },
  wordle: { title: "Five-letter words", like: "Like Wordle", tiles: true },
  super: { title: "Super", like: "Like Super Mastermind: 5 pegs, 8 colors" },
  "bulls-and-cows": { title: "Bulls and Cows", like: "The paper game: 4 digits" },
  dordle: { title: "Two words", like: "Like Dordle", tiles: true, fixed: true },
  quordle: { title: "Four words", like: "Like Quordle", tiles: true, fixed: true },
  octordle: { title: "Eight words", like: "Like Octordle", tiles: true, fixed: true },
  absurdle: { title: "The dodging word", like: "Like Absurdle", tiles: true, fixed: true },
  word500: { title: "Counted letters", like: "Like Word500" },
  fallout: { title: "Terminal", like: "Like hacking in Fallout" },
  nerdle: { title: "Equations", like: "Like Nerdle", tiles: true },
  "mini-nerdle": { title: "Short equations", like: "Like Mini Nerdle", tiles: true },
};

export const wordsIn = (text) => text.split(/[\s,;]+/).filter(Boolean);
