import type { Look, Picture } from "../board/types.d.ts";

/** A value is for the root's side, on the library's scale. `Data.words` has its text. */
export type Value = number;
export type Id = number;

/** A node comes before its children. Its picture has only what differs from its parent's. */
export type Row = [
  parent: Id,
  flags: number,
  move: string,
  position: string,
  value: Value,
  picture: Partial<Picture> | null,
  merged?: string[],
  odds?: [some: number, all: number],
];

/** One end of a window, and the node that returned it. */
export type End = [value: Value, source: Id] | null;
export type Bound = "exact" | "lower" | "upper";

/** As `html.rs` writes it. */
export interface Data {
  title: string;
  sides: [string, string];
  isBestFirst: boolean;
  nodes: Row[];
  /** In the game's order, and best first: the visits as they begin. */
  searches: [node: Id, alpha: End, beta: End, returned: Value, bound: Bound, reason: string | null][][];
  words: Record<Value, string>;
  look: Look | null;
}

export interface Visit {
  id: Id;
  order: number;
  alpha: End;
  beta: End;
  returned: Value;
  bound: Bound;
  /** Why some of its moves are skipped. */
  reason: string | null;
  /** The first step at it, and the last. */
  entered: number;
  left: number;
}

/** The search enters a node, gets a value back from its `child`, skips its other moves, or ends. */
export interface Step {
  kind: "enter" | "back" | "cut" | "end";
  visit: Visit;
  child?: Visit;
  alpha: End;
  beta: End;
}

export interface Walk {
  isBestFirst: boolean;
  visits: Map<Id, Visit>;
  steps: Step[];
}

/** What the page shows. */
export interface TreeView {
  walk: Walk;
  selected: Id;
  /** `null` is the whole search. */
  step: number | null;
  showsPruned: boolean;
  showsMinimax: boolean;
  /** Whether every node is open, and not only those on the way to the selected one. */
  isAllOpen: boolean;
  /** Whether the selected node hides its moves. */
  isClosed: boolean;
}
