//! What a lesson asks of the views beside the Lab, and how that reaches them.

use std::cell::RefCell;

use crate::page::build::HandExample;
use crate::page::digits::InspectorTab;
use crate::page::shattering::MaassOrder;

/// One thing for a view to do. It changes nothing if the view already shows what it leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    /// Build shows an example, with the part at this path chosen.
    ShowHandCircuit(HandExample, Option<&'static [usize]>),
    /// Digits shows a gate that has memorised. It opens the Memorised scene if its own network has none.
    ShowMemorisedGate,
    /// The same, unless Digits shows a circuit that has been repaired.
    ShowMemorisedOrRepairedGate,
    /// Digits replaces the gate that has memorised.
    RepairMemorisedGate,
    /// Digits turns its inspector to this tab.
    ShowTab(InspectorTab),
    /// Shattering tries a line on this many dots.
    ShatterWithLine { dots: usize },
    /// Shattering builds Maass's network of this size, for a random table.
    BuildMaassNetwork(MaassOrder),
    /// Shattering runs that network on every point.
    CheckMaassNetwork,
}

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
