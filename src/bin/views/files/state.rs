//! What is open in this view.

use std::collections::VecDeque;
use std::sync::Arc;

use leptos::prelude::*;

use super::opening::{Arrival, RefusedFiles};
use sigma_zero::apps::files::{ExportSource, RuleSettings, RuleWorkspace, SampleTable, TableReading, Upload};
use sigma_zero::classifier::{Statement, Study};
use sigma_zero::io::model::ImportedModel;
use sigma_zero::io::table::Dialect;
use sigma_zero::web::documents::ViewDocument;
use sigma_zero::web::task::Task;
use sigma_zero::web::widgets::{fragment, rename_address};

/// The view's document.
pub const DOCUMENT: ViewDocument = ViewDocument::of("files");

/// A table's file, and what was first made of it.
pub struct OpenedTable {
    pub upload: Arc<Upload>,
    pub reading: TableReading,
    /// Which it is, if it came with the page.
    pub sample: Option<SampleTable>,
}

/// A model, with its file's name.
pub struct OpenedModel {
    pub name: String,
    pub model: Arc<ImportedModel>,
}

/// The signals that the view's components share.
#[derive(Clone, Copy)]
pub struct FilesState {
    /// With a model beside it, it gives that model's rows.
    pub table: RwSignal<Option<Arc<OpenedTable>>>,
    /// How the user has asked for the table to be read.
    pub dialect: RwSignal<Dialect>,
    pub model: RwSignal<Option<Arc<OpenedModel>>>,
    pub refused: RwSignal<Option<RefusedFiles>>,
    /// The network and rows whose rule is on show.
    pub study: RwSignal<Option<Arc<Study>>>,
    pub settings: RwSignal<RuleSettings>,
    /// A rule that came by link or in a file.
    pub linked: RwSignal<Option<Arc<Statement>>>,
    /// The rule on show, once it is fitted.
    pub rule_export: RwSignal<Option<ExportSource>>,
    /// The exact circuit on show, once it is found.
    pub exact_export: RwSignal<Option<ExportSource>>,
    /// The opening of files.
    pub reader: Task,
    /// What the reader has yet to finish, oldest first.
    pub(super) arrivals: StoredValue<VecDeque<Arrival>, LocalStorage>,
}

impl FilesState {
    /// Makes the state, and offers it to the view as a context.
    pub fn provide() -> Self {
        let state = Self {
            table: RwSignal::default(),
            dialect: RwSignal::default(),
            model: RwSignal::default(),
            refused: RwSignal::default(),
            study: RwSignal::default(),
            settings: RwSignal::default(),
            linked: RwSignal::default(),
            rule_export: RwSignal::default(),
            exact_export: RwSignal::default(),
            reader: Task::default(),
            arrivals: StoredValue::new_local(VecDeque::new()),
        };
        provide_context(state);
        state
    }

    /// Shows a study, whose rule is still to be fitted.
    pub fn set_study(self, study: Option<Study>) {
        self.set_workspace(study.map(RuleWorkspace::new));
    }

    /// Shows a document's workspace in the place of all that is open.
    pub fn restore(self, workspace: Option<RuleWorkspace>) {
        self.table.set(None);
        self.model.set(None);
        self.show_workspace(workspace);
    }

    /// The study before is put aside.
    fn set_workspace(self, workspace: Option<RuleWorkspace>) {
        if self.study.read_untracked().is_some() || !DOCUMENT.is_held() {
            DOCUMENT.begin_another();
        }
        self.show_workspace(workspace);
    }

    fn show_workspace(self, workspace: Option<RuleWorkspace>) {
        let (study, settings) = workspace.map(|own| (own.study, own.settings)).unzip();
        self.rule_export.set(None);
        self.exact_export.set(None);
        self.linked.set(None);
        self.study.set(study);
        self.settings.set(settings.unwrap_or_default());
    }

    /// The study on show, and how it is being looked at.
    pub fn workspace(self) -> Option<RuleWorkspace> {
        Some(RuleWorkspace { study: self.study.get_untracked()?, settings: self.settings.get_untracked() })
    }

    /// Whether a table or a model is open.
    pub fn has_file(self) -> bool {
        self.table.read().is_some() || self.model.read().is_some()
    }

    /// Whether a rule is on show or on its way.
    pub fn has_rule(self) -> bool {
        self.study.read().is_some() || self.linked.read().is_some()
    }

    /// Shows a rule that came by link or in a file, in the place of all that is open.
    pub fn show_linked(self, rule: Statement) {
        self.close_files();
        self.set_study(None);
        let rule = Arc::new(rule);
        self.rule_export.set(Some(ExportSource::Statement(rule.clone(), None)));
        self.linked.set(Some(rule));
    }

    /// Shows a workspace that came in a file, as a new document.
    pub fn show_saved(self, workspace: RuleWorkspace) {
        self.close_files();
        begin_document(None);
        self.show_workspace(Some(workspace));
    }

    fn close_files(self) {
        self.refused.set(None);
        self.table.set(None);
        self.model.set(None);
    }

    /// Shows a table, beside the model if one is open.
    pub fn show_table(self, table: OpenedTable) {
        self.start_afresh(table.sample);
        self.dialect.set(Dialect::default());
        self.table.set(Some(Arc::new(table)));
    }

    /// Shows a model, beside the table if one is open.
    pub fn show_model(self, model: OpenedModel) {
        self.start_afresh(None);
        self.model.set(Some(Arc::new(model)));
    }

    fn start_afresh(self, sample: Option<SampleTable>) {
        self.refused.set(None);
        begin_document(sample);
        self.show_workspace(None);
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }
}

/// Puts the document aside for a file that was opened. The address must not go on naming a sample or a link.
fn begin_document(sample: Option<SampleTable>) {
    if fragment().split('.').next() == Some("files") {
        let _ = rename_address(&sample.map_or_else(|| "files".to_owned(), |sample| format!("files.{}", sample.name())));
    }
    DOCUMENT.begin_another();
}
