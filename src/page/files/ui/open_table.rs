//! A table that is open, and the options for reading it.

use std::sync::Arc;

use leptos::prelude::*;

use super::state::FilesState;
use crate::base::protocol::FilesWorker;
use crate::io::table::{ColumnChoices, Dialect, TrainTestSplit};
use crate::page::files::{ReadOptions, ReadTableRequest, SplitClassesRequest, SplitTableRequest, TableReading, Upload};
use crate::page::workers::client::{StoredClient, WorkerClient};
use crate::page::workers::task::{Task, TaskError};

/// A table's file and its latest reading. The worker keeps nothing, so each change of options reads the file again.
#[derive(Clone, Copy)]
pub struct OpenTable {
    pub upload: StoredValue<Arc<Upload>>,
    pub reading: RwSignal<TableReading>,
    pub options: RwSignal<ReadOptions>,
    /// The options that `reading` answers.
    answered_options: StoredValue<ReadOptions>,
    /// The reading for new options.
    pub task: Task,
    /// The worker for all that is done with this table.
    pub worker: StoredClient<FilesWorker>,
    state: FilesState,
}

impl OpenTable {
    /// A table that was read with the default options. It is read again if its document has others.
    pub fn new(upload: Arc<Upload>, reading: TableReading) -> Self {
        let state = expect_context::<FilesState>();
        let table = Self {
            upload: StoredValue::new(upload),
            reading: RwSignal::new(reading),
            options: state.choice("reading", ReadOptions::default()),
            answered_options: StoredValue::default(),
            task: Task::default(),
            worker: WorkerClient::stored(),
            state,
        };
        if *table.options.read_untracked() != ReadOptions::default() {
            table.read_again();
        }
        // Options whose reading was cancelled must not stay on show.
        Effect::new(move || {
            if !table.task.is_busy.get() && *table.options.read_untracked() != *table.answered_options.read_value() {
                table.options.set(table.answered_options.get_value());
            }
        });
        table
    }

    /// Changes the options, and has the table read again.
    pub fn change_options(self, change: impl FnOnce(&mut ReadOptions)) {
        self.options.update(change);
        self.state.set_study(None);
        self.read_again();
    }

    fn read_again(self) {
        let request = ReadTableRequest { upload: self.upload.get_value(), options: self.options.get_untracked() };
        self.task.run(async move {
            self.reading.set(self.worker.get_value().ask(&request).await?);
            self.answered_options.set_value(request.options);
            Ok(())
        });
    }

    /// Changes the dialect. The columns may then be others, so choices among them start afresh.
    pub fn read_as(self, change: impl FnOnce(&mut Dialect)) {
        let mut dialect = self.options.read_untracked().dialect;
        change(&mut dialect);
        self.state.dialect.set(dialect);
        self.change_options(|options| *options = ReadOptions { dialect, ..ReadOptions::default() });
    }

    /// Takes a column as the label, and lets the features and the True classes be guessed anew.
    pub fn choose_label(self, column: usize) {
        self.change_options(|options| {
            options.label = Some(column);
            options.features = None;
            options.text_features = None;
            options.true_classes = None;
        });
    }

    /// The chosen columns, with the options that the worker has yet to answer, so that quick changes add up.
    pub fn choices(self) -> Option<ColumnChoices> {
        let choices = self.reading.read().choices.clone()?;
        let options = self.options.get();
        Some(ColumnChoices {
            label: options.label.unwrap_or(choices.label),
            features: options.features.unwrap_or(choices.features),
            text_features: options.text_features.unwrap_or(choices.text_features),
            fill_missing: options.fill_missing,
            true_classes: options.true_classes.unwrap_or(choices.true_classes),
            ..choices
        })
    }

    /// The file, and all that is chosen about it.
    pub fn chosen(self) -> Result<SplitTableRequest, TaskError> {
        let choices = untrack(|| self.choices()).ok_or_else(|| TaskError::permanent("choose a label first"))?;
        let dialect = self.options.read_untracked().dialect;
        Ok(SplitTableRequest { upload: self.upload.get_value(), dialect, choices })
    }

    /// The chosen columns as training rows and test rows for the Lab, with every class or with two sides.
    pub async fn split(self, keeps_classes: bool) -> Result<TrainTestSplit, TaskError> {
        let (worker, chosen) = (self.worker.get_value(), self.chosen()?);
        let asked = if keeps_classes { worker.ask(&SplitClassesRequest(chosen)) } else { worker.ask(&chosen) };
        asked.await?.map_err(TaskError::permanent)
    }
}
