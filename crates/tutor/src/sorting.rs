//! A stable sort that is compiled once. The standard one adds some kilobytes to the lab's
//! download for every type and key that it is used with.

use std::cmp::Ordering;

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    arrange(items, order(items.len(), &|a, b| items[a].cmp(&items[b])));
}

/// Each key is worked out once.
pub(crate) fn sort_by_key<T, Key: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> Key) {
    let mut keys = Vec::new();
    for item in &*items {
        keys.push(key(item));
    }
    arrange(items, order(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
}

/// For each place, the position of the item that belongs there.
#[inline(never)]
fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<_> = (0..length).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// Follows each cycle of the permutation.
fn arrange<T>(items: &mut [T], mut sources: Vec<usize>) {
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort_on_every_short_list() {
        for code in 0..4_u32.pow(6) {
            let mut ours: Vec<_> = (0..6).map(|place| (code >> (2 * place) & 3, place)).collect();
            let (mut standard, mut whole) = (ours.clone(), ours.clone());
            standard.sort_by_key(|item| item.0);
            super::sort_by_key(&mut ours, |item| item.0);
            super::sort(&mut whole);
            assert_eq!((&ours, &whole), (&standard, &standard));
        }
    }
}
