//! Counts an analysis's steps against its budget.

use std::cell::Cell;

use crate::base::job::{Limit, pause};

const WORK_PER_PAUSE: u64 = 200_000;

thread_local! {
    static CHARGED: Cell<u64> = const { Cell::new(0) };
}

/// Adds steps to the budget that ticks next. It is for work that is put off until a result is needed, and so is done
/// where no budget is at hand.
pub fn charge(steps: usize) {
    CHARGED.set(CHARGED.get() + steps as u64);
}

/// Counts work against the budget.
pub struct WorkBudget {
    pub spent: u64,
    limit: u64,
    next_pause: u64,
}

impl WorkBudget {
    pub fn new(limit: u64) -> Self {
        CHARGED.set(0);
        Self { spent: 0, limit, next_pause: WORK_PER_PAUSE }
    }

    /// The steps so far, with those that were charged since the last tick.
    pub fn total(self) -> u64 {
        self.spent + CHARGED.take()
    }

    /// Pauses if it is time to, and fails once the budget is spent.
    pub async fn tick(&mut self) -> Result<(), Limit> {
        self.spent += CHARGED.take();
        if self.spent >= self.next_pause {
            self.next_pause = self.spent + WORK_PER_PAUSE;
            pause().await;
        }
        if self.spent > self.limit { Err(Limit::Checks) } else { Ok(()) }
    }
}
