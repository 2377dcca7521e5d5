//! What SGF calls the things that PGN has too.

/// Each tag, and its property.
pub(super) const TAG_KEYS: [(&str, &str); 6] =
    [("First", "PB"), ("Second", "PW"), ("Event", "EV"), ("Site", "PC"), ("Date", "DT"), ("Round", "RO")];

/// Each judgement, and its property and value.
pub(super) const MARKS: [(&str, &str, &str); 6] =
    [("!", "TE", "1"), ("!!", "TE", "2"), ("?", "BM", "1"), ("??", "BM", "2"), ("!?", "IT", ""), ("?!", "DO", "")];
