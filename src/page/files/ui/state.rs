//! What is open in this view.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use web_sys::File;

use crate::analysis::short::rule::RulePath;
use crate::classifier::{Statement, Study};
use crate::io::model::{ImportedModel, ModelAnswers};
use crate::io::table::Dialect;
use crate::page::browser::scroll_to_top;
use crate::page::documents::Controller;
use crate::page::files::asking::Asking;
use crate::page::files::{ExportSource, FileRefusal, RuleSettings, RuleWorkspace, SampleTable, TableReading, Upload};
use crate::page::lab::ui::LabDocument;
use crate::page::views::ViewName;
use crate::page::workers::task::Task;

/// A table's file, and what was first made of it.
#[derive(Serialize, Deserialize)]
pub struct OpenedTable {
    pub upload: Arc<Upload>,
    pub reading: TableReading,
    /// Which it is, if it came with the page.
    pub sample: Option<SampleTable>,
}

/// A model, with its file's name.
#[derive(Serialize, Deserialize)]
pub struct OpenedModel {
    pub name: String,
    pub model: Arc<ImportedModel>,
}

/// What one drop, choice or answer brought.
#[derive(Clone)]
pub enum Arrival {
    Files(Vec<File>),
    Read(Vec<Arc<Upload>>, ModelAnswers),
    Sample(SampleTable),
    /// The fragment of a question's link, or of the sample network.
    Asking(String),
}

/// Files that were not opened, kept in case the user can mend that.
#[derive(Clone)]
pub struct RefusedFiles {
    pub name: String,
    pub refusal: FileRefusal,
    /// With any table that came with them.
    pub uploads: Vec<Arc<Upload>>,
    pub answers: ModelAnswers,
}

/// The signals that the view's components share.
#[derive(Clone, Copy)]
pub struct FilesState {
    /// With a model beside it, it gives that model's rows.
    pub table: RwSignal<Option<Arc<OpenedTable>>>,
    /// How the user has asked for the table to be read.
    pub dialect: RwSignal<Dialect>,
    pub model: RwSignal<Option<Arc<OpenedModel>>>,
    /// The panels' [choices](Self::choice) about these files, as JSON by name.
    pub choices: RwSignal<BTreeMap<String, String>>,
    pub refused: RwSignal<Option<RefusedFiles>>,
    /// The network and rows whose rule is on show.
    pub study: RwSignal<Option<Arc<Study>>>,
    pub settings: RwSignal<RuleSettings>,
    /// The rules for those, once they are fitted.
    pub rules: RwSignal<Option<Arc<RulePath>>>,
    /// A rule that came by link or in a file.
    pub linked: RwSignal<Option<Arc<Statement>>>,
    /// The rule on show, once it is fitted.
    pub rule_export: RwSignal<Option<ExportSource>>,
    /// The exact circuit on show, once it is found.
    pub exact_export: RwSignal<Option<ExportSource>>,
    /// The question that is being asked, with its classifier.
    pub asking: RwSignal<Option<Asking>>,
    /// The circuit of its answer, once that is found.
    pub answer_export: RwSignal<Option<ExportSource>>,
    /// The opening of files.
    pub reader: Task,
    /// What the reader has yet to finish, oldest first.
    pub(super) arrivals: StoredValue<VecDeque<Arrival>, LocalStorage>,
    pub controller: Controller,
    pub lab: LabDocument,
}

impl FilesState {
    /// Makes the state, and offers it to the view as a context.
    pub fn provide() -> Self {
        let state = Self {
            table: RwSignal::default(),
            dialect: RwSignal::default(),
            model: RwSignal::default(),
            choices: RwSignal::default(),
            refused: RwSignal::default(),
            study: RwSignal::default(),
            settings: RwSignal::default(),
            rules: RwSignal::default(),
            linked: RwSignal::default(),
            rule_export: RwSignal::default(),
            exact_export: RwSignal::default(),
            asking: RwSignal::default(),
            answer_export: RwSignal::default(),
            reader: Task::default(),
            arrivals: StoredValue::new_local(VecDeque::new()),
            controller: expect_context(),
            lab: expect_context(),
        };
        provide_context(state);
        state
    }

    /// A panel's signal that the document keeps, so that the panel comes back as it was left.
    pub fn choice<T: Serialize + DeserializeOwned + Send + Sync + 'static>(
        self,
        name: &'static str,
        usual: T,
    ) -> RwSignal<T> {
        let kept =
            self.choices.read_untracked().get(name).and_then(|json| serde_json::from_slice(json.as_bytes()).ok());
        let choice = RwSignal::new(kept.unwrap_or(usual));
        let json = move || serde_json::to_string(&*choice.read()).unwrap_or_default();
        Effect::watch(json, move |json, _, _| _ = self.choices.write().insert(name.to_owned(), json.clone()), false);
        choice
    }

    /// Shows a study, whose rule is still to be fitted. The one before stays in Recent work.
    pub fn set_study(self, study: Option<Study>) {
        if self.study.read_untracked().is_some() {
            self.controller.put_aside(ViewName::Files);
            self.asking.set(None);
        }
        self.show_workspace(study.map(RuleWorkspace::new));
    }

    pub fn show_workspace(self, workspace: Option<RuleWorkspace>) {
        self.rules.set(workspace.as_ref().and_then(|workspace| workspace.rules.clone()));
        let (study, settings) = workspace.map(|own| (own.study, own.settings)).unzip();
        self.rule_export.set(None);
        self.exact_export.set(None);
        self.linked.set(None);
        self.study.set(study);
        self.settings.set(settings.unwrap_or_default());
    }

    /// The study on show, and how it is being looked at.
    pub fn workspace(self) -> Option<RuleWorkspace> {
        Some(RuleWorkspace {
            study: self.study.get_untracked()?,
            settings: self.settings.get_untracked(),
            rules: self.rules.get_untracked(),
        })
    }

    /// Whether a table, a model or a question is open.
    pub fn has_file(self) -> bool {
        self.table.read().is_some() || self.model.read().is_some() || self.asking.read().is_some()
    }

    /// Whether a rule is on show or on its way.
    pub fn has_rule(self) -> bool {
        self.study.read().is_some() || self.linked.read().is_some()
    }

    /// Shows a rule that came by link or in a file, in the place of all that is open.
    pub fn show_linked(self, rule: Statement) {
        self.close_files();
        self.show_workspace(None);
        let rule = Arc::new(rule);
        self.rule_export.set(Some(ExportSource::Statement(rule.clone(), None)));
        self.linked.set(Some(rule));
    }

    /// Shows a workspace that came in a file, as a new document.
    pub fn show_saved(self, workspace: RuleWorkspace) {
        self.begin_document(None);
        self.close_files();
        self.show_workspace(Some(workspace));
    }

    pub fn close_files(self) {
        self.refused.set(None);
        self.table.set(None);
        self.model.set(None);
        self.asking.set(None);
    }

    /// Shows a table, beside the model if one is open. A sample stands alone.
    pub fn show_table(self, table: OpenedTable) {
        self.start_afresh(table.sample);
        if table.sample.is_some() {
            self.model.set(None);
        }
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
        self.begin_document(sample);
        self.choices.write().clear();
        self.asking.set(None);
        self.show_workspace(None);
        scroll_to_top();
    }

    /// Puts the document aside for a file that was opened. The address must not go on naming a sample or a link.
    pub fn begin_document(self, sample: Option<SampleTable>) {
        self.controller.put_aside(ViewName::Files);
        self.controller
            .rename_place(sample.map_or_else(|| "files".to_owned(), |sample| format!("files.{}", sample.name())));
    }
}
