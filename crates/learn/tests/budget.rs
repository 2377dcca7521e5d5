//! A ceiling on memory that cannot be kept.

use nply_learn::Trainer;
use nply_othello::Othello;

#[test]
fn too_little_memory_for_the_weights_is_refused() {
    let error = Trainer::new(Othello::new()).memory(8 << 20).round().unwrap_err();
    assert!(error.to_string().contains("training othello needs at least"), "{error}");
}
