/** A cell by its index, or a reserve by its piece's symbol. */
export type Spot = number | string;
/** A piece's symbol (for a glyph: its side, letter and character), "." for a free cell, " " for a gap, or a list that holds the cell's text. */
export type Content = string | [string];
export type Side = 0 | 1;
export type Point = [x: number, y: number];

/** As `diagram.rs` writes it. */
export interface Picture {
  size: [columns: number, rows: number];
  cells: Record<number, Content>;
  counts: [number, number] | null;
  columnLabels: string[];
  rowLabels: string[];
  isSlanted: boolean;
  /** Each cell's, or empty. */
  regions: number[];
  topAndBottom: Side | null;
  reserves: [symbol: string, left: number][];
  covered: [cell: number, symbol: string][];
  names: [cell: number, name: string][];
  decisive: Spot[];
  stars: Spot[];
  /** What the dice show. Empty between two rolls. */
  roll: string | null;
}

export interface Look {
  sides: [string, string];
  colours: [string, string];
  surface: "felt" | "rack" | "chequers" | "honeycomb" | "wood" | "slate";
}

/** All that a board shows. */
export interface Scene {
  picture: Picture;
  look: Look;
  /** Whether the grid is upside down. */
  isTurned: boolean;
  /** Whose reserve lies below the grid. */
  near: Side;
  /** The spots of the last move, and the other cells that it changed. */
  played: Spot[];
  changed: Spot[];
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A cell is 100 units wide. */
export interface Layout {
  whole: Box;
  frame: Box;
  fontSize: number;
  /** Every cell but the gaps, and every reserve. */
  spots: Spot[];
  /** The middle of a place in the grid, or beside it. */
  at(column: number, row: number): Point;
  centre(spot: Spot): Point;
  /** As a path. */
  outline(spot: Spot): string;
}
