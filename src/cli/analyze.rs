//! `sigma-zero analyze`.

use std::sync::Arc;

use serde::Serialize;

use super::model::ModelOptions;
use super::prove::ExactForm;
use super::scope::{ScopeOptions, require_box};
use super::tabled::TableOptions;
use super::watch::{EffortOptions, Reporter};
use super::{CommandError, note, print_json, warn};
use crate::analysis::{Analysis, Doubt, Explanation, Extent, Form, MOST_WALLS, Origin, Region, Rigour, count_regions};
use crate::base::job::{Budget, Limit, finish};
use crate::base::text::{counted, sentence};
use crate::capacity::{Guarantee, NoGuarantee};
use crate::data::ClassRows;
use crate::io::names::WrittenNames;
use crate::io::report::{Reached, Report};
use crate::io::table::SplitOptions;
use crate::network::{Network, NetworkFile, States};

/// A larger tree of Algorithm 2 takes far longer than the minimal circuit, so it must be asked for.
const USUAL_LEAVES: usize = 20_000;
const USUAL_CHECKS: u64 = 100_000_000;
const GRID_SIDES: std::ops::RangeInclusive<usize> = 2..=4096;

#[derive(clap::Args)]
pub struct AnalyzeOptions {
    #[command(flatten)]
    source: ModelOptions,
    #[command(flatten)]
    scope: ScopeOptions,
    #[command(flatten)]
    table: TableOptions,
    /// Give this circuit alone. The minimal one is then much quicker for a large network
    #[arg(long, value_enum, conflicts_with = "grid")]
    circuit: Option<ExactForm>,
    /// Check every circuit in exact arithmetic, and print its atoms as whole numbers too
    #[arg(long)]
    prove: bool,
    /// Use a grid of N points a side over the box (Algorithm 1) in place of exact regions
    #[arg(long, value_name = "N")]
    grid: Option<usize>,
    /// Also list every region, with its state, its corners in the box, and the network's map on it
    #[arg(long, conflicts_with = "grid")]
    regions: bool,
    /// Stop if the network has more regions than this [default: past 2,000,000, look only near the boundary]
    #[arg(long, value_name = "N")]
    max_regions: Option<usize>,
    /// Leave out the paper's circuit if Algorithm 2's tree has more leaves than this [default: 20,000, or 1,000,000 with --circuit paper]
    #[arg(long, value_name = "N")]
    max_leaves: Option<usize>,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Serialize)]
struct NamedReport {
    #[serde(flatten)]
    report: Report,
    #[serde(flatten)]
    names: WrittenNames,
    #[serde(skip_serializing_if = "Option::is_none")]
    region_list: Option<Vec<RegionEntry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guarantee: Option<Guarantee>,
}

#[derive(Serialize)]
struct RegionEntry {
    state: Vec<Vec<bool>>,
    on_boundary: bool,
    vertices: Vec<Vec<f64>>,
    weights: Vec<f64>,
    bias: f64,
}

impl From<Region> for RegionEntry {
    fn from(Region { state, map, is_on_boundary, vertices, .. }: Region) -> Self {
        Self { state, on_boundary: is_on_boundary, vertices, weights: map.weights, bias: map.bias }
    }
}

/// What is to be found.
struct AnalysisOrder {
    file: NetworkFile,
    in_box: bool,
    rigour: Rigour,
    budget: Budget,
    only: Option<Form>,
    grid: Option<usize>,
    lists_regions: bool,
    /// Whether Σ₀ alone will do where the regions are out of reach.
    may_prune: bool,
    /// Whether the paper's circuit gets few steps, if the minimal one was found without it.
    hurries_paper: bool,
}

type AnalysisOutcome = Result<(Reached, Option<Arc<[Region]>>), Limit>;

impl AnalysisOrder {
    /// Reports each stage as it ends.
    async fn carry_out(&self, reporter: &Reporter<AnalysisOutcome>) -> Result<(), Limit> {
        reporter.doing("Finding the regions".to_owned());
        let found = match self.file.analysis(self.in_box, self.rigour, &self.budget).await {
            Err(limit) if self.may_prune => {
                reporter.doing("Finding only the regions on the boundary".to_owned());
                Analysis::past(limit, &self.file.network, &self.extent(), self.rigour, &self.budget).await
            }
            found => found,
        };
        let mut analysis = match found {
            Err(Limit::Rank) if self.may_prune && self.rigour != Rigour::Proof && self.only != Some(Form::Paper) => {
                let Explanation { overview, finding, .. } =
                    Explanation::folded(&self.file.network, &self.extent(), &self.budget).await?;
                reporter.reached(Ok((Reached { overview, findings: vec![finding], limit: Some(Limit::Rank) }, None)));
                return Ok(());
            }
            Err(Limit::Intricate) if self.rigour != Rigour::Proof && !self.lists_regions => {
                return self.count(reporter);
            }
            found => found?,
        };
        let regions = if self.lists_regions { Some(analysis.list_regions().await?.into()) } else { None };
        let mut reached = Reached::of(analysis.overview());
        if self.grid.is_some() {
            reached.findings.push(analysis.find_with(Form::Grid, self.grid, &()).await?);
        }
        for form in Reached::order(&analysis, self.only).into_iter().filter(|_| self.grid.is_none()) {
            reporter.reached(Ok((reached.clone(), regions.clone())));
            let name = if form == Form::Paper { "paper's" } else { "minimal" };
            let states = counted(reached.overview.boundary().map_or(0, States::len), "boundary state");
            reporter.doing(format!("{states}. Building and checking the {name} circuit"));
            let is_extra = form == Form::Paper && self.hurries_paper && !reached.findings.is_empty();
            if is_extra {
                analysis.budget_mut().checks = USUAL_CHECKS;
            }
            reached.add(form, &mut analysis).await;
            if is_extra && reached.limit == Some(Limit::Checks) {
                reached.limit = Some(Limit::Unasked);
            }
        }
        reporter.reached(Ok((reached, regions)));
        Ok(())
    }

    fn extent(&self) -> Extent {
        self.file.bounds.clone().filter(|_| self.in_box).map_or(Extent::Space, Extent::Box)
    }

    fn count(&self, reporter: &Reporter<AnalysisOutcome>) -> Result<(), Limit> {
        reporter.doing("Counting the regions, which are too many to keep".to_owned());
        let (overview, doubt) = count_regions(&self.file.network, &self.extent(), &self.budget)?;
        let limit = match overview.boundary().map_or(0, States::len) {
            _ if doubt != Doubt::None => Limit::Doubtful,
            states if states > MOST_WALLS => Limit::Boundary(MOST_WALLS),
            _ => Limit::Intricate,
        };
        reporter.reached(Ok((Reached { limit: Some(limit), ..Reached::of(&overview) }, None)));
        Ok(())
    }
}

pub fn run(options: AnalyzeOptions) -> Result<(), CommandError> {
    let AnalyzeOptions { source, scope, grid, .. } = &options;
    if grid.is_some_and(|side| !GRID_SIDES.contains(&side)) {
        return Err(format!("--grid must be {} to {}", GRID_SIDES.start(), GRID_SIDES.end()).into());
    }
    let whole = source.whole()?;
    let table = options.table.read()?;
    let mut tabled = options.table.join(table.as_ref(), whole, source, scope)?;
    let (classifier, file) = tabled.two_sided(source)?;
    let inputs = file.network.inputs();
    let in_box = scope.is_box(file.bounds.as_ref(), source)?;
    if grid.is_some() {
        require_box(file.bounds.as_ref(), source)?;
    }
    if inputs != 2 && grid.is_some() && !in_box {
        return Err("--grid goes with --domain box, unless the network has two inputs".into());
    }
    let is_paper_wanted = grid.is_some() || matches!(options.circuit, Some(ExactForm::Paper));
    let order = AnalysisOrder {
        file,
        in_box,
        rigour: if options.prove { Rigour::Proof } else { Rigour::Careful },
        budget: Budget {
            regions: options.max_regions.unwrap_or(Budget::BATCH.regions),
            leaves: options.max_leaves.unwrap_or(if is_paper_wanted { Budget::BATCH.leaves } else { USUAL_LEAVES }),
            ..Budget::BATCH
        },
        hurries_paper: !options.prove && options.max_leaves.is_none(),
        only: options.circuit.map(Form::from),
        grid: *grid,
        lists_regions: options.regions,
        may_prune: !options.regions && grid.is_none() && options.max_regions.is_none(),
    };
    let (answer, is_late) = options.effort.watch(move |reporter| {
        finish(order.carry_out(reporter)).unwrap_or_else(|limit| reporter.reached(Err(limit)));
    })?;
    let (mut reached, regions) =
        answer.unwrap_or(Err(Limit::Time)).map_err(|limit| source.blame(with_flags(&limit, inputs)))?;
    reached.limit = is_late.then_some(Limit::Time).or(reached.limit);
    reached.limit.iter().for_each(|limit| warn(&format!("the report is not whole, as {}", with_flags(limit, inputs))));
    if reached.overview.pruned_boundary.is_some() {
        note("The regions are too many to list, so only those on the boundary were found.");
    }
    let report = reached.report();
    let rows = tabled.pairing.as_mut().map(|pairing| pairing.sampled(SplitOptions::WHOLE).1);
    print_json(&NamedReport {
        report: if options.prove { report } else { report.without_exact_atoms() },
        names: WrittenNames::of(&classifier.schema).telling(),
        guarantee: rows.and_then(|rows| guarantee(&classifier.network, &reached, &rows)),
        region_list: regions.map(|regions| regions.iter().cloned().map(RegionEntry::from).collect()),
    })
}

/// Notes what it assumes, or else why there is none.
fn guarantee(network: &Network, reached: &Reached, rows: &ClassRows) -> Option<Guarantee> {
    let minimal = reached.findings.iter().find(|finding| *finding.origin() == Origin::Minimal);
    let labelled = rows.iter().filter_map(|row| Some((row.values, row.class? == 1)));
    let found = NoGuarantee::check_labels(rows)
        .and(minimal.ok_or(NoGuarantee::NoCircuit))
        .and_then(|minimal| Guarantee::of_network(network, minimal, labelled));
    note(&match found {
        Ok(_) => {
            "The guarantee assumes that the table's rows are independent, and does not cover skipped rows.".to_owned()
        }
        Err(reason @ NoGuarantee::NotEverywhere) => {
            sentence(format!("there is no guarantee, as {reason}: give --domain space"))
        }
        Err(reason) => sentence(format!("there is no guarantee, as {reason}")),
    });
    found.ok()
}

fn with_flags(limit: &Limit, inputs: usize) -> String {
    let raise = match limit {
        Limit::Regions(_) => ", or raise --max-regions",
        Limit::Leaves(_) => ", or raise --max-leaves",
        Limit::Unasked => return format!("{limit}: give --circuit paper, or --max-leaves"),
        Limit::Time => return format!("{limit}: raise --time-limit"),
        Limit::Grid(_) => return format!("{limit}: lower --grid"),
        _ => "",
    };
    let slice = if inputs > 2 && *limit != Limit::Overflow { ", or pick two inputs with --slice" } else { "" };
    format!("{limit}{raise}{slice}")
}
