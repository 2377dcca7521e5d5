//! What `help` prints.

pub(super) const PLAY: &str = "\
Type a legal move, or:
  rules        say how the game is played
  hint         score every move; again looks deeper; `hint on` does it every turn
  undo, redo   take back your move, or bring it back
  new          start a new game
  level N      set the computer's level, from 1 to 10
  save [FILE]  save the game; `play --load FILE` goes on from it
  review       show what each move lost against the best
  study        open the analysis board, to try other moves
  try again    look for better moves in place of your mistakes
  show         print the board, and the game as text to paste elsewhere
  help         print this
  quit         leave";

pub(super) const STUDY: &str = "\
Type a move for either side; one that the game lacks makes a variation. Or:
  back, next, start, end, go N   step through the line; N is a move's number
  other, game                    go to another move tried here; or back to the game
  review                         show what each move lost against the best
  mistake, turning point         go to the next mistake, or the one that decided
  better                         play the review's move in place of this one
  try again [SIDE]               look for better moves in place of a side's mistakes
  promote, delete                make this variation the main line, or remove it
  comment TEXT, uncomment        write about this move, or remove what is written
  hint, hint on, hint off        score every move, now or at every step
  explore, games, open N         what was played here in the --archive, and by whom
  position [TEXT]                set up a position, or paste a board or a game
  save [FILE], show, rules, quit as in play
  close                          return to the game";

pub(super) const PRACTICE: &str = "Type a better move, or: `answer` to see the best, `next` to go on, `stop` to leave.";

pub(super) const LEGEND: &str = "\
On the board, * is a legal move or a piece that can move, [ ] the last move,
( ) what it changed and < > what decided the game.";
