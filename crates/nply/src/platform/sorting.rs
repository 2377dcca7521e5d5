//! Sorting that is compiled once. The standard sort is large, and would be compiled again for every game's types.

/// `items` from the lowest `rank` up. Those of equal rank keep their order.
pub(crate) fn sorted_by<T>(items: Vec<T>, rank: impl Fn(&T) -> Rank) -> Vec<T> {
    let (mut ranks, mut unplaced, mut sorted) = (Vec::new(), Vec::new(), Vec::new());
    for item in items {
        ranks.push((rank(&item), unplaced.len()));
        unplaced.push(Some(item));
    }
    sort(&mut ranks);
    for (_, place) in ranks {
        sorted.extend(unplaced[place].take());
    }
    sorted
}

/// Numbers to compare in turn.
pub(crate) type Rank = [i32; 4];

#[inline(never)]
fn sort(ranks: &mut [(Rank, usize)]) {
    ranks.sort_unstable();
}
