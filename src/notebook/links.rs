//! Addresses that open a rule or a model in the page. None holds a row of the user's.

use super::model::NotebookModel;
use crate::analysis::{Extent, Form};
use crate::base::geometry::Scope;
use crate::classifier::{Contest, Statement};
use crate::io::link::address_of;
use crate::io::model::InputSlice;
use crate::io::rule_link;
use crate::library::{Error, error};
use crate::page::files::{ExactChoice, RuleWorkspace, slice_run};
use crate::page::lab::{ViewSettings, link};

fn address(page: &str, fragment: Option<String>) -> Result<String, Error> {
    let address = fragment.and_then(|fragment| address_of(page, &fragment));
    address.ok_or_else(|| error("its link would be over 1 MB, which browsers do not open: drop its file on the page"))
}

impl Statement {
    /// The address that opens a short rule in the page at `page`.
    ///
    /// # Errors
    ///
    /// If it is no short rule, or the address would be too long to open.
    pub fn link(&self, page: &str) -> Result<String, Error> {
        if !self.is_rule() {
            return Err(error("only a short rule has a link of its own: link this circuit's model"));
        }
        address(page, Some(rule_link::write(self)))
    }
}

impl NotebookModel {
    /// The address that opens its exact circuit in the page at `page`. The Lab shows one of two inputs and one output.
    ///
    /// # Errors
    ///
    /// If its box cannot be shown, or the address would be too long to open.
    pub fn link(&self, page: &str) -> Result<String, Error> {
        let is_boxed = self.extent()? != Extent::Space;
        let study = self.drawn_study();
        let network = &study.classifier.network;
        if (network.inputs(), network.outputs()) == (2, 1) {
            let mut slice = InputSlice::new(&self.imported.inputs, [0, 1]);
            slice.axes.iter_mut().zip(study.ranges).for_each(|(axis, range)| axis.range = Some(range));
            let two_sided = study.classifier.contest(Contest::of(1)).map_err(error)?;
            let run = slice_run(&self.name, &two_sided, &slice).map_err(error)?;
            let scope = if is_boxed { Scope::Box } else { Scope::Plane };
            return address(page, Some(link::encode(&run, &ViewSettings { scope, ..ViewSettings::fresh() })));
        }
        let class = network.classes() - 1;
        let mut workspace = RuleWorkspace::new(study);
        workspace.settings.exact = Some(ExactChoice { class, form: Form::Minimal, is_boxed });
        address(page, workspace.link())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::io::link::unseal;
    use crate::notebook::{DataFrame, FrameColumn, ModelAnswers};

    #[test]
    fn a_model_is_linked_with_its_box_and_its_exact_circuit_and_without_its_rows() {
        let text = br#"{"layers": [{"weights": [[1, 2, 3]], "bias": [-4]}]}"#;
        let frame = DataFrame::new(None, vec![FrameColumn::Numbers(vec![0.0, 10.0]); 3]).unwrap();
        let model = NotebookModel::read("sum.json", text, &ModelAnswers::default()).unwrap().on(&frame, None).unwrap();
        let address = model.link("https://example.org/").unwrap();
        let sealed = address.split_once(RuleWorkspace::PREFIX).unwrap().1;
        let opened = RuleWorkspace::from_file(&unseal(sealed).unwrap()).unwrap();
        assert_eq!(&opened.study.classifier, model.classifier());
        assert_eq!(opened.study.bounds.as_ref().unwrap().ranges(), [[-1.0, 11.0]; 3]);
        assert!(opened.settings.exact.unwrap().is_boxed && !opened.has_rows());
    }
}
