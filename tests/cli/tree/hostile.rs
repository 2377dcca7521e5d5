//! A game whose every text tries to be markup.

use nply::tree::{self, Export};
use nply::{Cell, Game, Notation, Outcome, Picture, Side, TextError};

pub(super) const TEXT: &str = "</script><img/src=x/onerror=document.title='run'><!--\"]}\\N&lt;\u{1b}[2J\n\u{2028}é\\";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Hostile(u8);

impl Game for Hostile {
    type Move = u8;

    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.0)]
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        self.0..1
    }

    fn play(&self, _: u8) -> Hostile {
        Hostile(1)
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 1).then_some(Outcome::DRAW)
    }
}

impl Notation for Hostile {
    const NAME: &'static str = TEXT;

    fn move_text(_: u8) -> String {
        TEXT.to_owned()
    }

    fn position_text(&self) -> String {
        TEXT.to_owned()
    }

    fn parse_position(_: &str) -> Result<Hostile, TextError> {
        Err(TextError::new("positions are only written"))
    }

    fn side_name(_: Side) -> &'static str {
        TEXT
    }
}

/// What `write` makes of the game's tree.
pub(super) fn exported(write: impl Fn(&Export<Hostile>, &mut Vec<u8>) -> std::io::Result<()>) -> String {
    let draw = |_: &Hostile| {
        let mut picture = Picture::grid(1, 1, |_, _| Cell::Text(TEXT.to_owned()));
        picture.row_labels = vec![TEXT.to_owned()];
        picture
    };
    let mut bytes = Vec::new();
    write(&Export::new(tree::build(&Hostile(0), 1).unwrap()).unwrap().drawing_by(draw), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_games_text_stays_text() {
    let json = exported(|export, out| export.json(out));
    let parsed: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&parsed["nodes"][1]["move"], &parsed["nodes"][1]["position"]), (&TEXT.into(), &TEXT.into()));

    let html = exported(|export, out| export.html(out));
    assert!(!html.contains("<img") && !html.contains("<!--") && html.matches("</script>").count() == 2);

    let (text, dot) = (exported(|export, out| export.text(out)), exported(|export, out| export.dot(out)));
    assert_eq!(text.lines().count(), 3);
    assert!(dot.contains(r#"<!--\"]}\\N&amp;lt;"#), "{dot}");
    assert!([json, html, text, dot].iter().all(|export| !export.contains('\u{1b}')));
}
