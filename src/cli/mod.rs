//! The command line. Results go to standard output as JSON, and a refusal is one line on standard error.

mod analyze;
mod ask;
mod compile;
mod convert;
mod data;
mod data_source;
mod diff;
mod digits;
mod eval;
mod export;
mod link;
mod mark;
mod model;
mod output;
mod prove;
mod scope;
mod shorten;
mod subject;
mod sweep;
mod table_training;
mod tabled;
mod train;
mod watch;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use serde::Serialize;

use crate::io::model::disk::read_limited;

/// Shows a ReLU classifier as the AND/OR circuit of linear classifiers that it equals.
#[derive(Parser)]
#[command(name = "sigma-zero", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a network's regions, boundary states, capacity and verified circuits
    Analyze(analyze::AnalyzeOptions),
    /// Print whether a model can do something in a box of inputs, and where, or how near to a row
    Ask(ask::AskArguments),
    /// Print a network with a circuit that is proven equal to it, for the checker
    Prove(prove::ProveOptions),
    /// Print a Python program that checks such a proof
    Checker,
    /// Print where two networks give different labels, found in exact arithmetic
    Diff(diff::DiffOptions),
    /// Print a short rule that approximates a model near the rows of a table
    Shorten(shorten::ShortenOptions),
    /// Print a ReLU network with the same labels as a circuit or a short rule
    Compile(compile::CompileOptions),
    /// Run a model, a circuit or a short rule on the rows of a table
    Eval(eval::EvalOptions),
    /// Write a model's circuit or short rule, or a saved one, as a picture, code, a proof or another file
    Export(export::ExportOptions),
    /// Print the address that opens a model or a rule in the page
    Link(link::LinkOptions),
    /// Train a network on a built-in data set or a table, and print it
    Train(train::TrainOptions),
    /// Train networks over data sets, architectures and seeds, and print their capacity measures
    Sweep(sweep::SweepOptions),
    /// Check the answers to a lesson's challenges that are in chat logs or other files
    Mark(mark::MarkOptions),
    /// Train, explain and repair networks on MNIST
    Digits(digits::DigitsOptions),
    /// Print what is read from a table
    Data(data::DataOptions),
    /// Print a model file as a network, with all its outputs and its columns
    Convert(convert::ConvertOptions),
}

type CommandError = Box<dyn std::error::Error>;

/// Runs the command that the process was started with.
pub fn run_command_line() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(Arguments { command }) => run(command),
        Err(error) if !error.use_stderr() || std::env::args_os().len() == 1 => error.exit(),
        Err(error) => {
            let message = error.to_string();
            let cause = message.split("\n\nUsage:").next().and_then(|text| text.split("\n\nFor more").next());
            return refuse(cause.unwrap_or_default().trim_start_matches("error: "), 2);
        }
    };
    outcome.map_or_else(|refusal| refuse(&refusal.to_string(), 1), |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Result<(), CommandError> {
    match command {
        Command::Analyze(options) => analyze::run(options),
        Command::Ask(arguments) => ask::run(&arguments),
        Command::Prove(options) => prove::run(&options),
        Command::Checker => prove::print_checker(),
        Command::Diff(options) => diff::run(&options),
        Command::Shorten(options) => shorten::run(&options),
        Command::Compile(options) => compile::run(&options),
        Command::Eval(options) => eval::run(&options),
        Command::Export(options) => export::run(&options),
        Command::Link(options) => link::run(&options),
        Command::Train(options) => train::run(&options),
        Command::Sweep(options) => sweep::run(options),
        Command::Mark(options) => mark::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Data(options) => data::run(&options),
        Command::Digits(options) => digits::run(&options),
    }
}

fn refuse(cause: &str, code: u8) -> ExitCode {
    warn(&cause.split_whitespace().collect::<Vec<_>>().join(" "));
    ExitCode::from(code)
}

/// Says what went wrong. Where standard error is closed or full there is nobody to tell, and `eprintln!` would panic.
fn warn(text: &str) {
    let _ = writeln!(std::io::stderr(), "sigma-zero: {text}");
}

/// Says what was assumed.
fn note(sentence: &str) {
    let _ = writeln!(std::io::stderr(), "note: {sentence}");
}

/// A file's bytes, or standard input's for "-".
fn read_file(path: &Path) -> Result<Vec<u8>, CommandError> {
    if path == Path::new("-") { read_limited(std::io::stdin()) } else { read_limited(std::fs::File::open(path)?) }
}

fn print_json(result: &impl Serialize) -> Result<(), CommandError> {
    print_line(&serde_json::to_string(result)?)
}

fn print_line(text: &str) -> Result<(), CommandError> {
    print_bytes(text.as_bytes()).and_then(|()| print_bytes(b"\n"))
}

fn print_bytes(bytes: &[u8]) -> Result<(), CommandError> {
    let mut output = std::io::stdout().lock();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        outcome => Ok(outcome?),
    }
}
