//! The library's entry points. Each checks what it is given, and runs its job to the end.

use crate::analysis::{Analysis, Explanation, Extent, Finding, Form, Region, Rigour};
use crate::base::geometry::{PlaneDomain, Scope};
use crate::base::job::{Budget, Limit, finish, finish_while};
use crate::base::progress::Progress;
use crate::circuit::{Circuit, Node};
use crate::classifier::{
    Answer, Classifier, Contest, FittedRules, Inquiry, LocalCircuit, Nearest, Question, RuleOptions, Statement, Study,
    Surroundings,
};
use crate::io::export::sql::{self, SqlDialect};
use crate::io::export::{dot, latex, python};
use crate::io::model::{self, ImportedModel, ModelAnswers, ModelFile};
use crate::io::report::Report;
use crate::io::table::{Dialect, PairingChoices, SplitOptions, Table};
use crate::io::{rule_link, statement_file, vnnlib};
use crate::network::{Cuboid, Layer, Network, NetworkFile};

/// Why something was refused, or could not be done. Its text names the cause, and may be reworded in any release.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub(crate) fn error(cause: impl std::fmt::Display) -> Error {
    Error(cause.to_string())
}

fn read_model(name: &str, bytes: &[u8]) -> Result<ImportedModel, Error> {
    model::read(&[ModelFile { name, bytes }], &ModelAnswers::default()).map_err(error)
}

fn check_input(input: &[f64], expected: usize) -> Result<(), Error> {
    if input.len() != expected {
        return Err(Error(format!("the input has {} numbers, and needs {expected}", input.len())));
    }
    if input.iter().all(|value| value.is_finite()) { Ok(()) } else { Err(error("the input is not finite")) }
}

impl Network {
    /// Builds a network from its layers, whose arrays may be in any order of memory.
    ///
    /// # Errors
    ///
    /// If the layers do not fit together, hold a number that is not finite, or do not end in a linear one. Also past
    /// 256 layers, or 4,096 neurons in one.
    ///
    /// ```
    /// use sigma_zero::ndarray::array;
    /// use sigma_zero::{Activation, Layer, Network};
    ///
    /// // One column for each neuron, as Keras and scikit-learn keep them.
    /// let columns = array![[1.0, -1.0, 0.0], [0.0, 0.0, 2.0]];
    /// let network = Network::new(vec![
    ///     Layer { weights: columns.reversed_axes(), bias: array![0.0, 0.0, 0.0], activation: Activation::Relu },
    ///     Layer { weights: array![[1.0, 1.0, -1.0]], bias: array![0.5], activation: Activation::Linear },
    /// ])?;
    /// assert_eq!(network.evaluate(&[-3.0, 1.0])?, [1.5]);
    /// # Ok::<(), sigma_zero::Error>(())
    /// ```
    pub fn new(layers: Vec<Layer>) -> Result<Self, Error> {
        Self::from_layers(layers).map_err(error)
    }

    /// Its outputs at an input.
    ///
    /// # Errors
    ///
    /// Unless the input is one finite number for each of the network's.
    pub fn evaluate(&self, input: &[f64]) -> Result<Vec<f64>, Error> {
        check_input(input, self.inputs())?;
        Ok(self.outputs_at(input))
    }
}

impl NetworkFile {
    /// Reads a model in JSON, ONNX, safetensors or NNet. The ending of `name` helps to tell which it is.
    ///
    /// # Errors
    ///
    /// If the bytes are not a fully connected ReLU network in one file.
    ///
    /// ```
    /// let text = r#"{"layers": [{"weights": [[1, -1]], "bias": [0]}], "domain": {"min": [0, 0], "max": [4, 3]}}"#;
    /// let file = sigma_zero::NetworkFile::read("line.json", text.as_bytes())?;
    /// assert_eq!(file.network.inputs(), 2);
    /// assert_eq!(file.bounds.map(|bounds| bounds.max), Some(vec![4.0, 3.0]));
    /// # Ok::<(), sigma_zero::Error>(())
    /// ```
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let model = read_model(name, bytes)?;
        let network = model.classifier.network_with_usual_ties().map_err(error)?;
        Ok(Self { network, bounds: model.bounds().map_err(error)? })
    }

    /// The analysis of the file's box, or else of every input.
    pub(crate) async fn analysis(&self, in_box: bool, rigour: Rigour, budget: &Budget) -> Result<Analysis, Limit> {
        match &self.bounds {
            Some(cuboid) if in_box => {
                Analysis::start(&self.network, &Extent::Box(cuboid.clone()), rigour, budget).await
            }
            // The box still sets the scale of the plane, and is where areas are measured.
            Some(cuboid) if let Some(bounds) = cuboid.planar() => {
                Analysis::in_plane(&self.network, PlaneDomain { bounds, scope: Scope::Plane }, rigour, budget).await
            }
            _ => Analysis::start(&self.network, &Extent::Space, rigour, budget).await,
        }
    }
}

impl Analysis {
    /// Finds the regions of a network that has one output.
    ///
    /// # Errors
    ///
    /// If the network has more outputs, the box is empty or does not fit it, its first ReLU layer has a rank above 6,
    /// or it has more than 2,000,000 regions. A box may have more, if few are on the boundary: its circuits are then in
    /// reach, but not [`Self::regions`].
    pub fn new(network: &Network, extent: &Extent) -> Result<Self, Error> {
        if let Extent::Box(Cuboid { min, max }) = extent {
            Cuboid::new(min.clone(), max.clone()).map_err(error)?;
        }
        finish(Self::within_reach(network, extent, Rigour::Careful, &Budget::BATCH)).map_err(error)
    }

    /// Every region, which is one for each state of Σ.
    ///
    /// # Errors
    ///
    /// If listing them passes the limit of work.
    ///
    /// ```
    /// use sigma_zero::{Analysis, Extent, NetworkFile};
    ///
    /// // relu(x) − 1 is flat on the left, and crosses 0 on the right.
    /// let text = r#"{"layers": [{"weights": [[1]], "bias": [0]}, {"weights": [[1]], "bias": [-1]}]}"#;
    /// let network = NetworkFile::read("ramp.json", text.as_bytes())?.network;
    /// let regions = Analysis::new(&network, &Extent::Space)?.regions()?;
    ///
    /// assert_eq!(regions.len(), 2);
    /// for region in regions {
    ///     let is_on = region.state[0][0];
    ///     assert_eq!(region.is_on_boundary, is_on);
    ///     assert_eq!(region.map.weights, [if is_on { 1.0 } else { 0.0 }]);
    /// }
    /// # Ok::<(), sigma_zero::Error>(())
    /// ```
    pub fn regions(&self) -> Result<Vec<Region>, Error> {
        finish(self.list_regions()).map_err(error)
    }

    /// Builds a circuit, and compares it with the network. That of [`Form::Grid`] often differs, and the others never
    /// do.
    ///
    /// # Errors
    ///
    /// If the circuit is too large to build or to verify. Beyond two inputs, a grid also needs a box.
    pub fn circuit(&mut self, form: Form) -> Result<Finding, Error> {
        finish(self.find(form)).map_err(error)
    }

    /// The same, with the comparison made in exact arithmetic.
    ///
    /// # Errors
    ///
    /// As for [`Self::circuit`], or if the proof passes the limit of work.
    ///
    /// ```
    /// use sigma_zero::{Analysis, Extent, Form, NetworkFile};
    ///
    /// // True within a day of a time in seconds.
    /// let text = r#"{"layers": [
    ///     {"weights": [[1], [-1]], "bias": [-1.7e9, 1.7e9]},
    ///     {"weights": [[-1, -1]], "bias": [86400]}
    /// ]}"#;
    /// let network = NetworkFile::read("day.json", text.as_bytes())?.network;
    /// let finding = Analysis::new(&network, &Extent::Space)?.proven_circuit(Form::Minimal)?;
    /// assert!(finding.is_proven());
    /// assert!(finding.circuit().evaluate(&[1.7e9 + 86_399.0])?);
    /// # Ok::<(), sigma_zero::Error>(())
    /// ```
    pub fn proven_circuit(&mut self, form: Form) -> Result<Finding, Error> {
        finish(self.find_proven(form)).map_err(error)
    }
}

impl Circuit {
    /// Its label at an input.
    ///
    /// # Errors
    ///
    /// Unless the input is one finite number for each weight of an atom.
    pub fn evaluate(&self, input: &[f64]) -> Result<bool, Error> {
        for (_, node) in self.nodes() {
            if let Node::Atom(atom) = node {
                check_input(input, atom.weights.len())?;
            }
        }
        Ok(self.values(input)[self.root().index()])
    }
}

impl Classifier {
    /// Reads a model in JSON, ONNX, safetensors or NNet, with its encoders, imputers, classes and ties.
    ///
    /// # Errors
    ///
    /// As for [`NetworkFile::read`].
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Ok(read_model(name, bytes)?.classifier)
    }

    /// The short rule that `sigma-zero shorten` finds on a table in CSV or the like. `source` names the two in captions.
    ///
    /// # Errors
    ///
    /// If the table does not fit the classifier, is ambiguous, or has too few rows, or the options do not fit it.
    ///
    /// ```
    /// use sigma_zero::SqlDialect;
    /// use sigma_zero::classifier::{Cell, Classifier, RuleOptions};
    ///
    /// let text = r#"{"layers": [{"weights": [[1]], "bias": [-40.5]}], "input_names": ["age"], "classes": ["no", "yes"]}"#;
    /// let rows: String = (18..80).map(|age| format!("{age},{}\n", age % 7)).collect();
    /// let table = format!("age,ward\n{rows}");
    /// let classifier = Classifier::read("age.json", text.as_bytes())?;
    /// let rule = classifier.shorten("ages", table.as_bytes(), &RuleOptions::default())?;
    ///
    /// assert_eq!(rule.classify(&[Cell::Number(50.0)])?, "yes");
    /// assert!(rule.to_sql(SqlDialect::Mysql)?.contains("`age`"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(&self, source: &str, table: &[u8], options: &RuleOptions) -> Result<Statement, Error> {
        let table = Table::read(table, Dialect::default()).map_err(error)?;
        let class_of = |inputs: &[f64]| self.class(inputs);
        let mut pairing = table.paired(self.schema.clone(), &class_of, &PairingChoices::default()).map_err(error)?;
        let (schema, rows, usable) = pairing.sampled(SplitOptions::for_fitting(self.network.inputs()));
        let study = Study::of_table(source.to_owned(), Self { schema, ..self.clone() }, rows, usable);
        let fitted = finish(FittedRules::of(&study, options, &Default::default())).map_err(error)?;
        Ok(fitted.rule(&study, fitted.usual))
    }

    /// The minimal circuit that is True where a class wins, verified against the network.
    ///
    /// # Errors
    ///
    /// If there is no such class, or as for [`Analysis::new`] and [`Analysis::circuit`].
    pub fn explain(&self, source: &str, class: usize, extent: &Extent) -> Result<Statement, Error> {
        let contest = self.contest(Contest::of(class)).map_err(error)?;
        let mut analysis = Analysis::new(&contest.network, extent)?;
        let finding = analysis.circuit(Form::Minimal)?;
        let explanation = Explanation { overview: analysis.overview().clone(), finding, fallback: None };
        let ranges = explanation
            .overview
            .bounds
            .as_ref()
            .map_or_else(|| vec![[-1.0, 1.0]; self.network.inputs()], Cuboid::ranges);
        Ok(Statement::of_explanation(source.to_owned(), contest.schema, ranges, &explanation))
    }
}

/// What is wanted of an answer beyond yes or no.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AskOptions {
    /// All the inputs that meet the question, as a circuit, and their share of the box.
    pub finds_where: bool,
    /// A search in exact arithmetic, which is slower.
    pub proves: bool,
}

impl Classifier {
    /// Reads a model, and the question of a VNN-LIB file about it.
    ///
    /// # Errors
    ///
    /// As for [`Self::read`]. Also if `spec` is malformed, does not keep its inputs in boxes, or is about outputs that a
    /// last sigmoid or softmax changes.
    pub fn read_with_question(name: &str, bytes: &[u8], spec: &[u8]) -> Result<(Self, Question), Error> {
        let model = read_model(name, bytes)?;
        Ok((model.classifier, vnnlib::read_for(spec, model.output_scale).map_err(error)?))
    }

    /// Answers a question as `sigma-zero ask` does. Past a limit of work the answer is unknown, which is no error.
    ///
    /// # Errors
    ///
    /// If the question does not fit the classifier.
    ///
    /// ```
    /// use sigma_zero::classifier::{Classifier, Question};
    /// use sigma_zero::{AskOptions, Cuboid};
    ///
    /// // Class 1 wins where |x| + |y| is at most 1.
    /// let text = r#"{"layers": [
    ///     {"weights": [[1, 0], [-1, 0], [0, 1], [0, -1]], "bias": [0, 0, 0, 0]},
    ///     {"weights": [[-1, -1, -1, -1]], "bias": [1]}
    /// ]}"#;
    /// let classifier = Classifier::read("diamond.json", text.as_bytes())?;
    /// let from = |low: f64| Question::wins(1, Cuboid { min: vec![low; 2], max: vec![2.0; 2] });
    /// assert_eq!(classifier.ask(&from(0.6), AskOptions::default())?.possible(), Some(false));
    ///
    /// let answer = classifier.ask(&from(0.0), AskOptions { finds_where: true, ..AskOptions::default() })?;
    /// assert_eq!(answer.witness().map(|witness| classifier.class(witness)), Some(1));
    /// assert!(answer.share().is_some_and(|share| (share - 0.125).abs() < 1e-12));
    /// # Ok::<(), sigma_zero::Error>(())
    /// ```
    pub fn ask(&self, question: &Question, options: AskOptions) -> Result<Answer, Error> {
        self.ask_while(question, options, |_| true)
    }

    /// The same, but `goes_on` is told every few milliseconds what share of the boxes is settled. Once it gives false,
    /// the answer is what was reached.
    ///
    /// # Errors
    ///
    /// As for [`Self::ask`].
    pub fn ask_while(
        &self,
        question: &Question,
        options: AskOptions,
        mut goes_on: impl FnMut(f64) -> bool,
    ) -> Result<Answer, Error> {
        let rigour = if options.proves { Rigour::Proof } else { Rigour::Careful };
        let inquiry = Inquiry::new(self.clone(), question, rigour, &Budget::BATCH).map_err(error)?;
        let progress = Progress::default();
        Ok(match finish_while(inquiry.answer(&progress), || goes_on(progress.get())) {
            None => Answer::late(progress.get()),
            Some(answer) if options.finds_where => {
                let located = finish_while(inquiry.locate(answer.clone(), &progress), || goes_on(progress.get()));
                located.unwrap_or_else(|| answer.with_late_set())
            }
            Some(answer) => answer,
        })
    }

    /// The nearest input within some ranges that has another class than a row, which is the network's inputs.
    ///
    /// # Errors
    ///
    /// If the row or the ranges do not fit the classifier.
    pub fn nearest(&self, row: &[f64], ranges: &Cuboid) -> Result<Nearest, Error> {
        check_input(row, self.network.inputs())?;
        Ok(finish(Surroundings::of(self, row, ranges).map_err(error)?.nearest(&Budget::BATCH)))
    }

    /// The exact circuit of a row's class in the largest box around the row where that was found to have few atoms.
    /// It takes any number of inputs.
    ///
    /// # Errors
    ///
    /// As for [`Self::nearest`], or if even the smallest box has too many neurons that switch.
    pub fn circuit_around(&self, row: &[f64], ranges: &Cuboid) -> Result<LocalCircuit, Error> {
        check_input(row, self.network.inputs())?;
        let found = finish(Surroundings::of(self, row, ranges).map_err(error)?.circuit(&Budget::BATCH));
        found.ok_or_else(|| error(Limit::Switching))
    }
}

impl Statement {
    /// Reads what `sigma-zero shorten`, `analyze` or `prove` printed.
    ///
    /// # Errors
    ///
    /// If the bytes hold no circuit, or a malformed one.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        statement_file::read(name, bytes).map_err(error)
    }

    /// Reads the short rule in an address that `sigma-zero link` or the page gave.
    ///
    /// # Errors
    ///
    /// If the address holds no rule, or is damaged.
    pub fn read_link(address: &str) -> Result<Self, Error> {
        let (_, sealed) = address.split_once(rule_link::PREFIX).ok_or_else(|| error("this is not a rule's link"))?;
        rule_link::read(sealed).map_err(error)
    }

    /// Python that imports nothing, whose `rule(row)` gives a row's class.
    pub fn to_python(&self) -> String {
        python::write(self)
    }

    /// A `CASE` expression that gives a row's class.
    ///
    /// # Errors
    ///
    /// If the circuit is too long for one expression.
    pub fn to_sql(&self, dialect: SqlDialect) -> Result<String, Error> {
        sql::write(self, dialect).map_err(error)
    }

    /// A whole LaTeX document.
    pub fn to_latex(&self) -> String {
        latex::write(self)
    }

    /// A graph for Graphviz.
    pub fn to_dot(&self) -> String {
        dot::write(self)
    }
}

/// Takes a network as JSON, and gives the report that `sigma-zero analyze` prints for it, as JSON.
///
/// The report covers the network's `domain`, or every input if it has none. Each circuit in it has a `scope` and a
/// `verdict`, and equals the network only if that is `"verified"`.
///
/// # Errors
///
/// If the text is not a network with one output, or the analysis passes the command line's default limits.
///
/// ```
/// let two_outputs = r#"{"layers": [{"weights": [[1, 0], [0, 1]], "bias": [0, 0]}]}"#;
/// assert!(sigma_zero::analyze(two_outputs).unwrap_err().to_string().contains("2 outputs"));
/// ```
pub fn analyze(network: &str) -> Result<String, Error> {
    let file = NetworkFile::read("network.json", network.as_bytes())?;
    if file.network.outputs() > 1 {
        return Err(Error(format!("the network has {} outputs, and a circuit needs one", file.network.outputs())));
    }
    let report =
        finish(async { Report::of(&mut file.analysis(true, Rigour::Careful, &Budget::BATCH).await?, None).await });
    serde_json::to_string(&report.map_err(error)?.without_exact_atoms()).map_err(error)
}
