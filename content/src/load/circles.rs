//! Finding definitions that wait for each other.

use crate::{Catalog, Id};

/// For each definition, whether following its `needs` leads into a circle.
pub(super) fn stuck_in_circles<T>(catalog: &Catalog<T>, needs: impl Fn(&T) -> &[Id<T>]) -> Vec<bool> {
    let mut unmet: Vec<_> = catalog.iter().map(|(_, definition)| needs(definition).len()).collect();
    let mut needed_by = vec![Vec::new(); catalog.count()];
    for (id, definition) in catalog.iter() {
        needs(definition).iter().for_each(|need| needed_by[need.index()].push(id.index()));
    }
    let mut free: Vec<_> = (0..unmet.len()).filter(|&index| unmet[index] == 0).collect();
    while let Some(met) = free.pop() {
        for &waiting in &needed_by[met] {
            unmet[waiting] -= 1;
            free.extend((unmet[waiting] == 0).then_some(waiting));
        }
    }
    unmet.into_iter().map(|count| count > 0).collect()
}
