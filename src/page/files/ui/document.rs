//! The work under Your files as a document: the open files, what was chosen about them, and the rule.

use std::collections::BTreeMap;
use std::sync::Arc;

use js_sys::Array;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::state::{FilesState, OpenedModel, OpenedTable};
use crate::io::link::LinkError;
use crate::io::rule_link;
use crate::io::table::Dialect;
use crate::page::browser::{from_js, to_js};
use crate::page::documents::{Document, Snapshot};
use crate::page::files::asking::Asking;
use crate::page::files::{ExportSource, RuleWorkspace};
use crate::page::route::Route;
use crate::page::sharing::Link;

/// The places in a snapshot's content. Version 1 had no files.
const WORKSPACE: u32 = 1;
const FILES: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
struct KeptFiles {
    table: Option<Arc<OpenedTable>>,
    model: Option<Arc<OpenedModel>>,
    dialect: Dialect,
    choices: BTreeMap<String, String>,
    #[serde(default)]
    asking: Option<Asking>,
}

impl Document<JsValue> for FilesState {
    fn watch(&self) {
        self.fingerprint();
    }

    /// To the rule on show, or else to the question. Neither holds any rows.
    fn link(&self) -> Option<Link> {
        match self.rule_export.get() {
            Some(ExportSource::Statement(rule, _)) => Some(Link::to(rule_link::write(&rule), "the rule")),
            _ => Some(Link::to(self.asking.get()?.link()?, "the question")),
        }
    }

    fn fingerprint(&self) -> Option<String> {
        let parts = [
            self.table.read().as_ref().map(|table| Arc::as_ptr(table).addr()),
            self.model.read().as_ref().map(|model| Arc::as_ptr(model).addr()),
            self.study.read().as_ref().map(|study| Arc::as_ptr(study).addr()),
            self.rules.read().as_ref().map(|rules| Arc::as_ptr(rules).addr()),
            self.linked.read().as_ref().map(|rule| Arc::as_ptr(rule).addr()),
            self.asking.read().as_ref().map(|asking| Arc::as_ptr(&asking.classifier).addr()),
        ];
        let question = self.asking.read().as_ref().map(|asking| asking.question.clone());
        let chosen = (self.settings.get(), self.dialect.get(), self.choices.get(), question);
        parts.iter().any(Option::is_some).then(|| format!("{parts:?} {chosen:?}"))
    }

    fn snapshot(&self) -> Snapshot<JsValue> {
        let workspace = self.workspace();
        let (table, model) = (self.table.get(), self.model.get());
        let names = model.iter().map(|model| &*model.name).chain(table.iter().map(|table| &*table.upload.name));
        let asking = self.asking.get();
        let title = match (&workspace, self.linked.get()) {
            (Some(workspace), _) => format!("A rule for {}", workspace.study.source),
            (None, Some(_)) => "A rule without its rows".to_owned(),
            (None, None) if let Some(asking) = &asking => format!("A question about {}", asking.source),
            (None, None) => names.collect::<Vec<_>>().join(" with "),
        };
        let has_rows = match &table {
            Some(table) => table.sample.is_none(),
            None => workspace.as_ref().is_some_and(RuleWorkspace::has_rows),
        };
        let content = Array::new();
        content.set(WORKSPACE, workspace.map(|workspace| workspace.file()).into());
        content.set(
            FILES,
            to_js(&KeptFiles { table, model, dialect: self.dialect.get(), choices: self.choices.get(), asking }),
        );
        Snapshot {
            title,
            link: self.linked.get().map(|rule| rule_link::write(&rule)),
            content: content.into(),
            has_rows,
        }
    }

    fn close(&self) {
        self.close_files();
        self.show_workspace(None);
    }

    fn open(&self, route: &Route) -> Result<(), LinkError> {
        self.follow_address(&route.place);
        Ok(())
    }

    fn restore(&self, link: Option<String>, content: JsValue) -> bool {
        if let Some(sealed) = link.as_deref().and_then(|link| link.strip_prefix(rule_link::PREFIX)) {
            return rule_link::read(sealed).map(|rule| self.show_linked(rule)).is_ok();
        }
        let Ok(content) = content.dyn_into::<Array>() else { return false };
        let workspace = content.get(WORKSPACE).as_string().map(|file| RuleWorkspace::from_file(file.as_bytes()));
        let (Ok(workspace), Some(files)) = (workspace.transpose(), from_js::<Option<KeptFiles>>(content.get(FILES)))
        else {
            return false;
        };
        let KeptFiles { table, model, dialect, choices, asking } = files.unwrap_or_default();
        self.table.set(table);
        self.model.set(model);
        self.dialect.set(dialect);
        self.choices.set(choices);
        self.asking.set(asking);
        self.show_workspace(workspace);
        true
    }
}
