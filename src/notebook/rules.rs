//! A model's short rule, and a network to find one for where there is no model.

use super::model::NotebookModel;
use crate::base::progress::Progress;
use crate::classifier::{FittedRules, RuleOptions, Schema, Statement, Study};
use crate::io::model::{ImportedModel, ModelFormat};
use crate::io::statement_file::scored_rule_json;
use crate::io::table::{DataFrame, FrameColumn, SplitOptions};
use crate::library::{Error, error};
use crate::network::{MAX_WIDTH, TableWidths};
use crate::page::files::rules::RuleDiagram;
use crate::train::SoftmaxTraining;

/// A short rule, with all that its rows say of it. It holds none of them.
#[derive(Clone, Debug)]
pub struct ShownRule {
    /// The rule.
    pub statement: Statement,
    /// Its diagram, in SVG.
    pub picture: String,
    /// What `sigma-zero shorten --text` prints.
    pub summary: String,
    /// What `sigma-zero shorten` prints.
    pub file: String,
}

/// How a network is to be trained on a frame.
#[derive(Clone, Debug)]
pub struct NetworkTraining {
    /// The widths of its hidden layers.
    pub hidden: Vec<usize>,
    /// The steps of training.
    pub steps: u32,
    /// The seed of its weights and its batches.
    pub seed: u32,
}

impl NotebookModel {
    /// The network that `sigma-zero train --fill-missing` gives, with its rows. Every column is a feature.
    ///
    /// # Errors
    ///
    /// If the labels have one class, a row cannot be used, a size is out of range, or training diverges.
    pub async fn trained(frame: &DataFrame, labels: &FrameColumn, training: NetworkTraining) -> Result<Self, Error> {
        const NAME: &str = "a network trained on the rows";
        let NetworkTraining { hidden, steps, seed } = training;
        let hidden = TableWidths::try_from(hidden).map_err(error)?;
        if steps == 0 {
            return Err(error("training needs at least one step"));
        }
        let table = frame.table(&Schema::numbered(frame.width(), 0), Some(labels)).map_err(error)?;
        let choices = frame.choices(&table).map_err(error)?;
        let inputs = table.inputs_of(&choices);
        if inputs > MAX_WIDTH {
            return Err(error("the columns make over 4,096 inputs, which is the limit: give fewer"));
        }
        let rows = table.class_rows(&choices, SplitOptions::for_fitting(inputs)).map_err(error)?;
        let (schema, _, usable) = &rows;
        if *usable < frame.rows() {
            let cause = frame.inputs(schema).map_err(error)?.find_map(Result::err).map(|cause| cause.to_string());
            return Err(error(format!("in some row, {}", cause.as_deref().unwrap_or("the label is missing"))));
        }
        let training = SoftmaxTraining { hidden: hidden.widths(), classes: schema.classes.len(), seed, steps };
        let study = Study::trained(NAME.to_owned(), rows, training, &Progress::default()).await.map_err(error)?;
        let notes = study.sampling_note().into_iter().collect();
        let bare = ImportedModel::new(ModelFormat::Json, study.classifier.network.clone(), notes);
        let imported = ImportedModel { classifier: study.classifier.clone(), may_be_regressor: false, ..bare };
        Ok(Self { study: Some(study), ..Self::new(NAME, imported) })
    }

    /// The rule that `sigma-zero shorten` finds on the same rows.
    ///
    /// # Errors
    ///
    /// If it has too few rows, or the options do not fit it.
    pub async fn shorten(&self, options: &RuleOptions) -> Result<ShownRule, Error> {
        let study =
            self.study.as_ref().ok_or_else(|| error("a rule needs rows like those that the model is used on"))?;
        let fitted = FittedRules::of(study, options, &Progress::default()).await;
        let fitted = fitted.map_err(|cause| error(format!("no rule can be fitted to this data: {cause}")))?;
        let statement = fitted.rule(study, fitted.usual);
        Ok(ShownRule {
            picture: RuleDiagram::file(&statement, &fitted.coloured(study)),
            summary: fitted.in_words(study),
            file: scored_rule_json(study, &fitted, fitted.usual).to_string(),
            statement,
        })
    }
}
