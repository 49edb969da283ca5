// What the page can ask of the library, and what it gets back. The other side is in ../core.

export interface Fault {
  message: string;
  helps: string[];
  isWarning: boolean;
  place: Place | null;
}

export interface Place {
  file: string;
  line: number;
  from: number;
  to: number;
  /** What to put there so that it is only story. */
  story: string | null;
}

export interface Step {
  number: number | null;
  heading: string;
  /** Positions in the game's remarks. */
  remarks: number[];
  lines: { depth: number; text: string }[];
  hint: string | null;
}

export interface Game {
  verdict: string[];
  remarks: { quote: string; text: string }[];
  proof: Step[];
  /** The headings and then the rows, unless the game is too large. */
  table: string[][] | null;
}

export interface Case {
  name: string;
  diff?: string;
  answer?: string;
  failure?: string;
}

export interface SpecReport {
  faults: Fault[];
  unchecked: string[];
  inputFaults: Fault[];
  generated?: string;
  code?: string;
  validity?: "valid" | "invalid" | "not checked";
}

export interface Wish {
  people: number;
  difficulty: string | null;
  count: number;
  seed: number;
}

/** Each job, with its request and its result. A game that got no answer is null. */
export interface Jobs {
  solve: [{ text: string; language: string | null }, { language: string; games: (Game | null)[]; faults: Fault[] }];
  notation: [{ text: string }, string];
  puzzle: [Wish, string];
  worksheet: [Wish, string];
  check: [{ text: string; roles: string[] }, number[]];
  logik: [object, { grammar: string; meanings: string }];
  extend: [
    { grammar: string; meanings: string; own: string; accepted: Record<string, string> },
    { faults: Fault[]; cases: Case[]; files: Record<string, string> },
  ];
  draft: [{ statement: string }, string];
  spec: [{ spec: string; input: string; seed: number; size: string; language: string }, SpecReport];
}

/** After a crash the worker is of no more use. */
export type Reply = { done: unknown } | { failed: string; hasCrashed?: boolean };
