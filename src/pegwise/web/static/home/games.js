/** The named games, as the page offers them. The engine knows their rules. */

import { digestOf } from "../common/memory.js";

export const wordsIn = (text) => text.split(/[\s,;]+/).filter(Boolean);

const TERMINAL_WORDS = wordsIn(`
  bastion battery battles captain capture cartoon caution central certain contain control counter
  curtain default defense deliver factory feature fiction fortune harvest history hunters lantern
  machine mention mission monster mystery nuclear partner passion pattern pioneer portion protect
  reactor section serpent shelter silence station surface survive venture victory warning western`);
const OPENERS = wordsIn(`
  abbey badge blimp brick chalk civic cloud dwarf eagle fjord fuzzy gecko ghost haunt igloo jumbo
  kayak knelt lemon mango mummy nymph ozone pixel plaza quilt rhyme salsa tulip vivid waltz yacht`);
const TERMINAL_SIZE = 12;

const shuffled = (words, seed) =>
  words.toSorted((one, other) => digestOf([seed, one]) - digestOf([seed, other]));

/** A terminal's worth of words, for a player who has none of their own. */
export const terminalOf = (seed) => shuffled(TERMINAL_WORDS, seed).slice(0, TERMINAL_SIZE).sort();

/** The adversary has no secret that a day could change, so a daily game has its first guess given. */
export const openerOf = (seed) => shuffled(OPENERS, seed)[0];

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
