//! Pinned node counts. A change that is meant to alter no search leaves them as they are.

use nply::{Engine, Query};
use nply_gobblers::Gobblers;

#[test]
fn searches_and_the_solve_visit_the_pinned_nodes() {
    let start = Gobblers::new();
    let found = [
        Engine::new().search(&start, &Query::new().depth(5)),
        Engine::new().search(&start, &Query::new().depth(8).nodes(1 << 40)),
        Engine::new().solve(&start, &Query::new()),
    ];
    assert_eq!(found.map(|analysis| analysis.unwrap().nodes), [6212, 9855, 10_041]);
}
