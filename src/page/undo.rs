//! Undo and redo, for every view.

/// What Undo and Redo lead to, each with the nearest last. An entry is whatever a change replaced.
#[derive(Clone)]
pub struct Undo<T> {
    pub earlier: Vec<T>,
    pub later: Vec<T>,
    most: usize,
}

impl<T> Default for Undo<T> {
    fn default() -> Self {
        Self::keeping(100)
    }
}

impl<T> Undo<T> {
    /// One that forgets all but the latest so many changes.
    pub fn keeping(most: usize) -> Self {
        Self { earlier: Vec::new(), later: Vec::new(), most }
    }

    /// Notes what a change has replaced.
    pub fn record(&mut self, replaced: T) {
        self.later.clear();
        self.earlier.push(replaced);
        if self.earlier.len() > self.most {
            self.earlier.remove(0);
        }
    }

    /// Takes the last change back. `swap` puts an entry in place, and gives what was there.
    pub fn undo(&mut self, swap: impl FnOnce(T) -> T) {
        self.later.extend(self.earlier.pop().map(swap));
    }

    /// Makes an undone change again.
    pub fn redo(&mut self, swap: impl FnOnce(T) -> T) {
        self.earlier.extend(self.later.pop().map(swap));
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn clear(&mut self) {
        *self = Self::keeping(self.most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::mem::replace;

    #[test]
    fn the_latest_changes_are_undone_and_redone_until_a_new_one_is_made() {
        let mut undo = Undo::keeping(2);
        let mut value = 3;
        (0..3).for_each(|before| undo.record(before));
        (0..3).for_each(|_| undo.undo(|entry| replace(&mut value, entry)));
        assert_eq!((value, undo.can_undo()), (1, false));
        undo.redo(|entry| replace(&mut value, entry));
        assert_eq!((value, undo.can_redo()), (2, true));
        undo.record(value);
        assert!(!undo.can_redo());
    }
}
