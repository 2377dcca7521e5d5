//! `analyze` and `solve`.
