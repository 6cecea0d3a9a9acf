//! The workspace of a rule: a network file with one more field. See docs/formats.md.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::workspace::{WorkspaceFileError, damaged};
use crate::analysis::Form;
use crate::analysis::short::ShortCircuit;
use crate::analysis::short::rule::{MOST_RULE_ATOMS, REFITS, RulePath};
use crate::classifier::{Agreement, Classifier, RowOrigin, RuleOptions, Schema, Study, Ties};
use crate::data::{ClassRow, ClassRows};
use crate::io::link::{MAX_PAYLOAD, seal};
use crate::io::migrate;
use crate::io::names::WrittenNames;
use crate::network::{Cuboid, NetworkFile};

const VERSION: u32 = 3;

/// Which exact circuit is on show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExactChoice {
    /// The one that is True.
    pub class: usize,
    pub form: Form,
    pub is_boxed: bool,
}

/// How a study is being looked at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RuleSettings {
    pub options: RuleOptions,
    /// The place of the rule on show among the sizes, if not the usual one.
    pub stop: Option<usize>,
    pub exact: Option<ExactChoice>,
    /// Whether it was saved by a release that kept no rule, so that the one on show may not be the one of then.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lost_its_rule: bool,
}

/// All the work on one study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleWorkspace {
    pub study: Arc<Study>,
    pub settings: RuleSettings,
    /// Its rules, once they are fitted. They are kept, so that a later release shows the same ones.
    pub rules: Option<Arc<RulePath>>,
}

#[derive(Serialize, Deserialize)]
struct RuleSection {
    version: u32,
    source: String,
    schema: Schema,
    ties: Option<Ties>,
    origin: RowOrigin,
    sampled_from: Option<usize>,
    ranges: Vec<[f64; 2]>,
    bounds: Option<Cuboid>,
    settings: RuleSettings,
    rules: Option<Arc<RulePath>>,
    /// Each row's line, class, whether it is for testing, and inputs. Drawn rows are left out, and drawn again.
    rows: Vec<(u32, Option<u16>, bool, Vec<f64>)>,
}

#[derive(Deserialize)]
struct WithSection<Section> {
    study: Section,
}

impl RuleWorkspace {
    /// Starts the fragment of a link that holds its file.
    pub const PREFIX: &str = "files.study.";

    pub fn new(study: Study) -> Self {
        Self { study: Arc::new(study), settings: RuleSettings::default(), rules: None }
    }

    /// Whether it holds rows of the user's.
    pub fn has_rows(&self) -> bool {
        self.study.origin != RowOrigin::Ranges
    }

    /// The same model and ranges, without the user's rows. Its rules are other ones.
    pub fn without_rows(&self) -> Self {
        if !self.has_rows() {
            return self.clone();
        }
        let settings = RuleSettings { stop: None, ..self.settings.clone() };
        Self { study: Arc::new(self.study.without_rows()), settings, rules: None }
    }

    /// The fragment that opens it, unless it is more than a link may unpack to.
    pub fn link(&self) -> Option<String> {
        let file = self.file();
        (file.len() <= MAX_PAYLOAD).then(|| format!("{}{}", Self::PREFIX, seal(file.as_bytes())))
    }

    pub fn file(&self) -> String {
        #[derive(Serialize)]
        struct RuleFileOut {
            #[serde(flatten)]
            network: NetworkFile,
            /// For the commands, which read the file as a model.
            #[serde(flatten)]
            names: WrittenNames,
            study: RuleSection,
        }
        let Study { source, classifier, rows, origin, sampled_from, ranges, bounds } = Study::clone(&self.study);
        let row = |row: ClassRow| (row.line, row.class.map(|class| class as u16), row.is_test, row.values.to_vec());
        let rows = rows.iter().filter(|_| self.has_rows()).map(row).collect();
        let names = WrittenNames::of_classifier(&classifier);
        let Classifier { schema, network, ties } = classifier;
        let settings = self.settings.clone();
        let ties = Some(ties);
        let study = RuleSection {
            version: VERSION,
            source,
            schema,
            ties,
            origin,
            sampled_from,
            ranges,
            bounds,
            settings,
            rules: self.rules.clone(),
            rows,
        };
        let file = RuleFileOut { network: NetworkFile { network, bounds: None }, names, study };
        serde_json::to_string(&file).expect("it is plain data") + "\n"
    }

    pub fn from_file(bytes: &[u8]) -> Result<Self, WorkspaceFileError> {
        let RuleSection {
            version,
            source,
            schema,
            ties,
            origin,
            sampled_from,
            ranges,
            bounds,
            settings,
            rules,
            rows: saved,
        } = RuleSection::read(bytes)?;
        let network = NetworkFile::from_text(&String::from_utf8_lossy(bytes)).map_err(damaged)?.network;
        let classifier = Classifier { schema, ties: ties.unwrap_or(Ties::left_out(&network)), network };
        let [inputs, classes] = [classifier.network.inputs(), classifier.network.classes()];
        let is_sound = classifier.is_sound()
            && (origin == RowOrigin::Ranges || !saved.is_empty())
            && settings.options.check(&classifier.schema).is_ok()
            && settings.exact.is_none_or(|exact| exact.class < classes)
            && ranges.len() == inputs
            && bounds.clone().is_none_or(|Cuboid { min, max }| min.len() == inputs && Cuboid::new(min, max).is_ok())
            && saved.iter().all(|(_, class, _, values)| {
                values.len() == inputs && class.is_none_or(|at| usize::from(at) < classes)
            });
        if !is_sound {
            return Err(damaged("its names, rows or settings do not fit its network"));
        }
        let mut rows = ClassRows::default();
        for (line, class, is_test, values) in &saved {
            rows.push(ClassRow { values, line: *line, class: class.map(usize::from), is_test: *is_test });
        }
        let study = Study { source, classifier, rows, origin, sampled_from, ranges, bounds };
        if rules.as_ref().is_some_and(|path| !fits(path, &study)) {
            return Err(damaged("its rules do not fit its network"));
        }
        let study = match version {
            _ if saved.is_empty() => study.without_rows(),
            VERSION => study,
            _ => study.with_precision(),
        };
        Ok(Self { study: Arc::new(study), settings, rules })
    }
}

/// Whether rules from outside can be shown for a study.
fn fits(RulePath { rules, usual, recurrence }: &RulePath, study: &Study) -> bool {
    let is_sound = |rule: &ShortCircuit| study.statement(rule.clone(), Agreement::default()).is_sound();
    *usual < rules.len()
        && rules.len() <= MOST_RULE_ATOMS + 1
        && rules.iter().all(is_sound)
        && recurrence.len() == study.classifier.schema.columns.len()
        && recurrence.iter().all(|&count| count <= REFITS)
}

impl RuleSection {
    fn read(bytes: &[u8]) -> Result<Self, WorkspaceFileError> {
        #[derive(Deserialize)]
        struct SectionVersion {
            version: u32,
        }
        fn section<Section: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<Section, WorkspaceFileError> {
            Ok(serde_json::from_slice::<WithSection<Section>>(bytes).map_err(damaged)?.study)
        }
        match section::<SectionVersion>(bytes)?.version {
            1..VERSION => {
                let newest =
                    migrate::study(section(bytes)?).ok_or_else(|| damaged("it lacks names, ranges or rows"))?;
                serde_json::from_value(newest).map_err(damaged)
            }
            VERSION => section(bytes),
            version => Err(WorkspaceFileError::Version(version)),
        }
    }
}
