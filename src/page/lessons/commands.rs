//! Takes a lesson's commands to the views that carry them out.

use std::cell::RefCell;

use crate::page::lessons::ViewCommand;

type CommandHandler = Box<dyn Fn(ViewCommand) -> bool>;

thread_local!(static HANDLERS: RefCell<Vec<CommandHandler>> = RefCell::default());

/// Adds a handler for as long as the page lasts. It returns false for a command that is another's, or too early.
pub fn handle(handler: impl Fn(ViewCommand) -> bool + 'static) {
    HANDLERS.with_borrow_mut(|handlers| handlers.push(Box::new(handler)));
}

/// Whether a view carried the command out. None does before it has been mounted.
pub fn send(command: ViewCommand) -> bool {
    HANDLERS.with_borrow(|handlers| handlers.iter().any(|handler| handler(command)))
}
