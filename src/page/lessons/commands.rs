//! What a lesson asks of the views beside the Lab, and how that reaches them.

use std::cell::RefCell;

use crate::page::build::HandExample;
use crate::page::digits::InspectorTab;
use crate::page::shattering::MaassOrder;
use crate::page::views::ViewName;

/// One thing for a view to do. It changes nothing if the view already shows what it leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    /// Build shows an example, and may choose its output gate.
    ShowHandCircuit { example: HandExample, chooses_gate: bool },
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

impl ViewCommand {
    /// Those of a view, each under its name in a lesson's file.
    pub fn of(view: ViewName) -> Vec<(&'static str, Self)> {
        let example = |example, chooses_gate| Self::ShowHandCircuit { example, chooses_gate };
        match view {
            ViewName::Build => vec![
                ("open fence", example(HandExample::OpenFence, false)),
                ("quarter", example(HandExample::Quarter, false)),
                ("gate of the quarter", example(HandExample::Quarter, true)),
                ("gate of xor", example(HandExample::Xor, true)),
            ],
            ViewName::Digits => vec![
                ("memorised gate", Self::ShowMemorisedGate),
                ("memorised or repaired gate", Self::ShowMemorisedOrRepairedGate),
                ("repair", Self::RepairMemorisedGate),
                ("gate tab", Self::ShowTab(InspectorTab::Gate)),
                ("repair tab", Self::ShowTab(InspectorTab::Repair)),
            ],
            ViewName::Shattering => vec![
                ("three points", Self::ShatterWithLine { dots: 3 }),
                ("four points", Self::ShatterWithLine { dots: 4 }),
                ("table of 4", Self::BuildMaassNetwork(MaassOrder::with_bits(2))),
                ("table of 16", Self::BuildMaassNetwork(MaassOrder::with_bits(4))),
                ("check", Self::CheckMaassNetwork),
            ],
            _ => Vec::new(),
        }
    }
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
