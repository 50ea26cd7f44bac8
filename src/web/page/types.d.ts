// The shapes of what `src/web` sends. Strings of SVG are drawn and escaped there.

/** A cell's number, its candidates as bits, and whether it is open, given, deduced or entered. */
type Change = [cell: number, values: number, origin: number];

/** A cell's middle is in half squares. Only an edge is upright or not. */
type Site = [name: string, middle: [across: number, down: number], upright: boolean | null];

interface Face {
  glyph: string;
  name: string;
  placed: string;
  pencil: string;
}

interface Sheet {
  title: string | null;
  kind: string;
  credits: string[];
  warnings: string[];
  givens: number;
  pictorial: boolean;
  marked: boolean;
  svg: string;
  faces: Face[];
  places: [row: number, column: number][];
  /** Unless all cells are squares. A hidden cell has none. */
  sites?: (Site | null)[];
  beams?: [cells: number[], light: string][];
  start: Change[];
}

interface Figure {
  under: string;
  over: string;
  inset?: string;
  cases?: string[];
  walk?: { case: number | null; text: string }[];
  focus: [x: number, y: number] | null;
}

interface Frame {
  rule: string;
  title: string;
  sentence: string;
  brief: string;
  phase: string | null;
  hand: boolean;
  first: boolean;
  changes: Change[];
  figure: Figure;
}

interface Remark {
  tone: string;
  text: string;
  figure: Figure;
}

interface Extension {
  keep: number;
  frames: Frame[];
  runs: { phase: string; at: number }[];
  ending: Remark | null;
}

/** Something shown in place of the cursor's step, until the cursor moves. */
type Aside = ({ remark: Remark } | { frame: Frame }) & { buttons?: HTMLElement[] };

interface Phase {
  name: string;
  title: string;
  rules: { spec: string; on: boolean }[];
}

interface Plan {
  name: string;
  policy: string;
  seed?: string;
  phases: Phase[];
}

interface Whole {
  game: number;
  /** Why the game will not outlast the server, if it will not. */
  unkept: string | null;
  /** The name that it was last saved under. */
  name: string | null;
  sheet: Sheet;
  reel: Extension;
  at: number;
  plan: Plan | null;
  plans: Plan[];
  titles: Record<string, string>;
}

/** A refused move has only its remark. */
type Update =
  | { game: number; unkept: string | null; at: number; reel: Extension; remark: Remark | null }
  | { remark: Remark };

interface Advice {
  game: number;
  remarks: Remark[];
  frames: Frame[];
  /** Whether it offers to take back the mistakes that it points out. */
  mends?: boolean;
  /** For each rule, how many steps are listed and how many it sees. */
  groups?: [listed: number, seen: number][];
}

interface Comparison {
  reels: Extension[];
  common: number;
  only: number[][];
  likeness: string;
}

interface Pasted {
  name: string;
  bytes: string;
  variants: string[];
  symbols: string | null;
  boxes: number[] | null;
  rank: number;
  was?: string;
}

type Source =
  | "start"
  | "latest"
  | { playing: number }
  | { number: number }
  | { saved: string }
  | { text: Pasted }
  | { typed: { blank: number; givens: [cell: number, value: number][] } };

type Preview = { rank: number; count: number } & (
  { fault: string } | { sheet: Sheet; verdict: Remark }
);

interface Entry {
  number: number;
  own: boolean;
  kind: string;
  description: string | null;
  title: string | null;
  technique: string | null;
  rating: number | null;
  hardest: string | null;
  level?: string | null;
  /** The names of the rules that it needs. */
  rules: string[];
  counters: { givens: number; total_runs?: number };
}

interface SavedGame {
  name: string;
  saved: number;
  kind: string | null;
  done: [placed: number, cells: number] | null;
}

interface GameInPlay {
  game: number;
  title: string | null;
  kind: string;
  moves: number;
  left: number;
}

/** Where a tab stands. */
interface Place {
  id: number;
  at: number;
  before: boolean;
  plan: Plan;
}

/** A part of a drawing, by its edges. */
interface View {
  left: number;
  top: number;
  right: number;
  bottom: number;
}
