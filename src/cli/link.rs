//! `sigma-zero link`.

use super::subject::{LoadedSubject, ModelSubject, SubjectOptions};
use super::{CommandError, note, print_line};
use crate::analysis::Form;
use crate::io::link::{LOCAL_PAGE, address_of};
use crate::io::rule_link;
use crate::page::files::ExportSource;
use crate::page::lab::{ViewSettings, link};

#[derive(clap::Args)]
pub struct LinkOptions {
    /// The address of the page
    #[arg(long, value_name = "URL", default_value = LOCAL_PAGE)]
    page: String,
    /// Put the table's rows in the link, where anyone who has it can read them
    #[arg(long, requires = "data", conflicts_with = "rule")]
    rows: bool,
    #[command(flatten)]
    subject: SubjectOptions,
}

pub fn run(options: &LinkOptions) -> Result<(), CommandError> {
    let mut table = None;
    let fragment = match options.subject.load(&mut table, true)? {
        LoadedSubject::Saved(rule) if rule.is_rule() && !options.rows => Some(rule_link::write(&rule)),
        LoadedSubject::Saved(rule) if rule.is_rule() => {
            return Err("a rule's link holds no rows: leave out --rows".into());
        }
        LoadedSubject::Saved(_) => {
            return Err(options.subject.blame("it holds no network to open: give its model, or a proof"));
        }
        LoadedSubject::Model(subject) => of_model(&subject, options)?,
    };
    let address = fragment.and_then(|fragment| address_of(&options.page, &fragment));
    let advice = "save a file with export --format workspace, and drop that on the page";
    print_line(&address.ok_or_else(|| {
        options.subject.blame(format!("its link would be over 1 MB, which browsers do not open: {advice}"))
    })?)
}

/// `None` if it is more than a link may unpack to.
fn of_model(subject: &ModelSubject, options: &LinkOptions) -> Result<Option<String>, CommandError> {
    if let Some(ExportSource::Statement(rule, _)) = options.subject.rule.then(|| subject.shortened()).transpose()? {
        return Ok(Some(rule_link::write(&rule)));
    }
    if options.subject.inputs().count() > 1 && !options.rows {
        note("The link holds the model with the table's names and ranges, and none of its rows. --rows adds them.");
    }
    if subject.is_planar() && subject.has_one_output() {
        let (run, view) = subject.in_lab(Form::Minimal, options.rows)?;
        return Ok(Some(link::encode(&run, &ViewSettings { scope: view.scope, ..ViewSettings::fresh() })));
    }
    let workspace = subject.workspace()?;
    Ok(if options.rows { workspace } else { workspace.without_rows() }.link())
}
