//! The tree as a page. All of the game's text goes in as JSON, which the script shows only as text.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::rc::Rc;

use nply_page::TREE_BODY;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::listing::{Entry, Listing, Search};
use super::safe_json::{self, Stream};
use super::wording::Wording;
use crate::board::{Diagram, Look};
use crate::tree::alpha_beta::{Bound, Limit};
use crate::{Picture, Side};

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Game tree</title>"#;

/// The `Data` of `nply-page`'s `tree/data.d.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    title: String,
    sides: [&'static str; 2],
    is_best_first: bool,
    nodes: Stream<'a, Node>,
    searches: [Stream<'a, Step>; 2],
    // These two are gathered while the nodes are written.
    words: &'a RefCell<BTreeMap<i32, String>>,
    look: &'a Cell<Option<Look>>,
}

/// A node as a list. Keys would double the page, and so would whole pictures.
struct Node {
    entry: Entry,
    picture: Option<Rc<Picture>>,
    before: Option<Rc<Picture>>,
}

/// A visit: its node, alpha and beta with their sources, what it returns, and why it skips any moves.
type Step = (usize, End, End, i32, Bound, Option<String>);
type End = Option<(i32, usize)>;

pub(super) fn write(
    listing: Listing<'_>,
    best_first: &Search,
    is_best_first: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Listing { wording, seen_sides: sides, search, entries } = listing;
    let wording = Wording { sides, ..wording };
    write!(out, "{HEAD}\n<style>\n{}</style>\n{TREE_BODY}", nply_page::tree_style())?;
    write!(out, r#"<script type="application/json" id="data">"#)?;
    let (words, look, mut path) = (RefCell::new(BTreeMap::new()), Cell::new(None), Vec::new());
    let nodes = Stream::new(entries.map(|mut entry| {
        let (value, picture) = (entry.value.value(), entry.picture.take().map(Rc::new));
        words.borrow_mut().entry(value.0).or_insert_with(|| wording.value(value));
        if entry.id == 0 {
            look.set(picture.as_ref().map(|picture| Look::new(sides, picture)));
        }
        path.truncate(entry.ply as usize);
        let before = path.last().cloned().flatten();
        path.push(picture.clone());
        Node { entry, picture, before }
    }));
    let searches = [search, best_first].map(|search| steps(search, &wording));
    let title = wording.title();
    safe_json::write(out, &Data { title, sides, is_best_first, nodes, searches, words: &words, look: &look })?;
    writeln!(out, "</script>\n<script type=\"module\">\n{}</script>\n</html>", nply_page::tree_script())
}

fn steps<'a>(search: &Search, wording: &'a Wording<'_>) -> Stream<'a, Step> {
    let (mut visits, end) = (search.0.clone(), |limit: Option<Limit>| limit.map(|it| (it.value.0, it.source)));
    visits.sort_unstable_by_key(|visit| visit.order);
    Stream::new(
        visits
            .into_iter()
            .map(move |it| (it.node, end(it.alpha), end(it.beta), it.returned.0, it.bound, wording.reason(&it))),
    )
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (entry, mut list) = (&self.entry, serializer.serialize_seq(None)?);
        let flags = [
            entry.is_best,
            entry.score.is_proven(),
            entry.turn == Side::Second,
            entry.is_over,
            entry.is_best_move,
            entry.is_chance,
        ];
        list.serialize_element(&entry.parent.unwrap_or(0))?;
        list.serialize_element(&flags.into_iter().enumerate().map(|(place, bit)| u8::from(bit) << place).sum::<u8>())?;
        list.serialize_element(entry.mv.as_deref().unwrap_or("root"))?;
        list.serialize_element(&entry.position)?;
        list.serialize_element(&entry.value.value().0)?;
        list.serialize_element(
            &self.picture.as_deref().map(|it| Diagram { picture: it, before: self.before.as_deref() }),
        )?;
        if !entry.merged.is_empty() || entry.odds.is_some() {
            list.serialize_element(&entry.merged)?;
        }
        entry.odds.iter().try_for_each(|odds| list.serialize_element(odds))?;
        list.end()
    }
}
