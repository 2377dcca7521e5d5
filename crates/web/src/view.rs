//! All that the page shows of a session.

use nply::board::{Diagram, Look, Place, Symbol};
use nply::{Cell, Picture, Side, Spot};
use nply_session::board::{Board, Trace, must_capture};
use nply_session::erased::AnyRecord;
use nply_session::play::{GameSession, Turn, narration};
use nply_session::review::graph_heights;
use nply_session::study::Study;
use nply_session::words::capitalized;
use nply_session::{controller, describe};
use serde::{Serialize, Serializer};

use crate::move_list::MoveList;
use crate::players::{Verdict, names_in};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct View {
    title: String,
    #[serde(flatten)]
    state: controller::View,
    look: Look,
    #[serde(serialize_with = "whole")]
    picture: Picture,
    /// The side whose pieces begin at the top, if one's do.
    upper: Option<usize>,
    ply: usize,
    turn: Option<usize>,
    players: [String; 2],
    time_control: Option<String>,
    /// The moves that a person may make now, each with its spots.
    choices: Vec<(String, Vec<Place>)>,
    /// Those that end in the choice of a piece, each with that piece.
    chosen: Vec<(String, Symbol)>,
    /// Where they begin, if that is worth a mark.
    marked: Vec<Place>,
    must_capture: bool,
    played: Vec<Place>,
    changed: Vec<Place>,
    headline: String,
    detail: String,
    /// Of the game, whatever position is on show. Empty while it goes on.
    result: String,
    verdict: Option<Verdict>,
    /// The controls that do not always apply, and do now.
    allowed: Vec<&'static str>,
    list: MoveList,
    link: Link,
    study: Option<StudyView>,
}

#[derive(Serialize)]
struct Link {
    /// Empty for the usual start.
    position: String,
    moves: String,
}

#[derive(Serialize)]
struct StudyView {
    /// For each move of the game.
    graph: Vec<Option<Reading>>,
    /// How many moves of the game are on the board.
    played: usize,
    /// The spots of the move that the review prefers to the last one.
    better: Vec<Place>,
    comment: String,
    summary: String,
}

#[derive(Serialize)]
struct Reading {
    height: f64,
    lead: String,
}

fn whole<S: Serializer>(picture: &Picture, serializer: S) -> Result<S::Ok, S::Error> {
    Diagram { picture, before: None }.serialize(serializer)
}

impl View {
    pub(crate) fn new(session: &GameSession) -> View {
        let (shown, study, state) = (session.shown(), session.study(), session.view());
        let board = Board::new(shown, shown.plies());
        let choices = board.choices.iter().filter(|_| state.invites_move);
        let first_spots = choices.clone().filter_map(|choice| choice.spots.first().copied());
        let changed = board.cells().map(|(spot, _)| spot).filter(|&spot| board.trace(spot) == Some(Trace::Changed));
        let (record, must_capture) = (session.record(), state.invites_move && must_capture(shown, &board));
        let (headline, detail) = match study {
            Some(study) => (study.caption(), study.ending().unwrap_or_default()),
            None => standing(session, &*record, must_capture),
        };
        let variant = Some(shown.stored_variant()).filter(|name| !name.is_empty()).map(|name| format!(" {name}"));
        let position = if shown.has_usual_start() { String::new() } else { shown.position_text_at(0) };
        View {
            title: narration::title(shown.info()) + &variant.unwrap_or_default(),
            state,
            look: board.look(),
            upper: session.seating().game().start().picture_at(0).as_ref().and_then(upper_side),
            ply: shown.plies(),
            turn: (shown.outcome().is_none() && state.mode != controller::Mode::Over).then(|| shown.turn().index()),
            players: names_in(session, &*record),
            time_control: session.time_control().map(|control| control.to_string()),
            chosen: choices.clone().filter_map(|it| Some((it.text.clone(), Symbol(it.chosen()?)))).collect(),
            choices: choices.map(|it| (it.text.clone(), places(&board, it.spots.iter().copied()))).collect(),
            marked: places(&board, first_spots.filter(|&spot| board.is_marked_legal(spot))),
            must_capture,
            played: places(&board, board.last_spots().iter().copied()),
            changed: places(&board, changed),
            headline,
            detail,
            result: describe::recorded_result(&*record, session.history())
                .map(|it| capitalized(&it))
                .unwrap_or_default(),
            verdict: Verdict::new(session).filter(|_| study.is_none()),
            allowed: allowed(session),
            list: MoveList::new(session),
            link: Link { position, moves: describe::transcript(shown) },
            study: study.filter(|study| study.practice().is_none()).map(|study| StudyView::new(study, &board)),
            picture: board.picture,
        }
    }
}

/// The page asks for a choice of piece once it has all the other spots.
fn places(board: &Board, spots: impl Iterator<Item = Spot>) -> Vec<Place> {
    spots.filter(|spot| !matches!(spot, Spot::Choice(_))).map(|spot| Place::of(spot, &board.picture)).collect()
}

/// Whose turn it is, or the result and its cause.
fn standing(session: &GameSession, record: &dyn AnyRecord, must_capture: bool) -> (String, String) {
    let mover = session.history().mover();
    let headline = match session.turn() {
        Turn::Human if must_capture => format!("{mover} to move, and must capture."),
        Turn::Human => format!("{mover} to move."),
        Turn::Computer(_) => format!("{mover} is thinking…"),
        Turn::Pass(_) => format!("{mover} has no move and must pass."),
        Turn::Roll => format!("{mover} rolls…"),
        Turn::Over => narration::result(session).unwrap_or_default(),
    };
    let stated = describe::recorded_result(record, session.history()).filter(|_| !session.is_over());
    let stated = stated.map(|result| format!("The game ended here: {result}."));
    (headline, describe::ending(session.history()).or(stated).unwrap_or_default())
}

fn allowed(session: &GameSession) -> Vec<&'static str> {
    let controls = match session.study() {
        None => vec![
            ("undo", session.can_undo()),
            ("redo", session.history().plies() < session.ahead().plies()),
            ("resign", session.can_undo() && matches!(session.turn(), Turn::Human)),
        ],
        Some(study) => {
            let (plies, is_reviewed) = (study.here().plies(), study.assessment().is_complete());
            let has_erred = |side: Side| is_reviewed && !study.mistakes(&[side]).is_empty();
            vec![
                ("back", plies > 0),
                ("forward", !study.steps()[plies].next.is_empty() || study.here().forced_pass().is_some()),
                ("other", !study.alternatives().is_empty()),
                ("better", study.mistake_before(plies).is_some()),
                ("mistake", Side::BOTH.into_iter().any(has_erred)),
                ("tryFirst", has_erred(Side::First) && !study.is_in_variation()),
                ("trySecond", has_erred(Side::Second) && !study.is_in_variation()),
                ("game", !study.is_in_variation()),
                ("variation", study.is_in_variation()),
                ("answer", study.practice().is_some_and(|practice| !practice.is_answered())),
            ]
        }
    };
    controls.into_iter().filter_map(|(name, is_allowed)| is_allowed.then_some(name)).collect()
}

/// The side whose pieces all lie above its opponent's in `start`.
fn upper_side(start: &Picture) -> Option<usize> {
    let rows = |side: Side| {
        let has = move |cells: &Vec<Cell>| cells.iter().any(|cell| matches!(cell, Cell::Piece(it) if it.side == side));
        start.rows.iter().position(has).zip(start.rows.iter().rposition(has))
    };
    let is_above =
        |&side: &Side| rows(side).zip(rows(!side)).is_some_and(|((_, lowest), (highest, _))| lowest < highest);
    Side::BOTH.into_iter().find(is_above).map(Side::index)
}

impl StudyView {
    fn new(study: &Study, board: &Board) -> StudyView {
        let (here, sides, counts_chances) = (study.here(), study.game().sides(), study.game().info().counts_chances());
        let values: Vec<_> = study.assessment().moves.iter().map(|it| it.as_ref().map(|it| it.after.value)).collect();
        let readings = graph_heights(&values).into_iter().zip(&values);
        let opening = study.opening().map(|name| format!("Opening: {name}."));
        let summary = study.summary().filter(|_| study.assessment().is_complete());
        StudyView {
            graph: readings
                .map(|(height, value)| {
                    Some(Reading { height: height?, lead: describe::lead((*value)?, sides, counts_chances) })
                })
                .collect(),
            played: here.plies().min(study.fork()),
            better: places(board, study.better_spots().into_iter()),
            comment: study.comment(),
            summary: Vec::from_iter(opening.into_iter().chain(summary)).join(" "),
        }
    }
}
