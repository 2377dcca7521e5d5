//! The header of tags that begins a game of PGN.

use super::content::Rules;
use super::draft::{Dialect, Draft};
use super::scan::{Kind, Line, Scanner};
use super::tag_line::{split_tags, starts_tag};
use super::transcript::Span;
use crate::TextError;
use crate::record::tags::Tags;

/// The game whose header starts with `first`, and ends before a tag that it already has.
pub(super) fn read<'a>(rules: &Rules, dialect: Dialect, first: Line<'a>, scanner: &mut Scanner<'a>) -> Draft {
    let (mut tags, mut rest, mut damaged) = (Tags::default(), String::new(), None);
    let (mut next, mut ahead) = (Some(first), *scanner);
    // Only the remarks that another tag follows are part of the header.
    let (mut remarks, mut in_header) = (Vec::new(), 0);
    while let Some(line) = next.filter(|line| matches!(line.kind, Kind::Tags | Kind::Remark) && rest.is_empty()) {
        if matches!(line.kind, Kind::Remark) {
            remarks.push(line);
        } else {
            let (found, after) = split_tags(&line.text);
            if found.iter().any(|(name, _)| tags.clashes_with(name)) {
                break;
            }
            found.iter().for_each(|(name, value)| tags.add(name, value));
            (*scanner, in_header) = (ahead, remarks.len());
            if starts_tag(&after) { damaged = damaged.or(Some(line.number)) } else { rest = after }
        }
        next = ahead.next();
    }
    let mut draft = Draft { is_tagged: true, ..Draft::with_tags(&*rules.start, tags, dialect) };
    if let Some(line) = damaged {
        draft.replay.failure = Some(TextError::new(format!("the tag on line {line} does not end in `\"]`")));
    }
    remarks[..in_header].iter().for_each(|line| draft.replay.comment(&line.text));
    for line in (Scanner { rest: &rest, number: scanner.number }) {
        match line.kind {
            Kind::Text => draft.feed(&rules.shapes, &line, Span::whole(&rules.shapes, &line.text)),
            Kind::Remark => draft.replay.comment(&line.text),
            _ => drop(
                draft
                    .replay
                    .failure
                    .get_or_insert(TextError::new(format!("line {} holds another game after its tags", line.number))),
            ),
        }
    }
    draft
}
