// The requests of `src/protocol.rs`, and their answers.

import type { Look, Picture, Side, Spot } from "./types.d.ts";

/** A whole game. The page changes nothing in it but by a request. */
export interface Kept {
  game: string;
  variant: string;
  seats: string[];
  record?: string;
  undone?: string[];
  /** The moves to the position on the analysis board, if that is open. */
  line?: string[] | null;
  practice?: object | null;
}

/** A comment that has been typed, and is not in the record yet. */
export interface Draft {
  line: string[];
  text: string;
}

/** A game as it is stored. Later releases must read every earlier form, so a new key is optional. */
export interface Shelved {
  id: string;
  /** Of its last change. */
  time: number;
  label: string;
  players?: string;
  result?: string;
  link: string;
  isOver: boolean;
  kept: Kept;
  drafts?: Draft[];
  /** The tab that has stored it. */
  tab?: string;
  /** In a tab's own copy: what its address may be at a reload. */
  addresses?: string[];
}

/** What a server keeps of a deleted game, so that another port's storage does not bring it back. */
export interface Deleted {
  id: string;
  time: number;
  isDeleted: true;
}

/** A server's folder of games. */
export interface Copies {
  list(): Promise<(Shelved | Deleted | null)[]>;
  keep(game: Shelved | Deleted): Promise<unknown>;
}

/** Those of the session's controller that the page uses. */
export type Command =
  | "pass"
  | "roll"
  | "resign"
  | "undo"
  | "redo"
  | "study"
  | "close"
  | "back"
  | "forward"
  | "start"
  | "end"
  | "game"
  | "better"
  | "promote"
  | "delete"
  | { move: string }
  | { visit: string[] }
  | { other: { backward: boolean } }
  | { mistake: { backward: boolean } }
  | { setComment: string }
  | { tryAgain: Side };

/** What needs no search, and changes the game or may. */
export type Change =
  | Command
  | "look"
  | { begin: { position: string; moves: string } }
  | { load: number | null }
  | { seat: string[] }
  | { clock: string };
export type Question = "catalogue" | "rules" | { write: string } | { why: Spot[] };
/** A move needs a search in practice. */
export type Search = "think" | "review" | { move: string } | { hint: number };

export interface Request<Action> {
  kept?: Kept;
  action: Action;
  /** The milliseconds since `kept` arrived. */
  elapsed?: number;
}

/** The engine, in a server or in workers. An answer is JSON, or a `Refusal` or `Lost` is thrown. */
export interface Backend {
  ask<Answer>(request: Request<Change | Question>, file?: Blob): Promise<Answer>;
  search<Answer>(request: Request<Search>, signal: AbortSignal): Promise<Answer>;
  copies?: Copies;
}

export interface Changed {
  kept: Kept;
  view: View;
  news: string;
  /** How long the computer searched for its move. */
  seconds: number;
}

/** The games of a file, to choose from. */
export interface Several {
  count: number;
  games: string[];
}

export interface Written {
  text: string;
  losses: string[];
}

export interface Catalogue {
  games: { name: string; title: string; about: string; variants: string[]; variant: string; formats: string[] }[];
  chosen: string | null;
  seats: [label: string, meaning: string, isHuman: boolean[]][];
  opponents: { player: string; label: string; meaning: string }[];
  opponent: string;
}

export type Choice = [text: string, spots: Spot[]];

/** As `src/view.rs` describes it. */
export interface View {
  title: string;
  mode: "play" | "over" | "study" | "practice";
  look: Look;
  picture: Picture;
  upper: Side | null;
  ply: number;
  turn: Side | null;
  players: [string, string];
  /** The seconds left as the view was made. */
  clocks?: { left: [number, number]; running: Side | null };
  timeControl: string | null;
  choices: Choice[];
  chosen: [text: string, symbol: string][];
  marked: Spot[];
  mustCapture: boolean;
  played: Spot[];
  changed: Spot[];
  headline: string;
  detail: string;
  result: string;
  verdict: { text: string; isWon: boolean } | null;
  next: "think" | "pass" | "roll" | "review" | null;
  allowed: string[];
  list: { moves: Listed[]; current: number | null };
  link: { position: string; moves: string };
  study: {
    graph: ({ height: number; lead: string } | null)[];
    played: number;
    better: Spot[];
    comment: string;
    summary: string;
  } | null;
}

export interface Listed {
  text: string;
  number: number | null;
  side: Side;
  isRoll?: boolean;
  after: number | null;
  depth: number;
  note?: { mark: string; loss: string | null; comment: string };
}

export interface Hint {
  basis: string;
  isProven: boolean;
  moves: { text: string; score: string; short: string; isBest: boolean; sequel: string }[];
}
